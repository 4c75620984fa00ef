"""Where a check's inputs come from: written out, drawn by Hypothesis, or built from real data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from grader.engine.draw import Draw

T = TypeVar("T")


@dataclass(frozen=True)
class Variant:
    """All that the cases depend on, besides the course itself."""

    edition: str = "bundled"
    seed: int = 0
    full: bool = False


class Case:
    """A driver's keyword arguments. `label` describes those that are too large to print."""

    def __init__(self, label: str | None = None, /, **args: Any) -> None:
        self.label, self.args = label, args
        self.token = ""  # rebuilds this case anywhere, with no need of the seed
        self.truth: Any = None
        self._known: dict[Any, Any] = {}

    def knowing(self, truth: Any) -> Self:
        """Keep what is costly to compute with the case. The worker never gets it."""
        self.truth = truth
        return self

    def of(self, function: Callable[..., T]) -> T:
        """`function(*args)`, computed once for all the students that meet this case."""
        if function not in self._known:
            self._known[function] = function(*self.args.values())
        result: T = self._known[function]
        return result

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_known": {}}


class Examples:
    """Fixed cases, simplest first. Every named mistake has one behind it.

    `truth(*args)` is for an expectation that is worth keeping on disk.
    """

    def __init__(self, *cases: Case, truth: Callable[..., Any] | None = None) -> None:
        self.cases, self.truth = cases, truth


@dataclass(frozen=True)
class Drawn:
    """`count` cases that Hypothesis draws once per seed."""

    build: Callable[[Draw], Case]
    count: int = 20


@dataclass(frozen=True)
class Lesson:
    """Cases on real data, which run only once the small ones pass.

    `figures` reads the lesson's figures off the results, one result per case.
    """

    build: Callable[[Variant], Iterable[Case]]
    figures: Callable[[list[Any]], dict[str, Any]] = field(default=lambda values: {})


Cases = Examples | Drawn | Lesson
