"""An auto-graded machine-learning course kit. docs/architecture.md maps the folders."""
