"""What a part of a lesson is, what it works with, and what it finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from grader.course import data

Array = NDArray[Any]


class Picture(NamedTuple):
    description: str
    png: bytes
    width: int  # on the page, in CSS pixels
    phone_png: bytes  # the same, laid out for a narrow screen


@dataclass
class Findings:
    """`figures` go by their id in FIGURES. `lab` is plain data for the page's sliders."""

    text: str
    figures: dict[str, Any] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    lab: dict[str, Any] | None = None


@dataclass(frozen=True)
class Bench:
    """`own` has the student's functions as attributes: those that the part needs, and no other."""

    own: Any
    edition: data.Edition
    full: bool

    @property
    def splice(self) -> data.Split:
        return data.splice(self.edition)


@dataclass(frozen=True)
class Part:
    """`on_grid` marks a part that searches a smaller grid unless the whole one is asked for.

    `ties` marks one whose figures depend on which of several tied winners is taken.
    `lab` marks one that is never locked: it gets those of its `needs` that pass.
    """

    name: str
    title: str
    needs: tuple[str, ...]
    figures: tuple[str, ...]
    work: Callable[[Bench], Findings]
    on_grid: bool = False
    ties: bool = False
    lab: bool = False


class Lesson(list[Part]):
    """The parts of one lesson, in the order in which they are defined."""

    def part(
        self, title: str, needs: str, figures: str = "", **marks: bool
    ) -> Callable[[Callable[[Bench], Findings]], Part]:
        def add(work: Callable[[Bench], Findings]) -> Part:
            tasks, ids = tuple(needs.split()), tuple(figures.split())
            self.append(Part(work.__name__, title, tasks, ids, work, **marks))
            return self[-1]

        return add


@dataclass
class Outcome:
    """A part is `locked` by tasks that do not pass, and `stopped` if it raised all the same."""

    part: Part
    status: Literal["done", "locked", "stopped"]
    findings: Findings = field(default_factory=lambda: Findings(""))
    reason: str = ""
