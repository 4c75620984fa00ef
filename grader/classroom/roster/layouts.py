"""Recognises how a class's submissions are laid out, from their names."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.classroom.roster import downloads
from grader.classroom.roster.attempts import choose_files
from grader.classroom.roster.downloads import Claim
from grader.classroom.roster.metadata import METADATA, gradescope_claims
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
_NAMED_FOR_AN_EXERCISE = re.compile(r".+?[\W_](ex\d\d_[a-z_]+|answers)\.py", re.IGNORECASE)
_LONGEST_NAME = 500  # of those that are tried against the patterns
_OWN_FILES = {"gradescope": {METADATA}, "brightspace": {"index.html"}}


def find_students(path: Path, assignment: str = "", canvas_ids: Collection[str] = ()) -> Roster:
    """List the students in a class's folder or zip. No submission is read.

    `assignment` is the folder's name in an nbgrader course. `canvas_ids` settle the names that
    can be read in two ways.
    """
    assignment = assignment or ASSIGNMENT
    with _reading(path):
        place, notes = _find_class(path)
        if "nbgrader_config.py" in place.children:
            raise UsageError(f"{path} has no submitted/ folder. Run `nbgrader collect` first.")
        layout, claims = _download(place, canvas_ids) or _plain(place, assignment)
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


def find_nbgrader_course(path: Path) -> Path | None:
    """The folder of the nbgrader course that `path` is, holds or is the `submitted/` of."""
    with _reading(path):
        place = _find_class(path)[0]
    if isinstance(place.entry, DiskEntry) and place.name == "submitted":
        return Path(place.entry.path).parent if _is_nbgrader_course(place) else None
    return None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror or error}.") from error
    except Refused as error:  # here it is the class, not one student, that cannot be read
        raise UsageError(str(error)) from error


def _find_class(path: Path) -> tuple["_Place", list[str]]:
    """The folder that holds the students, and notes on what lies beside the way down to it."""
    if not os.path.exists(path):
        raise UsageError(f"{path} does not exist.")
    if not path.is_dir() and not (path.is_file() and names.split_name(path.name)[1] == "zip"):
        raise UsageError(f"{path} is not a folder or a zip of submissions.")
    place, notes = _Place.top(path.resolve()), []
    for _ in range(MAX_DEPTH):
        inner = _unwrapped(place)
        if inner is None:
            break
        own = _NBGRADER_FILES if "nbgrader_config.py" in place.children else set()
        notes += place.note_on_rest({inner.name, *own})
        place = inner
    return place, notes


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
    if len(place.handed_in) != 1 or _download(place) or place.is_one_submission:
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
    is_class = (
        len(inner.handed_in) > 1
        or _download(inner)
        or inner.name == "submitted"
        or _unwrapped(inner)
    )
    return inner if is_class else None


def _download(place: _Place, canvas_ids: Collection[str] = ()) -> tuple[Layout, list[Claim]] | None:
    """The LMS that packed these entries, if one did."""
    if METADATA in place.children and place.children[METADATA].kind == "file":
        return "gradescope", gradescope_claims(place.children)
    every = [name for name in place.children if len(name) <= _LONGEST_NAME]
    files = [name for name in every if place.children[name].kind != "folder"]
    anonymous = downloads.anonymous_canvas_claims(files)
    named = sorted(set(files) - {claim.entry for claim in anonymous})
    # Canvas comes last, as its pattern is the loosest: it also fits `Lab_3_100234_attempt_...`.
    found: dict[Layout, list[Claim]] = {
        "moodle": downloads.moodle_claims(every),
        "blackboard": downloads.blackboard_claims({n: place.children[n] for n in every}),
        "brightspace": downloads.brightspace_claims(every),
        "canvas": [*anonymous, *downloads.canvas_claims(named, canvas_ids)],
    }
    work = set(place.handed_in) or set(every)
    fitting = {layout: work & {claim.entry for claim in found[layout]} for layout in found}
    layout = max(fitting, key=lambda layout: len(fitting[layout]))
    others = {
        other: fitting[other] - fitting[layout]
        for other in found
        if fitting[other] - fitting[layout]
    }
    if 2 * len(fitting[layout]) <= len(work) and not others:
        ids = [claim.id for claim in found[layout] if claim.entry in work]
        if len(ids) == len(set(ids)) and (len(ids) < 2 or layout == "canvas"):
            return None  # an odd name does not decide for a class
        others["folders"] = work - fitting[layout]
    if layout == "canvas" and (rival := fitting["blackboard"]) and len(rival) > 1:
        others["blackboard"] = rival
    for other, entries in others.items():
        system = "no LMS" if other == "folders" else other.title()
        raise UsageError(
            f"{place.name} mixes two layouts: {names.printable(min(fitting[layout] - entries))} is "
            f"named as by {layout.title()}, and {names.printable(min(entries))} as by {system}. "
            "Grade each download on its own, or give each student a folder."
        )
    if layout == "canvas":
        _require_canvas(place, found[layout])
    return layout, found[layout]


def _require_canvas(place: _Place, claims: list[Claim]) -> None:
    """`Lab_3_100234_work.py` has Canvas's pattern, which would make one student of the class."""
    is_one = len(claims) > 1 and len({(claim.id, claim.name) for claim in claims}) == 1
    repeats = len({claim.filename for claim in claims}) < len(claims)
    if is_one and (repeats or len(claims[0].id) < 3):
        raise _unknown_layout(place, claims[0].entry, claims[1].entry)


def _unknown_layout(place: _Place, first: str, second: str) -> UsageError:
    return UsageError(
        f"{place.name} fits no layout that Foldwise knows: the names do not say whether "
        f"{names.printable(first)} and {names.printable(second)} are one student's. "
        "Put each student's files in a folder of their own."
    )


def _plain(place: _Place, assignment: str) -> tuple[Layout, list[Claim]]:
    if place.name == "submitted":
        assigned = [name for name in place.handed_in if place.holds(name, assignment)]
        if assigned or _is_nbgrader_course(place):
            return "nbgrader", [Claim(name, name, name, name) for name in assigned]
    claims = []
    exercises: dict[str, str] = {}
    for name in place.handed_in:
        is_folder = place.children[name].kind == "folder"
        if not is_folder and (found := _NAMED_FOR_AN_EXERCISE.fullmatch(name)):
            exercises.setdefault(found[1].casefold(), name)
        student = name if is_folder else names.split_name(name)[0]
        claims.append(Claim(name, student, student, name))
    if len(exercises) > 1 and not place.is_one_submission:  # each file would count as a student
        raise _unknown_layout(place, *list(exercises.values())[:2])
    return "folders", claims


def _is_nbgrader_course(submitted: _Place) -> bool:
    entry = submitted.entry
    return isinstance(entry, DiskEntry) and any(
        Path(entry.path).with_name(name).exists() for name in ("nbgrader_config.py", "gradebook.db")
    )


def _students(
    place: _Place, layout: Layout, claims: list[Claim], below: Route, notes: list[str]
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


def _timestamp(place: _Place, route: Route) -> str:
    """The time that nbgrader's exchange wrote, which is in UTC unless it says otherwise."""
    entry = place.entry
    with suppress(OSError, KeyError, Refused):
        for step in (*route, "timestamp.txt"):
            if entry.kind != "folder":
                return ""
            entry = entry.child(step)
        if entry.kind == "file" and entry.size < 100:
            text = entry.read().decode(errors="replace").strip()
            return f"{text} UTC" if re.fullmatch(r"[\d-]+[ T][\d:.]+", text) else text
    return ""


def _canvas_feedback_name(claims: list[Claim]) -> str:
    """Feedback goes back as one of the student's attachments, best a kind that can hold a page."""
    extensions = {claim.filename.rpartition(".")[2].lower(): claim for claim in claims}
    extension = next((e for e in ("html", "zip", "ipynb", "py", "txt") if e in extensions), "")
    return extension and f"{names.printable(extensions[extension].prefix)}feedback.{extension}"
