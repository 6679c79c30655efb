"""The only code that imports nbgrader: its converters, gradebook and plugins."""
