"""Read a student's work together with the modules and data that came with the assignment."""

import re
from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from nbgrader.utils import is_grade

from grader.engine.course import Course
from grader.intake.limits import MAX_SOURCE_BYTES
from grader.intake.names import listed
from grader.nbgrader import TEST_PREFIX, checked_tasks
from grader.nbgrader.autograded_folder import editable_files, plain_files
from grader.nbgrader.handouts import Handout, is_our_test
from grader.source.solution_markers import BEGIN
from grader.submission import Submission
from grader.text_files import text_of

_DEFINED = re.compile(r"^(?:(?:def|class) +)?(\w+)(?= *[=:(])", re.MULTILINE)


def read_work(handout: Handout, course: Course, student: str) -> Submission:
    """The student's work, with the instructor's copy of each file that was handed out.

    As in nbgrader, that copy replaces the student's own, unless `exclude_overwriting` names it.
    A module that holds the student's work stays too.
    """
    own = plain_files(handout, handout.submitted(student))
    theirs = dict(own) if handout.has_own_folder(student) else {}
    given, edited = dict(_handed_out(handout)), []
    for name in sorted(given.keys() & theirs.keys()):
        if name in editable_files(handout):
            del given[name]
        elif name.endswith(".py"):
            written, ours = _text(theirs[name]), _text(handout.source_folder / name)
            if _holds_work(written, ours, course.tasks):
                del given[name]
            elif written not in (ours, _text(handout.release_folder / name)):
                edited.append(name)
    work = handout.read(course.exercise_names, student, leave_out=list(given)).with_handouts(given)
    work = replace(work, never_given=_never_given(handout, work))
    note = f"Graded with the course's own copy of {listed(edited)}, not the one handed in."
    return replace(work, notes=(*work.notes, note)) if edited else work


def _never_given(handout: Handout, work: Submission) -> tuple[str, ...]:
    """The released tasks of which the student's notebook has neither the answer nor the test.

    Empty unless it has another of Foldwise's tests, which shows that it is a fetched copy.
    """
    checked = {name for cell in work.cells for name in checked_tasks(cell.text)}
    known = checked | {cell.id.removeprefix(TEST_PREFIX) for cell in work.cells}
    tests = (cell.source for cell in handout.release.cells if is_grade(cell))
    released = [name for text in tests for name in checked_tasks(text)]
    is_fetched = any(is_our_test(cell.id, cell.text) for cell in work.cells)
    return tuple(name for name in released if is_fetched and name not in known)


@lru_cache(maxsize=1)
def _handed_out(handout: Handout) -> dict[str, bytes]:
    """The files of source/ that students were given, but for any that holds marked solutions."""
    return {
        name: path.read_bytes()
        for name, path in plain_files(handout, handout.source_folder)
        if (handout.release_folder / name).exists()
        and not (name.endswith(".py") and BEGIN in _text(path))
    }


def _holds_work(written: str, given: str, tasks: Container[str]) -> bool:
    """Whether the student was meant to edit the module, or has added a name to it."""
    names = set(_DEFINED.findall(written))
    is_to_be_edited = "NotImplementedError" in given or any(name in tasks for name in names)
    return bool(is_to_be_edited or names - set(_DEFINED.findall(given)))


def _text(path: Path) -> str:
    """The text of a module, up to the limit on its size."""
    with path.open("rb") as file:
        return text_of(file.read(MAX_SOURCE_BYTES))
