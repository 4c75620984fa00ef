"""The code of a notebook. Only its cells are looked at, so no metadata can make it invalid."""

import json
import re
from collections.abc import Mapping
from typing import Any

from grader.intake import limits
from grader.intake.magics import neutralise
from grader.intake.names import identifier, split_name
from grader.intake.text import Unreadable, with_plain_newlines
from grader.sandbox.submission import Source

_CELL_MAGIC = re.compile(r"(?:[ \t]*+(?:#.*+|%%(?:time|capture)\b.*+)?\n)*[ \t]*+%%([\w!]+)(.*)")
_NOT_PYTHON = re.compile(
    r"!|bash|sh|sx|system|script|cmd|powershell|shell|html|javascript|js|latex|markdown|svg"
    r"|perl|ruby|r|sql|julia|writefile|file",
    re.IGNORECASE,
)
_WRITTEN_FILE = re.compile(r"""\s++(-a\s++|--append\s++)?["']?(?:.*[/\\])?([^/\\]+)\.py["']?\s*""")
_PROSE = ("markdown", "raw", "heading", "html")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def notebook_module(name: str) -> str:
    return "notebook_" + identifier(split_name(name)[0])


def unreadable_notebook(name: str, reason: Unreadable) -> Source:
    return Source(notebook_module(name), name, "", f"{name} {reason}.")


def parse_notebook(text: str) -> Mapping[str, Any]:
    brackets = text.count("[") + text.count("{")
    limits.check_count(brackets, limits.MAX_BRACKETS, "opening brackets in a notebook")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise Unreadable("is cut short or corrupt: it is not valid JSON") from None
    if not isinstance(notebook, dict):
        raise Unreadable("is not a notebook")
    return notebook


def notebook_sources(notebook: Mapping[str, Any], name: str) -> list[Source]:
    """One source per cell that holds Python, then the modules that `%%writefile` cells write.

    Cells are numbered from 1, text cells included. The course's test cells are left out.
    """
    try:
        cells = [_code(cell) for cell in cells_of(notebook)]
    except Unreadable as reason:
        return [unreadable_notebook(name, reason)]
    limits.check_size(sum(map(len, cells)), limits.MAX_SOURCE_BYTES, f"The code in {name}")
    module = notebook_module(name)
    sources = []
    written: dict[str, list[Source]] = {}
    for number, text in enumerate(cells, 1):
        filename = f"{name}, cell {number}"
        magic = _CELL_MAGIC.match(text)
        if magic is None or not _NOT_PYTHON.fullmatch(magic[1]):
            text = _body(magic) if magic else text
            if text.strip():
                sources.append(Source(module, filename, neutralise(_unindented(text))))
        elif magic[1] in ("writefile", "file") and (
            file := _WRITTEN_FILE.fullmatch(magic[2][:300])
        ):
            stem = identifier(file[2])
            earlier = written.get(stem, []) if file[1] else []
            written[stem] = [*earlier, Source(stem, filename, neutralise(_body(magic)))]
    return sources + [source for parts in written.values() for source in parts]


def cells_of(notebook: Mapping[str, Any]) -> list[Any]:
    cells = notebook.get("cells")
    if cells is None and "worksheets" in notebook:  # nbformat 3
        try:
            cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
        except (TypeError, KeyError):
            cells = None
    if not isinstance(cells, list):
        raise Unreadable("is not a notebook: it has no list of cells")
    limits.check_count(len(cells), limits.MAX_CELLS, "cells in a notebook")
    return cells


def _code(cell: object) -> str:
    """A cell's text, or nothing if it is not the student's code."""
    if not isinstance(cell, Mapping):
        raise Unreadable("is corrupt: one of its cells is not a cell")
    if cell.get("cell_type") in _PROSE or _is_course_test(cell.get("metadata")):
        return ""
    text = cell.get("source") or cell.get("input") or ""
    if isinstance(text, list) and all(isinstance(line, str) for line in text):
        text = "".join(text)
    if not isinstance(text, str):
        raise Unreadable("is corrupt: one of its cells holds no text")
    return _NOT_TEXT.sub("\ufffd", with_plain_newlines(text.lstrip("\ufeff")))


def _is_course_test(metadata: object) -> bool:
    marks = metadata.get("nbgrader") if isinstance(metadata, Mapping) else None
    return isinstance(marks, Mapping) and marks.get("grade") is True and not marks.get("solution")


def _body(magic: re.Match[str]) -> str:
    return "\n" * magic[0].count("\n") + magic.string[magic.end() :]


def _unindented(text: str) -> str:
    """Jupyter runs a cell that is indented as a whole."""
    lines = text.split("\n")
    first = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
    indent = first[: len(first) - len(first.lstrip())]
    return "\n".join(line.removeprefix(indent) for line in lines) if indent else text
