"""The folder that a student works in: stubs, the text to read, and pytest's settings."""

from pathlib import Path

from grader.authoring.stubs import pristine_stubs
from grader.engine.course import Course
from grader.errors import UsageError
from grader.files import write_atomically

_PYTEST_INI = "[pytest]\ntestpaths = exercises\n"
_PYTEST_CONFIGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")


def init_course(course: Course, root: Path) -> tuple[list[Path], list[Path]]:
    """Write the files that are missing. Returns those, and the ones kept because they differ."""
    stubs, text = pristine_stubs(course), course.folder / "text"
    wanted = {root / "exercises" / name: stub.encode() for name, stub in stubs.items()}
    for path in sorted(text.rglob("*")):
        if path.is_file() and path.suffix not in (".py", ".pyc"):
            wanted[root / "lessons" / path.relative_to(text)] = path.read_bytes()
    # With it, a bare `pytest` and an editor find the options and the tasks.
    if not any((root / name).exists() for name in _PYTEST_CONFIGS):
        wanted[root / "pytest.ini"] = _PYTEST_INI.encode()
    written, kept = [], []
    try:
        for path, content in wanted.items():
            if not (path.exists() or path.is_symlink()):
                write_atomically(path, content)
                written.append(path)
            elif not path.is_file() or path.read_bytes() != content:
                kept.append(path)
    except OSError as error:
        raise UsageError(f"Cannot write the course in {root}: {error}.") from error
    return written, kept
