"""Subject-free grading: tasks, checks, diagnosis and results."""
