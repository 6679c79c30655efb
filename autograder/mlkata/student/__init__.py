"""The student's side. It needs neither the solutions nor nbgrader, and runs on any system."""
