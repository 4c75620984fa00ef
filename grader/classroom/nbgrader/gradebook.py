"""The one writer through which `foldwise grade` fills an nbgrader course."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import SAWarning, SQLAlchemyError
from traitlets.config.loader import Config, PyFileConfigLoader

from grader.classroom.nbgrader import ASSIGNMENT, NOTEBOOK, folders, marks
from grader.engine.course import Course
from grader.engine.result import Result
from grader.errors import UsageError
from grader.files import write_atomically

_RECEIPTS = ("timestamp.txt", "submission_secret.txt")
_NOT_FILLED = "The nbgrader gradebook was not filled"


def fill_gradebook(
    course: Course, folder: Path, results: Iterable[tuple[str, Result]]
) -> list[str]:
    """Leave the course as `nbgrader autograde` would, and return notes for the instructor.

    `results` pairs each student's folder name with the result. Manual grades and comments stay.
    """
    try:
        directory = _directory(folder)
        release = folders.read_release(directory)
        database = directory.db_url.removeprefix("sqlite:///")
        if database != directory.db_url and not Path(database).exists():
            raise MissingEntry(database)
        with Gradebook(directory.db_url, directory.course_id) as gradebook:
            gradebook.find_notebook(ASSIGNMENT, ASSIGNMENT)
            concerned: dict[str, list[str]] = {}
            for student, result in results:
                for note in _fill(course, gradebook, directory, release, student, result):
                    concerned.setdefault(note, []).append(student)
    except UsageError as error:
        return [f"{_NOT_FILLED}: {error}"]
    except MissingEntry:
        return [f"{_NOT_FILLED}: run `nbgrader generate_assignment --force {ASSIGNMENT}` first."]
    except SQLAlchemyError as error:
        return [f"{_NOT_FILLED} to the end: {getattr(error, 'orig', error)}. Run this again."]
    return [f"nbgrader, {', '.join(students)}: {note}" for note, students in concerned.items()]


def _directory(course: Path) -> CourseDirectory:
    settings, file = Config(), course / "nbgrader_config.py"
    if not course.is_dir():
        raise UsageError(f"{course} is not a folder.")
    if file.exists():
        try:
            settings = PyFileConfigLoader(file.name, str(course)).load_config()
        except Exception as error:
            raise UsageError(f"{file} cannot be run: {error!r}.") from error
    directory = CourseDirectory(config=settings, root=str(course.resolve()))
    if directory.db_url.startswith("sqlite:///"):  # nbgrader reads it from inside the course
        directory.db_url = f"sqlite:///{course.resolve() / directory.db_url[len('sqlite:///') :]}"
    return directory


def _fill(
    course: Course,
    gradebook: Gradebook,
    directory: CourseDirectory,
    release: nbformat.NotebookNode,
    student: str,
    result: Result,
) -> list[str]:
    source, target = folders.submitted(directory, student), folders.autograded(directory, student)
    if Path(student).name != student or student == ".." or not os.path.lexists(source):
        return ["Left out of the gradebook, as no folder in submitted/ has exactly this name."]
    notebook = folders.students_notebook(course, directory, student, release)
    notes = marks.add_outputs(notebook, result)
    receipts = {name: _receipt(source / name) for name in _RECEIPTS}
    try:
        when = directory.get_existing_timestamp(str(source)) if receipts["timestamp.txt"] else None
    except Exception:
        notes.append("timestamp.txt holds no date, so lateness is unknown.")
        when, receipts["timestamp.txt"] = None, b""
    gradebook.update_or_create_student(student)
    dated = {"timestamp": when} if when else {}
    # nbgrader builds a submission in an order that SQLAlchemy remarks on, to no effect.
    with warnings.catch_warnings(action="ignore", category=SAWarning):
        gradebook.update_or_create_submission(ASSIGNMENT, student, **dated)
    marks.save_marks(gradebook, student, notebook)
    place = {"student": student, "assignment": ASSIGNMENT, "notebook": ASSIGNMENT}
    resources = {"nbgrader": place | {"db_url": directory.db_url}}
    marks.LatePenalties(config=directory.config).preprocess(notebook, resources)
    # The files come last: `nbgrader autograde` takes them as the sign of a finished student.
    files = receipts | {NOTEBOOK: nbformat.writes(notebook).encode()}
    for name, content in reversed(files.items()):
        if content:
            _replace(target / name, content)
    marks.add_receipts(target)
    return notes


def _receipt(path: Path) -> bytes:
    is_plain = path.is_file() and not path.is_symlink() and path.stat().st_size < 1000
    return path.read_bytes() if is_plain else b""


def _replace(path: Path, content: bytes) -> None:
    if path.exists():
        path.chmod(0o644)  # nbgrader leaves its files read-only, and Windows then keeps them
    write_atomically(path, content)
