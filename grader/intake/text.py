"""Bytes to text, for files saved by any editor on any system."""

import re

_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = ("{\\rtf", "%PDF-", "<!DOCTYPE", "<!doctype", "<html")


class Unreadable(Exception):
    """A file is empty or corrupt. The message completes "The file ..."."""


def characters(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def decode(data: bytes) -> str:
    """The text with `\\n` for newlines, and the line numbers that its author saw."""
    text = characters(data).lstrip("\ufeff").rstrip("\x1a") if data else ""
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
