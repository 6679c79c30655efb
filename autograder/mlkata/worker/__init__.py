"""The untrusted side: the process that loads and runs a student's code."""
