"""Recognises how a class's submissions are laid out, from names alone."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.classroom.roster.downloads import Claim, canvas_claims, moodle_claims
from grader.classroom.roster.students import Layout, Roster, Route, Student, open_class
from grader.errors import UsageError
from grader.intake import names
from grader.intake.entries import DiskEntry, Entry
from grader.intake.limits import MAX_DEPTH, Refused
from grader.intake.walk import UNREMARKABLE, is_clutter

ASSIGNMENT = "foldwise"

_NBGRADER_FILES = {
    *("source", "release", "autograded", "feedback", "exchange"),
    *("nbgrader_config.py", "gradebook.db", "foldwise.toml", "grades.csv"),
}
_EXERCISE_FILE = re.compile(
    r"(ex\d\d_[a-z_]+|answers|conftest|foldwise)\.(py|ipynb)", re.IGNORECASE
)


def find_students(path: Path) -> Roster:
    """List the students in a class's folder or zip. No submission is read."""
    if not os.path.exists(path):
        raise UsageError(f"{path} does not exist.")
    if not path.is_dir() and not (path.is_file() and names.split_name(path.name)[1] == "zip"):
        raise UsageError(f"{path} is not a folder or a zip of submissions.")
    notes: list[str] = []
    try:
        place = _Place.top(path.resolve())
        for _ in range(MAX_DEPTH):
            inner = _unwrapped(place)
            if inner is None:
                break
            own = _NBGRADER_FILES if "nbgrader_config.py" in place.children else set()
            notes += place.note_on_rest({inner.name, *own})
            place = inner
        layout, claims = _claims(place)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror or error}.") from error
    except Refused as error:  # here it is the class, not one student, that cannot be read
        raise UsageError(str(error)) from error
    if "nbgrader_config.py" in place.children:
        raise UsageError(f"{path} has no submitted/ folder. Run `nbgrader collect` first.")
    if place.is_one_submission:
        raise UsageError(
            f"{path} holds one student's exercises. Give the folder that holds a folder or a "
            "file for each student, or use `foldwise check` on this one."
        )
    if not claims:
        wanted = f"submitted/STUDENT/{ASSIGNMENT}/" if layout == "nbgrader" else "submissions"
        raise UsageError(f"{path} holds no {wanted}.")
    notes += place.note_on_rest(set(claims))
    students = _students(place, layout, claims, notes)
    root = Path(place.entry.path) if isinstance(place.entry, DiskEntry) else place.container
    if layout == "nbgrader" and root.name == "submitted":
        root = root.parent
    return Roster(layout, root, sorted(students, key=lambda student: student.id), notes)


@dataclass(frozen=True)
class _Place:
    """A folder that may be the class."""

    container: Path
    route: Route
    entry: Entry

    @classmethod
    def top(cls, container: Path) -> "_Place":
        return cls(container, (), open_class(container))

    @property
    def name(self) -> str:
        return self.route[-1] if self.route else self.container.name

    @cached_property
    def children(self) -> dict[str, Entry]:
        wanted = [name for name in self.entry.names() if not is_clutter(name) and name != ".."]
        return {name: self.entry.child(name) for name in wanted}

    @cached_property
    def handed_in(self) -> list[str]:
        """The entries that could each be a student's."""
        return [
            name
            for name, entry in self.children.items()
            if entry.kind in ("folder", "link") or names.split_name(name)[1]
            if name not in self.exercise_files
        ]

    @cached_property
    def exercise_files(self) -> set[str]:
        return set(filter(_EXERCISE_FILE.fullmatch, self.children))

    @property
    def is_one_submission(self) -> bool:
        if "exercises" in self.children:
            return len(self.handed_in) <= 2 or "grader" in self.children
        folders = sum(names.split_name(name)[1] in (None, "zip") for name in self.handed_in)
        return len(self.exercise_files) >= max(folders, len(self.handed_in) / 2, 1)

    def inside(self, name: str) -> "_Place":
        return _Place(self.container, (*self.route, name), self.children[name])

    def holds(self, child: str, name: str) -> bool:
        entry = self.children[child]
        try:
            return entry.kind == "link" or (entry.kind == "folder" and name in entry.names())
        except OSError:
            return True  # reading it refuses that student alone

    def note_on_rest(self, used: set[str]) -> list[str]:
        rest = [
            "paths that lead outside the zip" if name == ".." else names.printable(name)
            for name in self.entry.names()
            if name not in used and name not in UNREMARKABLE
        ]
        return [f"Not graded, as no student's submission: {', '.join(rest)}."] if rest else []


def _unwrapped(place: _Place) -> _Place | None:
    """The folder or zip in `place` that is the class, if `place` only wraps it."""
    if "submitted" in place.children and place.children["submitted"].kind == "folder":
        return place.inside("submitted")
    if len(place.handed_in) != 1 or _claims(place)[0] != "folders" or place.is_one_submission:
        return None
    name = place.handed_in[0]
    entry = place.children[name]
    if entry.kind == "folder":
        inner = place.inside(name)
    elif entry.kind == "file" and isinstance(entry, DiskEntry) and name.lower().endswith(".zip"):
        try:
            inner = _Place.top(Path(entry.path))
        except Refused:
            return None
    else:
        return None
    if inner.is_one_submission or len(inner.route) > MAX_DEPTH:
        return None
    is_class = len(inner.handed_in) > 1 or _claims(inner)[0] != "folders" or _unwrapped(inner)
    return inner if is_class else None


def _claims(place: _Place) -> tuple[Layout, dict[str, Claim]]:
    files = [name for name, entry in place.children.items() if entry.kind != "folder"]
    downloads: dict[Layout, dict[str, Claim]] = {
        "moodle": moodle_claims(list(place.children)),
        "canvas": canvas_claims(files),
    }
    for layout, claims in downloads.items():
        if 2 * len(claims) > len(place.handed_in):  # one odd name does not decide for a class
            return layout, claims
    if place.name == "submitted":
        assigned = [name for name in place.handed_in if place.holds(name, ASSIGNMENT)]
        if assigned or _is_nbgrader_course(place):
            return "nbgrader", {name: Claim(name, name, name) for name in assigned}
    claims = {}
    for name in place.handed_in:
        student = name if place.children[name].kind == "folder" else names.split_name(name)[0]
        claims[name] = Claim(student, student, name)
    return "folders", claims


def _is_nbgrader_course(submitted: _Place) -> bool:
    entry = submitted.entry
    return isinstance(entry, DiskEntry) and any(
        Path(entry.path).with_name(name).exists() for name in ("nbgrader_config.py", "gradebook.db")
    )


def _students(
    place: _Place, layout: Layout, claims: dict[str, Claim], notes: list[str]
) -> list[Student]:
    from_lms = layout in ("canvas", "moodle")
    below = (ASSIGNMENT,) if layout == "nbgrader" else ()
    owners: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry, claim in claims.items():
        owners[claim.id, claim.name if from_lms else entry].append(entry)
        if claim.is_guess:
            notes.append(f"{names.printable(entry)} can be read in two ways: took id {claim.id}.")

    # Ids become file names, and Windows and macOS do not tell those apart by case.
    uses = Counter(names.printable(student_id).casefold() for student_id, _ in owners)
    taken = {student_id for student_id, count in uses.items() if count == 1}
    students = []
    for (student_id, owner), entries in owners.items():
        student = Student(
            id=names.printable(student_id),
            name=names.printable(claims[entries[0]].name),
            late=any(claims[entry].late for entry in entries),
            container=place.container,
            members=tuple(((*place.route, e, *below), claims[e].filename) for e in entries),
        )
        if uses[student.id.casefold()] > 1:
            wanted = names.printable(f"{student_id} ({owner})" if from_lms else owner)
            distinct = wanted + names.unused(wanted.casefold(), taken).removeprefix(
                wanted.casefold()
            )
            taken.add(distinct.casefold())
            notes.append(
                f"Several submissions have the id {student.id}. "
                f"{names.printable(entries[0])} is graded on its own, as {distinct}."
            )
            student = replace(student, id=distinct)
        students.append(student)
    return students
