"""Finds the class in a folder or zip, and makes a student of each one's entries."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grader.classroom.roster.attempts import choose_files
from grader.classroom.roster.downloads import Claim
from grader.classroom.roster.gradescope_export import METADATA
from grader.classroom.roster.layouts import ASSIGNMENT, is_nbgrader_folder, lms_layout, plain_layout
from grader.classroom.roster.places import Place
from grader.classroom.roster.students import Layout, Roster, Route, Student
from grader.errors import UsageError
from grader.intake import names
from grader.intake.entries import DiskEntry
from grader.intake.limits import MAX_DEPTH, Refused
from grader.text_files import text_of

_NBGRADER_FILES = {
    *("source", "release", "autograded", "feedback", "exchange"),
    *("nbgrader_config.py", "gradebook.db", "foldwise.toml", "foldwise-course.json", "grades.csv"),
}
_OWN_FILES = {"gradescope": {METADATA}, "brightspace": {"index.html"}}


def find_students(path: Path, assignment: str = "", canvas_ids: Collection[str] = ()) -> Roster:
    """List the students in a class's folder or zip. No submission is read.

    `assignment` is the folder's name in an nbgrader folder. `canvas_ids` settle the names that
    can be read in two ways.
    """
    assignment = assignment or ASSIGNMENT
    with _reading(path):
        place, notes = _find_class(path)
        if "nbgrader_config.py" in place.children:
            raise UsageError(f"{path} has no submitted/ folder. Run `nbgrader collect` first.")
        layout, claims = lms_layout(place, canvas_ids) or plain_layout(place, assignment)
        if layout == "folders" and place.is_one_submission:
            raise UsageError(
                f"{path} holds one student's exercises. Give the folder that holds a folder or a "
                "file for each student, or use `foldwise check` on this one."
            )
        if not claims:
            wanted = f"submitted/STUDENT/{assignment}/" if layout == "nbgrader" else "submissions"
            raise UsageError(f"{path} holds no {wanted}.")
        notes += place.note_on_rest(
            {claim.entry for claim in claims} | _OWN_FILES.get(layout, set())
        )
        below = (assignment,) if layout == "nbgrader" else ()
        students = _students(place, layout, claims, below, notes)
    root = Path(place.entry.path) if isinstance(place.entry, DiskEntry) else place.container
    if layout == "nbgrader" and root.name == "submitted":
        root = root.parent
    anonymous = layout == "canvas" and all(claim.name == claim.id for claim in claims)
    students.sort(key=lambda student: student.id)
    return Roster(layout, root, students, notes, assignment, anonymous)


def find_nbgrader_folder(path: Path) -> Path | None:
    """The nbgrader folder that `path` is, holds or is the `submitted/` of."""
    with _reading(path):
        place = _find_class(path)[0]
    if isinstance(place.entry, DiskEntry) and place.name == "submitted":
        return Path(place.entry.path).parent if is_nbgrader_folder(place) else None
    return None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror or error}.") from error
    except Refused as error:  # here it is the class, not one student, that cannot be read
        raise UsageError(str(error)) from error


def _find_class(path: Path) -> tuple[Place, list[str]]:
    """The folder that holds the students, and notes on what lies beside the way down to it."""
    if not os.path.exists(path):
        raise UsageError(f"{path} does not exist.")
    if not path.is_dir() and not (path.is_file() and names.split_name(path.name)[1] == "zip"):
        raise UsageError(f"{path} is not a folder or a zip of submissions.")
    place, notes = Place.top(path.resolve()), []
    for _ in range(MAX_DEPTH):
        inner = _unwrapped(place)
        if inner is None:
            break
        own = _NBGRADER_FILES if "nbgrader_config.py" in place.children else set()
        notes += place.note_on_rest({inner.name, *own})
        place = inner
    return place, notes


def _unwrapped(place: Place) -> Place | None:
    """The folder or zip in `place` that is the class, if `place` only wraps it."""
    if place.name == "submitted" and is_nbgrader_folder(place):
        return None  # it is the class, even with one student
    if "submitted" in place.children and place.children["submitted"].kind == "folder":
        return place.inside("submitted")
    if len(place.handed_in) != 1 or lms_layout(place) or place.is_one_submission:
        return None
    name = place.handed_in[0]
    entry = place.children[name]
    if entry.kind == "folder":
        inner = place.inside(name)
    elif entry.kind == "file" and isinstance(entry, DiskEntry) and name.lower().endswith(".zip"):
        try:
            inner = Place.top(Path(entry.path))
        except Refused:
            return None
    else:
        return None
    if inner.is_one_submission or len(inner.route) > MAX_DEPTH:
        return None
    is_class = (
        len(inner.handed_in) > 1
        or lms_layout(inner)
        or inner.name == "submitted"
        or _unwrapped(inner)
    )
    return inner if is_class else None


def _students(
    place: Place, layout: Layout, claims: list[Claim], below: Route, notes: list[str]
) -> list[Student]:
    from_lms = layout not in ("folders", "nbgrader")
    owners: dict[tuple[str, str], list[Claim]] = defaultdict(list)
    for claim in claims:
        owners[claim.id, claim.name if from_lms else claim.entry].append(claim)
        if claim.is_guess:
            entry = names.printable(claim.entry)
            notes.append(f"{entry} can be read in two ways: took id {claim.id}.")

    # Ids become file names, and Windows and macOS do not tell those apart by case.
    uses = Counter(names.printable(student_id).casefold() for student_id, _ in owners)
    taken = {student_id for student_id, count in uses.items() if count == 1}
    students = []
    for (student_id, owner), own in owners.items():
        chosen = choose_files(own, place.children, whole=layout == "gradescope")
        student = Student(
            id=names.printable(student_id),
            name=names.printable(own[0].name),
            late=any(claim.late for claim in own),
            container=place.container,
            members=tuple(((*place.route, *route, *below), name) for route, name in chosen.members),
            submitted=_timestamp(place, (own[0].entry, *below)) if below else chosen.submitted,
            aliases=own[0].aliases,
            feedback_name=_canvas_feedback_name(own) if layout == "canvas" else "",
        )
        if uses[student.id.casefold()] > 1:
            wanted = names.printable(f"{student_id} ({owner})" if from_lms else owner)
            distinct = wanted + names.unused(wanted.casefold(), taken).removeprefix(
                wanted.casefold()
            )
            taken.add(distinct.casefold())
            notes.append(
                f"Several submissions have the id {student.id}. "
                f"{names.printable(own[0].entry)} is graded on its own, as {distinct}."
            )
            student = replace(student, id=distinct, feedback_name="")
        if chosen.note:
            notes.append(f"{student.id}: {names.printable(chosen.note)}")
        students.append(student)
    return students


def _timestamp(place: Place, route: Route) -> str:
    """The time that nbgrader's exchange wrote, which is in UTC unless it says otherwise."""
    entry = place.entry
    with suppress(OSError, KeyError, Refused):
        for step in (*route, "timestamp.txt"):
            if entry.kind != "folder":
                return ""
            entry = entry.child(step)
        if entry.kind == "file" and entry.size < 100:
            text = text_of(entry.read()).strip()
            return f"{text} UTC" if re.fullmatch(r"[\d-]+[ T][\d:.]+", text) else text
    return ""


def _canvas_feedback_name(claims: list[Claim]) -> str:
    """Feedback goes back as one of the student's attachments, best a kind that can hold a page."""
    extensions = {claim.filename.rpartition(".")[2].lower(): claim for claim in claims}
    extension = next((e for e in ("html", "zip", "ipynb", "py", "txt") if e in extensions), "")
    return extension and f"{names.printable(extensions[extension].prefix)}feedback.{extension}"
