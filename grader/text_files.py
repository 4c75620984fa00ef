"""Bytes to text, for files saved by any editor on any system."""

import tokenize
from codecs import BOM_UTF8
from contextlib import suppress


def text_of(data: bytes) -> str:
    """A file's text, with `\\n` for newlines and no byte-order mark."""
    text = (_as_declared(data) or characters(data)) if data else ""
    return with_plain_newlines(text.lstrip("\ufeff").rstrip("\x1a"))


def characters(data: bytes) -> str:
    """The bytes as text, with their newlines as they are."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _as_declared(data: bytes) -> str | None:
    """The text of a Python file by its coding line, if it has one that fits its bytes."""
    # Python allows any bytes in these two lines, where `tokenize` allows only UTF-8.
    lines = (line.decode("ascii", "ignore").encode() for line in data[:10_000].splitlines(True))
    with suppress(SyntaxError, ValueError, LookupError):
        encoding, _ = tokenize.detect_encoding(lambda: next(lines, b""))
        is_slow = encoding.lower() in ("idna", "punycode")  # no editor's, and quadratic
        return None if is_slow or data.startswith(BOM_UTF8) else data.decode(encoding)
    return None


def with_plain_newlines(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
