"""Downloads from a learning management system, and the files that it imports."""
