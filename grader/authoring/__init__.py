"""Tools for those who write the course: the corpus of known solutions, and the self-check."""
