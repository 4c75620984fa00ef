"""A course as a value: its exercises in order, and where its solutions, text and data are."""

import hashlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import grader
from grader.engine.task import Exercise, Task
from grader.errors import require_known
from grader.files import PACKAGE


@dataclass(frozen=True)
class Editions:
    """The versions of a course's data that an instructor can choose from.

    The first of `names` comes with the course. The functions take a name, and raise `UsageError`
    where that edition is not on this machine.
    """

    names: tuple[str, ...]
    find: Callable[[], str]  # the edition for a student who names none
    digest: Callable[[str], str]
    files: Callable[[str], Mapping[str, bytes]]  # what another machine needs in FOLDWISE_DATA


class Experiment(NamedTuple):
    """What a question has the student measure. `run` gets the functions named in `needs`."""

    needs: tuple[str, ...]
    run: Callable[[SimpleNamespace], object]


@dataclass(frozen=True, eq=False)
class Course:
    """The exercises in the order that they are taught.

    `builds_on` is the course that some of them are taken from. `watched` names library objects
    that the checks rely on: a worker in which one changes is replaced.
    """

    title: str
    exercises: Sequence[Exercise]
    builds_on: "Course | None" = None
    editions: Editions | None = None
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    watched: tuple[str, ...] = ()
    # Whoever loads the course fills these in.
    folder: Path = Path()
    solutions: Path | None = None  # None in a student's copy
    corpus: Path | None = None
    address: str = ""  # "module:name", by which another process finds the same course

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (self.address,)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.name: task for exercise in self.exercises for task in exercise.tasks}

    @cached_property
    def exercise_names(self) -> list[str]:
        return [exercise.name for exercise in self.exercises]

    @property
    def lineage(self) -> list["Course"]:
        """This course, and then those that it builds on."""
        return [self, *(self.builds_on.lineage if self.builds_on else [])]

    @property
    def default_edition(self) -> str:
        """Empty for a course whose data has no editions."""
        return self.editions.names[0] if self.editions else ""

    def find_edition(self) -> str:
        return self.editions.find() if self.editions else ""

    def data_digest(self, edition: str) -> str:
        """Raises `UsageError` for an edition that is unknown, or not on this machine."""
        require_known(edition, self.editions.names if self.editions else [""], "data edition")
        return self.editions.digest(edition) if self.editions else ""

    def find_task(self, name: str) -> Task:
        require_known(name, self.tasks, "task")
        return self.tasks[name]

    def origin(self, exercise: str) -> "Course":
        """The course whose folder holds this exercise's solution and text."""
        ours = self.exercises[self.exercise_names.index(exercise)]
        return [course for course in self.lineage if ours in course.exercises][-1]

    def solution_file(self, exercise: str) -> Path | None:
        folder = self.origin(exercise).solutions
        return folder and folder / f"{exercise}.py"

    def text_file(self, exercise: str) -> Path:
        return self.origin(exercise).folder / "text" / f"{exercise}.md"

    @cached_property
    def driver_modules(self) -> tuple[str, ...]:
        drivers = {check.driver for task in self.tasks.values() for check in task.checks}
        return tuple(sorted({driver.partition(":")[0] for driver in drivers}))

    @cached_property
    def version(self) -> str:
        """The release, and a digest of the code that decides marks, but for the solutions."""
        digest = hashlib.sha256()
        folders = [course.folder for course in self.lineage]
        for folder in (*folders, PACKAGE / "engine", PACKAGE / "sandbox", PACKAGE / "intake"):
            for path in sorted(folder.rglob("*.py"), key=lambda path: path.as_posix()):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
        return f"{grader.__version__}+{digest.hexdigest()[:10]}"
