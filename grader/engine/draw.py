"""Draw cases with Hypothesis, as sequences of integers that can be written down and replayed."""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from grader.files import cache_folder

T = TypeVar("T")
Array = NDArray[Any]
SHRINK_SECONDS = 0.4


class Draw:
    """The source of a drawn case's values. Use no other randomness, or it cannot be replayed.

    A failing case is shrunk towards low integers and first options, so put the simplest first.
    """

    def __init__(self, choose: Callable[[int], int]) -> None:
        self._choose = choose
        self.choices: list[int] = []

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        self.choices.append(self._choose(high - low))
        return low + self.choices[-1]

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.integer(0, len(options) - 1)]

    def array(self, shape: tuple[int, ...], options: Sequence[Any]) -> Array:
        """An array in which each entry is one of the options."""
        return np.array([self.choice(options) for _ in range(math.prod(shape))]).reshape(shape)

    def numbers(self, *shape: int, units: Sequence[float] = (1.0, 1, 0.25, 0.37)) -> Array:
        """Small multiples of one unit. The unit 1, unlike 1.0, makes an integer array."""
        return np.asarray(self.array(shape, sorted(range(-6, 7), key=abs)) * self.choice(units))


def replay(build: Callable[[Draw], T], choices: Sequence[int]) -> T:
    remaining = iter(choices)
    return build(Draw(lambda most: min(next(remaining, 0), most)))


def generate(build: Callable[[Draw], Any], count: int, seed: str) -> list[list[int]]:
    """The choices behind `count` cases, simplest first."""
    found: list[list[int]] = []
    _explore(build, count, seed, found.append, shrink=False)
    return sorted(found, key=lambda choices: (len(choices), choices))


def shrink(
    build: Callable[[Draw], Any], count: int, seed: str, fails: Callable[[list[int]], bool]
) -> list[int] | None:
    """The simplest failing choices that Hypothesis reaches in a moment, from the same cases."""
    failing: list[list[int]] = []
    deadline = math.inf

    def test(choices: list[int]) -> None:
        nonlocal deadline
        if time.monotonic() > deadline:
            raise _TimeIsUp
        if fails(choices):
            failing.append(choices)
            deadline = min(deadline, time.monotonic() + SHRINK_SECONDS)
            raise _Fails

    from hypothesis.errors import HypothesisException

    with suppress(_Fails, _TimeIsUp, HypothesisException):
        _explore(build, count, seed, test, shrink=True)
    return min(failing, key=lambda choices: (len(choices), choices), default=None)


class _Fails(Exception):
    pass


class _TimeIsUp(BaseException):
    """Not an Exception, which Hypothesis would take for one more failure."""


def _explore(
    build: Callable[[Draw], Any],
    count: int,
    seed: str,
    test: Callable[[list[int]], None],
    shrink: bool,
) -> None:
    with _isolated():
        import hypothesis
        from hypothesis import strategies

        @strategies.composite
        def choices(choose: strategies.DrawFn) -> list[int]:
            draw = Draw(lambda most: choose(strategies.integers(0, most)))
            build(draw)
            return draw.choices

        # Every setting is given, as the defaults change under CI.
        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=count,
            phases=[hypothesis.Phase.generate] + [hypothesis.Phase.shrink] * shrink,
            database=None,
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            verbosity=hypothesis.Verbosity.quiet,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(choices())
        def run(drawn: list[int]) -> None:
            test(drawn)

        run()


@contextmanager
def _isolated() -> Iterator[None]:
    """Keep Hypothesis out of the working folder, and from drawing constants it finds in modules.

    Those would make the cases depend on what is imported, the student's own code included.
    """
    from unittest.mock import patch

    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.internal.conjecture.providers import HypothesisProvider

    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    with (
        warnings.catch_warnings(action="ignore"),
        patch.object(HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None),
    ):
        yield
