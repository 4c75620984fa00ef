"""Keep the text of what is not graded, so that feedback can point at work that it holds."""

import html
import re

from grader.intake import limits
from grader.intake.entries import Entry
from grader.submission import Unread
from grader.text_files import characters

_CODE = re.compile(r"\bdef +\w+ *\(|^[ \t]*\w+ *= *\S", re.MULTILINE)
_NEVER_CODE = re.compile(r"\.(?:png|jpe?g|gif|svg|csv|tsv|npy|npz|pkl|pyc|log|toml|ya?ml)$", re.I)
_OPAQUE = re.compile(r"\.(?:pdf|docx?|odt|pages|rar|7z|tar|tgz|gz|bz2|xz)$", re.IGNORECASE)
_LINE_OF_JSON = re.compile(r'^[ \t]*"|\\n(?:",?$|", *")?|",?$|(?<=\[)"|(?<=: )"', re.MULTILINE)


def looks_like_code(text: str) -> bool:
    return bool(_CODE.search(text))


def unread_file(label: str, entry: Entry, reason: str) -> Unread | None:
    """A record of a file that is not graded but may hold work. None if it holds no code."""
    if _NEVER_CODE.search(label) or not entry.size:
        return None
    if _OPAQUE.search(label) or entry.size > limits.MAX_UNREAD_FILE_BYTES:
        return Unread(label, reason)
    text = legible(entry.read())
    return Unread(label, reason, text) if looks_like_code(text) else None


def legible(data: bytes) -> str:
    """The plain text that can be recovered from a web page, a damaged notebook or any file."""
    text = characters(data[: limits.MAX_UNREAD_FILE_BYTES]).replace("\0", "") if data else ""
    if text.lstrip().startswith("<"):
        text = html.unescape(re.sub(r"<[^<>]*+>", "", text))
    elif text.lstrip().startswith("{"):
        text = _LINE_OF_JSON.sub("\n", text).replace('\\"', '"')
    # Long lines are pictures and styles.
    lines = [line for line in text.splitlines() if line.strip() and len(line) < 500]
    return "\n".join(lines)[-limits.MAX_SOURCE_BYTES :]
