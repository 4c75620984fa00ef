"""A student's function as numbered lines, for a page."""

import ast
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from grader.engine.result import TaskResult

MOST_LINES = 120
LONGEST_LINE = 300


class Line(NamedTuple):
    number: int | None  # None where lines are left out
    text: str
    marked: bool = False


def listing(task: TaskResult) -> list[Line]:
    """The function, with the line that the verdict names marked."""
    at_fault = task.status != "passed" and task.source_file in (None, task.file)
    return numbered(task.source, task.source_line or 1, {task.line} if at_fault else set())


def numbered(source: str, first: int, marked: set[int | None] | set[int]) -> list[Line]:
    """All but the docstring, which is the course's text. Long code is cut around the first mark."""
    docstring = _docstring(source)
    lines = [
        Line(number, _shortened(text), number in marked)
        for number, text in enumerate(source.rstrip().split("\n") if source else (), first)
        if number - first not in docstring or number in marked
    ]
    focus = next((index for index, line in enumerate(lines) if line.marked), 0)
    start = max(0, min(focus - MOST_LINES // 2, len(lines) - MOST_LINES))
    gap = [Line(None, "…")]
    end = start + MOST_LINES
    return gap * (start > 0) + lines[start:end] + gap * (end < len(lines))


@lru_cache(maxsize=64)
def _docstring(source: str) -> range:
    """Its lines, counted from 0."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        match ast.parse(source).body:
            case [
                ast.FunctionDef(body=[ast.Expr(ast.Constant(str())) as text, after, *_]) as f,
                *_,
            ]:
                if f.lineno < text.lineno and (end := text.end_lineno or 0) < after.lineno:
                    return range(text.lineno - 1, end)
    return range(0)


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}…"
