"""The files that a student starts from, generated from the reference solutions.

`python -m grader.course.stubs` rewrites the checkout's exercises/ and stubs.json.
"""

import argparse
import ast
import json
import sys
from pathlib import Path

from grader import files
from grader.engine.course import Course
from grader.errors import GraderFault, UsageError

# A student's copy has no solutions to generate from, so it reads the stubs from here.
STORED_STUBS = files.PACKAGE / "course" / "stubs.json"
SCHEMA = 1
# As in nbgrader, any line that holds these words is a marker.
BEGIN, END = "BEGIN SOLUTION", "END SOLUTION"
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


def pristine_stubs(course: Course) -> dict[str, str]:
    """The text of every file in an untouched exercises folder, by file name."""
    folder = course.solutions
    if folder is None:
        return _read_stored()
    stubs = {path.name: _stub_of_file(path) for path in folder.glob("[!.]*.py")}
    return dict(sorted({**stubs, "conftest.py": CONFTEST}.items()))


def make_stub(text: str) -> str:
    """Replace each solution block: an indented one is code, and a top-level one is an answer."""
    kept: list[str] = []
    lines = text.split("\n")
    opened: int | None = None
    for number, line in enumerate(lines, start=1):
        if BEGIN in line:
            if opened is not None:
                raise UsageError(f"line {number}: {BEGIN} inside the block of line {opened}")
            opened = number
        elif END in line:
            if opened is None:
                raise UsageError(f"line {number}: {END} has no {BEGIN}")
            kept += _placeholder(lines[opened - 1], lines[opened : number - 1], opened)
            opened = None
        elif opened is None:
            kept.append(line)
    if opened is not None:
        raise UsageError(f"line {opened}: {BEGIN} has no {END}")
    return "\n".join(kept)


def stale_files(course: Course, exercises: Path) -> list[Path]:
    """The generated files that are missing, out of date, or left over from a removed solution."""
    stubs = pristine_stubs(course)
    names = sorted(stubs.keys() | _previous_stubs().keys())
    wanted = {exercises / name: stubs.get(name) for name in names} | {STORED_STUBS: to_json(stubs)}
    return [path for path, text in wanted.items() if _read(path) != text]


def regenerate(course: Course, exercises: Path, *, force: bool = False) -> list[Path]:
    """Bring the stale files up to date and return them. Edited work stops it, unless forced."""
    stubs, previous = pristine_stubs(course), _previous_stubs()
    stale = stale_files(course, exercises)
    stale_exercises = [path for path in stale if path != STORED_STUBS]
    edited = [p.name for p in stale_exercises if _read(p) not in (None, previous.get(p.name))]
    if edited and not force:
        raise UsageError(
            f"Edits to {', '.join(edited)} would be lost, so nothing was written. "
            "Move them away, or pass --force."
        )
    for path in stale_exercises:
        if path.name in stubs:
            files.write_atomically(path, stubs[path.name])
        else:
            path.unlink()
    # Last, so that after an interruption the old stubs still count as unedited.
    files.write_atomically(STORED_STUBS, to_json(stubs))
    return stale


def main(course: Course, argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m grader.course.stubs",
        description="Rewrite exercises/ and stubs.json from solutions/.",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only name the stale files (status 1)")
    mode.add_argument("--force", action="store_true", help="overwrite edited exercise files")
    options = parser.parse_args(argv)
    exercises = files.ROOT / "exercises"
    try:
        if course.solutions is None or files.ROOT.is_relative_to(files.PACKAGE):
            raise UsageError("Stubs can be generated only in a checkout that has solutions/.")
        paths = (
            stale_files(course, exercises)
            if options.check
            else regenerate(course, exercises, force=options.force)
        )
    except (UsageError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    for path in paths:
        print("Stale:" if options.check else "Updated:", path)
    if options.check and paths:
        print(f"Run `{parser.prog}` to update them.")
        return 1
    return 0


def _stub_of_file(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
        stub = make_stub(text)
        if path.name.startswith("ex") and stub == text:
            raise UsageError(f"it has no {BEGIN} marker, so its stub would give everything away")
        return stub
    except (UsageError, UnicodeDecodeError) as error:
        raise UsageError(f"Cannot make a stub of {path}: {error}.") from error


def _placeholder(marker: str, block: list[str], number: int) -> list[str]:
    if indent := marker.removesuffix(marker.lstrip()):
        return [f"{indent}# YOUR CODE HERE", f"{indent}raise NotImplementedError"]
    try:
        statements = ast.parse("\n".join(block)).body
    except SyntaxError:
        statements = []
    match statements:
        case [ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name))]:
            return [f"{name} = None  # YOUR ANSWER HERE"]
    raise UsageError(f"line {number}: a top-level block must hold one `name = value` statement")


def _read(path: Path) -> str | None:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else None


def to_json(stubs: dict[str, str]) -> str:
    # A list of lines for each file keeps diffs readable.
    lines = {name: text.split("\n") for name, text in stubs.items()}
    return json.dumps({"schema": SCHEMA, "files": lines}, indent=1, ensure_ascii=False) + "\n"


def _read_stored() -> dict[str, str]:
    try:
        stored = json.loads(STORED_STUBS.read_text(encoding="utf-8"))
        if stored["schema"] != SCHEMA:
            raise ValueError(f"its schema is {stored['schema']}, not {SCHEMA}")
        return {name: "\n".join(lines) for name, lines in stored["files"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise GraderFault(f"Cannot read {STORED_STUBS}: {error}. Reinstall Foldwise.") from error


def _previous_stubs() -> dict[str, str]:
    try:
        return _read_stored()
    except GraderFault:
        # With no record, every file that differs counts as edited, which loses nothing.
        return {}
