"""Both lessons, rerun with a student's own functions and shown as one page."""
