"""The exercises folder that a student starts from, generated from the reference solutions."""

import ast
from pathlib import Path

from grader.authoring.pieces import Piece, split
from grader.engine.course import Course
from grader.engine.kinds.written import PLACEHOLDER, answer_sheet
from grader.errors import UsageError
from grader.files import write_atomically
from grader.text_files import text_of

CONFTEST = '''\
"""Lets `pytest` grade this folder. There is nothing to edit here."""

import sys
from pathlib import Path

# pytest puts this folder on the path, where a file named numpy.py would replace the library.
HERE = Path(__file__).resolve().parent
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != HERE]

from grader.pytest_plugin import pytest_addoption, pytest_configure  # noqa: E402

__all__ = ["pytest_addoption", "pytest_configure"]
'''


def pristine_stubs(course: Course, exercises: list[str] | None = None) -> dict[str, str]:
    """The text of every file in an untouched exercises folder, by file name."""
    stubs = {f"{module}.py": text for module, text in course.stubs(exercises).items()}
    for task in course.tasks.values():
        if task.writing and f"{task.exercise}.py" in stubs:
            stubs[f"{task.name}.md"] = answer_sheet(task.name, task.writing)
    return dict(sorted({**stubs, "conftest.py": CONFTEST}.items()))


def stale_files(course: Course, folder: Path) -> list[Path]:
    """The stubs that are missing or out of date, and those of solutions that are gone."""
    stubs = pristine_stubs(course)
    others = [path for path in sorted(folder.glob("ex[0-9][0-9]_*.py")) if path.name not in stubs]
    stale = [folder / name for name, text in stubs.items() if _read(folder / name) != text]
    return stale + [path for path in others if not _holds_work(_read(path), "")]


def regenerate(course: Course, folder: Path, *, force: bool = False) -> list[Path]:
    """Bring the stale files up to date and return them. Work in one stops it, unless forced."""
    stubs, stale = pristine_stubs(course), stale_files(course, folder)
    edited = [path.name for path in stale if _is_edited(path, stubs.get(path.name, ""))]
    if edited and not force:
        raise UsageError(
            f"Edits to {', '.join(edited)} would be lost, so nothing was written. "
            "Move them away, or pass --force."
        )
    for path in stale:
        if path.name in stubs:
            write_atomically(path, stubs[path.name])
        else:
            path.unlink()
    return stale


def _is_edited(path: Path, stub: str) -> bool:
    """Whether a file that differs from its stub may hold a student's work."""
    text = _read(path)
    if path.suffix == ".md":
        return any(
            line.strip() not in ("", PLACEHOLDER) and line[0] not in "#>"
            for line in text.split("\n")
        )
    return _holds_work(text, stub)


def _holds_work(text: str, stub: str) -> bool:
    """Whether it has any code that is neither a blank nor in `stub`."""
    try:
        pieces = split(text)
    except (SyntaxError, ValueError):
        return True
    given = {piece.code for piece in split(stub)}
    return not all(piece.code in given or _is_empty(piece) for piece in pieces)


def _is_empty(piece: Piece) -> bool:
    match ast.parse(piece.code).body:
        case [ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant())]:
            return True
        case [ast.Assign(value=ast.Constant(None))]:
            return piece.is_blank
        case [ast.FunctionDef(body=[ast.Raise()] | [ast.Expr(ast.Constant()), ast.Raise()])]:
            return " ".join(piece.code.split()).endswith("CODE HERE raise NotImplementedError")
    return False


def _read(path: Path) -> str:
    return text_of(path.read_bytes()) if path.exists() else ""
