"""The code of a notebook. Only its cells are looked at, so no metadata can make it invalid."""

import json
import re
from collections.abc import Mapping
from typing import Any

from grader.intake import limits
from grader.intake.names import identifier, split_name
from grader.intake.text import Unreadable
from grader.intake.unread import looks_like_code
from grader.submission import Cell, Source, Unread
from grader.text_files import with_plain_newlines

_WORK = re.compile(r"^[ \t]*(?:def |class |import |from |[\w, ]+=[^=])", re.MULTILINE)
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
    """One source per cell of code. Cells are numbered from 1, text cells included."""
    try:
        cells = [_text(cell) if _is_code(cell) else "" for cell in cells_of(notebook)]
    except Unreadable as reason:
        return [unreadable_notebook(name, reason)]
    limits.check_size(sum(map(len, cells)), limits.MAX_SOURCE_BYTES, f"The code in {name}")
    return [
        Source(notebook_module(name), f"{name}, cell {number}", text, form="cell")
        for number, text in enumerate(cells, 1)
        if text.strip()
    ]


def code_in_text_cells(notebook: Mapping[str, Any], name: str) -> list[Unread]:
    return [
        Unread(f"{name}, cell {number}", "it is a text cell, not a code cell", text)
        for number, cell in enumerate(cells_of(notebook), 1)
        if not _is_code(cell) and looks_like_code(text := _text(cell)[: limits.MAX_SOURCE_BYTES])
    ]


def labelled_cells(notebook: Mapping[str, Any], name: str) -> list[Cell]:
    """Every cell, text and tests included, with what nbgrader and Otter say about it."""
    return [_labelled(cell, name, number) for number, cell in enumerate(cells_of(notebook), 1)]


def metadata_of(cell: Mapping[str, Any], tool: str) -> dict[str, Any]:
    """What a tool has stored in a cell. It is empty if that is missing or damaged."""
    stored = cell["metadata"].get(tool) if isinstance(cell.get("metadata"), dict) else None
    return stored if isinstance(stored, dict) else {}


def _labelled(cell: Any, name: str, number: int) -> Cell:
    _is_code(cell)  # which raises if it is no cell
    marks, is_ignored = metadata_of(cell, "nbgrader"), metadata_of(cell, "otter").get("ignore")
    match cell:
        case {"metadata": {"tags": list(tags)}} if "otter_ignore" in tags:
            is_ignored = True
    return Cell(
        name,
        number,
        _text(cell)[: limits.MAX_SOURCE_BYTES],
        is_code=cell.get("cell_type") not in _PROSE,
        grade_id=str(marks.get("grade_id") or ""),
        jupyter_id=str(cell.get("id") or ""),
        by_hand=bool(marks.get("grade") and marks.get("solution")),
        ignored=bool(is_ignored),
    )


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


def _is_code(cell: object) -> bool:
    """Whether a cell's text is graded as code.

    An nbgrader test cell is, if the student wrote work in it. So is an answer cell that holds
    code but was turned into text.
    """
    if not isinstance(cell, Mapping):
        raise Unreadable("is corrupt: one of its cells is not a cell")
    is_prose = cell.get("cell_type") in _PROSE
    match cell:
        case {"metadata": {"nbgrader": {"grade": True, **marks}}} if not marks.get("solution"):
            return not is_prose and bool(_WORK.search(_text(cell)))
        case {"metadata": {"nbgrader": {"solution": True, **marks}}} if not marks.get("grade"):
            return not is_prose or looks_like_code(_text(cell))
    return not is_prose


def _text(cell: Mapping[str, Any]) -> str:
    text = cell.get("source") or cell.get("input") or ""
    if isinstance(text, list) and all(isinstance(line, str) for line in text):
        text = "".join(text)
    if isinstance(text, str):
        return _NOT_TEXT.sub("\ufffd", with_plain_newlines(text.lstrip("\ufeff")))
    if cell.get("cell_type") in _PROSE:
        return ""
    raise Unreadable("is corrupt: one of its cells holds no text")
