"""The text of a file that a user brings, or the reason why it has none."""

import re

from grader.text_files import text_of

_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = ("{\\rtf", "%PDF-", "<!DOCTYPE", "<!doctype", "<html")


class Unreadable(Exception):
    """A file is empty or corrupt. The message completes "The file ..."."""


def decode(data: bytes) -> str:
    """A file's text, with `\\n` for newlines. Raises Unreadable if it is empty or not text."""
    text = text_of(data)
    if not text or text.isspace():
        raise Unreadable("is empty")
    if "\0" in text or len(_CONTROL.findall(text, 0, 1000)) > 20:
        raise Unreadable("is corrupt: it holds binary data, not text")
    if text.startswith(_DOCUMENTS):
        raise Unreadable("is a formatted document or a web page, not plain text")
    return text
