"""Decide whether a case with numbers of an unusual size may be held against a student.

The author of a scheme never saw such a case, so their solution has to vouch for it.
"""

import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.calling.local import LocalRunner
from grader.calling.protocol import Outcome, Request
from grader.engine.cases import Case
from grader.engine.nested_numbers import Floats, numbers_in, with_floats_scaled
from grader.engine.task import Check, Run, Task

_MOST_STEPS = 200_000  # lines and calls; a count, so that the load cannot change the cases
_NUDGE = 1e-12  # thousands of roundings
_MODEST = 1e6


def is_fair(solutions: LocalRunner, task: Task, check: Check, case: Case, far: bool) -> bool:
    """Whether the solution passes this case soon, with no overflow, and whatever the rounding.

    A `far` case must also have a result that only picks from its arguments, as a maximum does.
    """
    outcome = _solve(solutions, task, check, case.args)
    if Run(check, case, outcome).failed or (far and not _only_picks(outcome.value, case.args)):
        return False
    # Where numbers cancel, two roundings often leave the same remainder by luck.
    largest = abs(numbers_in(case.args, "f")).max(initial=0)
    may_cancel = (abs(numbers_in(outcome.value, "f")) < largest / _MODEST).any()
    luck, tries = np.random.default_rng(0), 8 if may_cancel else 1
    nudged = (_solve(solutions, task, check, _nudged(case.args, luck)) for _ in range(tries))
    return not any(Run(check, case, other).failed for other in nudged)


def _solve(solutions: LocalRunner, task: Task, check: Check, arguments: dict[str, Any]) -> Outcome:
    with np.errstate(all="raise"), _step_limit(solutions.code.filenames):
        return solutions.run(Request(task.name, [(check.driver, arguments)])).outcomes[0]


@contextmanager
def _step_limit(files: Container[str]) -> Iterator[None]:
    """Raise TimeoutError if the code of these files goes on and on, as a search for a root may."""
    steps, outer = 0, sys.gettrace()

    def count(frame: Any, event: str, argument: Any) -> Any:
        nonlocal steps
        if frame.f_code.co_filename not in files:
            return None
        steps += 1
        if steps > _MOST_STEPS:
            raise TimeoutError
        return count

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(outer)


def _nudged(arguments: dict[str, Any], luck: np.random.Generator) -> Any:
    """The arguments with the last digits of their floats changed, but not those of labels."""

    def factors(floats: Floats) -> Floats:
        return np.where(_are_labels(floats), 1, 1 + luck.uniform(-_NUDGE, _NUDGE, floats.shape))

    return with_floats_scaled(arguments, factors)


def _only_picks(result: Any, arguments: dict[str, Any]) -> bool:
    floats = numbers_in(result, "f")
    return bool((np.isin(floats, numbers_in(arguments, "f")) | _are_labels(floats)).all())


def _are_labels(floats: Floats) -> NDArray[np.bool_]:
    """For each float, whether it is a modest whole number, such as a count or the label 1.0."""
    return np.asarray((abs(floats) < _MODEST) & (floats == floats.round()))
