"""One result, rendered for the terminal, a notebook and HTML."""
