"""Bytes to text, for files saved by any editor on any system."""

import codecs
import contextlib
import io
import re
import tokenize

# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_STRAY_BYTES = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = ("{\\rtf", "%PDF-", "<!DOCTYPE", "<!doctype", "<html")


class Unreadable(Exception):
    """A file is empty or corrupt. The message completes "The file ..."."""


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that `data` is in, with or without a byte-order mark."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd) * 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """The text with `\\n` for newlines, and the line numbers that its author saw."""
    text = _characters(data).lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise Unreadable("is empty")
    if "\0" in text or len(_CONTROL.findall(text, 0, 1000)) > 20:
        raise Unreadable("is corrupt: it holds binary data, not text")
    if text.startswith(_DOCUMENTS):
        raise Unreadable("is a formatted document or a web page, not plain text")
    return with_plain_newlines(text)


def with_plain_newlines(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _characters(data: bytes) -> str:
    if encoding := wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise Unreadable("is cut short or corrupt") from None
    with contextlib.suppress(UnicodeError):
        return data.decode()
    with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
        declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = data.decode(declared)
        text.encode()  # some codecs can produce lone surrogates
        return text
    # Byte by byte, so that one pasted Windows-1252 character does not garble the UTF-8 around it.
    return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)
