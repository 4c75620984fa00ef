"""A folder, on disk or in a zip, that may hold a class."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.classroom.roster.students import Route, open_class
from grader.intake import names
from grader.intake.entries import Entry
from grader.intake.walk import UNREMARKABLE, is_clutter

_EXERCISE_FILE = re.compile(
    r"(ex\d\d_[a-z_]+|answers|conftest|foldwise)\.(py|ipynb)", re.IGNORECASE
)


@dataclass(frozen=True)
class Place:
    """A folder that may be the class."""

    container: Path
    route: Route
    entry: Entry

    @classmethod
    def top(cls, container: Path) -> "Place":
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

    def inside(self, name: str) -> "Place":
        return Place(self.container, (*self.route, name), self.children[name])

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
