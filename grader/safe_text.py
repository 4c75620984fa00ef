"""Make a student's text fit for any terminal, page or file."""

import re

# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def safe_text(text: str) -> str:
    """What could command a terminal, or cannot be stored, is written out as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
