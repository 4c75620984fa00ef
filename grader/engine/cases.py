"""Where a check's inputs come from: written out, drawn by Hypothesis, or built from real data."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from grader.calling.arguments import copied
from grader.engine.draw import Draw
from grader.engine.scheme_errors import SchemeError, declared_here

T = TypeVar("T")


@dataclass(frozen=True)
class CaseOptions:
    """What a run chooses: the edition of the data, the seed of drawn cases, and the full size."""

    edition: str = "bundled"
    seed: int = 0
    full: bool = False


class Case:
    """The arguments of one call, by name. `label` describes those that are too large to print.

    The student's function gets them by position, so that it may rename its parameters. A task's
    own driver gets them as keywords.
    """

    def __init__(self, label: str | None = None, /, **args: Any) -> None:
        self.label, self.args = label, args
        self.token = ""  # rebuilds this case anywhere, with no need of the seed
        self.truth: Any = None
        self._known: dict[Any, Any] = {}

    def knowing(self, truth: Any) -> Self:
        """Keep what is costly to compute with the case. The worker never gets it."""
        self.truth = truth
        return self

    def put_in_order(self, names: list[str]) -> None:
        """Reorder the arguments, if these are their names."""
        if list(self.args) != names and self.args.keys() == set(names):
            self.args, self._known = {name: self.args[name] for name in names}, {}

    def of(self, function: Callable[..., T]) -> T:
        """`function(*args)`, computed once for all the students that meet this case."""
        if function not in self._known:
            self._known[function] = self.compute(function)
        result: T = self._known[function]
        return result

    def compute(self, function: Callable[..., Any]) -> Any:
        """`function` of copies of the arguments, or what was recorded for it in a sealed copy."""
        if isinstance(function, Recorded):
            return function.on(self)
        return function(*map(copied, self.args.values()))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_known": {}}


class Recorded(ABC):
    """Stands in a sealed copy for a function of a case, of which only the results were kept."""

    @abstractmethod
    def on(self, case: Case) -> Any:
        """What the function gave on this case."""

    @abstractmethod
    def shaken(self, case: Case) -> dict[float, list[Any]]:
        """What it gave on inputs near the case's, by how far they were moved. It may be empty."""

    def __call__(self, *arguments: Any) -> Any:
        raise LookupError("A sealed copy has this function's results only for its own cases.")


class Examples:
    """Fixed cases, simplest first. Every named mistake has one behind it.

    `truth(*args)` computes an expectation that is costly enough to keep on disk. A judge finds it
    in `run.case.truth`.
    """

    def __init__(self, *cases: Case, truth: Callable[..., Any] | None = None) -> None:
        if not cases or not all(isinstance(case, Case) for case in cases):
            raise SchemeError(f"{declared_here()}: Write Examples(Case(...), Case(...), ...).")
        self.cases, self.truth = cases, truth


@dataclass(frozen=True)
class Drawn:
    """`count` cases from `build(draw)`, drawn once for each seed. One that fails is shrunk.

    Up to 30 more reach the edges: the fewest and most rows, values that cancel, and numbers that
    are whole, tiny, huge, nearly equal or not round. `extremes=False` leaves those out.
    """

    build: Callable[[Draw], Case]
    count: int = 20
    extremes: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class RealData:
    """The cases of `build(options)`. They get more time, and run once all the others pass.

    `figures` takes the results, one for each case, and returns named numbers for the report.
    """

    build: Callable[[CaseOptions], Iterable[Case]]
    figures: Callable[[list[Any]], dict[str, Any]] = field(default=lambda values: {})


Cases = Examples | Drawn | RealData
