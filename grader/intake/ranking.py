"""Which of several files counts. The answer depends on names and contents alone."""

import ast
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from grader.intake.names import copy_number, split_name, without_copy_mark
from grader.sandbox.submission import Source


class State(IntEnum):
    """A corrupt file outranks a stub: it may have held work, and that must not become a zero."""

    WORK = 0
    CORRUPT = 1
    STUB = 2


@dataclass(frozen=True)
class Candidate:
    """A file, a notebook, or a file that a notebook writes, which would become `module`."""

    module: str
    filename: str
    sources: Sequence[Source]
    written_by_notebook: bool = False


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Best first."""
    return sorted(candidates, key=_rank) if len(candidates) > 1 else list(candidates)


def parse(text: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def _rank(candidate: Candidate) -> tuple[State, bool, bool, int, str, int, str]:
    name = candidate.filename.rpartition("/")[2]
    stem = split_name(name)[0]
    return (
        _state(candidate.sources),
        candidate.written_by_notebook,
        name != f"{candidate.module}.py",
        candidate.filename.count("/"),
        without_copy_mark(stem).casefold(),
        -copy_number(stem),
        candidate.filename,
    )


def _state(sources: Sequence[Source]) -> State:
    if any(source.unreadable for source in sources):
        return State.CORRUPT
    statements: list[ast.stmt] = []
    for source in sources:
        tree = parse(source.text)
        if tree is None:
            return State.WORK  # a stub has no syntax error
        statements += tree.body
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    if functions:
        worked = any(not _is_blank(node) for function in functions for node in function.body)
    else:  # written answers are assignments
        worked = any(
            isinstance(node, ast.Assign | ast.AnnAssign) and not _is_blank(node)
            for node in statements
        )
    return State.WORK if worked else State.STUB


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Raise() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(value=value) | ast.AnnAssign(value=value):
            return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))
    return False
