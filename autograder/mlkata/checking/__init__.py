"""Runs checks against a worker and explains failures, at home and in grading alike."""
