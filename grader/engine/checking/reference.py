"""Compare a passing answer with the reference solution's."""

from typing import Any

import numpy as np

from grader.calling.protocol import Request
from grader.engine.checking.casebook import Casebook, Solutions
from grader.engine.expect import as_numbers
from grader.engine.kinds.plots import SamePlot
from grader.engine.kinds.raising import Raises
from grader.engine.kinds.script_judges import SameSteps
from grader.engine.kinds.variable import SameValue
from grader.engine.rounding import TOLERANCE
from grader.engine.task import ASSERTS, Run, Task
from grader.errors import GraderFault

# These accept results that differ from the solution's in ways that do not matter.
_OWN_COMPARISON = (Raises, SamePlot, SameSteps, SameValue)


class Reference:
    """The reference solutions. A difference that only they reveal is a hole in the checks."""

    def __init__(self, solutions: Solutions, casebook: Casebook) -> None:
        (self.runner, self.digest), self.casebook = solutions, casebook

    def compare(self, task: Task, runs: list[Run]) -> None:
        for check in task.checks:
            if isinstance(check.judge, _OWN_COMPARISON) or check.driver == ASSERTS:
                continue
            mine = [run for run in runs if run.check is check]
            key = f"reference {self.digest} {self.casebook.key(task, check)}"
            theirs = self.casebook.store.get(key, lambda: self._invariants(task, mine))  # noqa: B023
            for run, invariant in zip(mine, theirs, strict=True):
                own = task.invariant(run)
                if not (run.same(own, invariant) or _differ_by_rounding(own, invariant)):
                    raise GraderFault(
                        f"The checks pass {task.name}, but on case {run.case.token} it differs "
                        "from the reference solution. One of the two is at fault."
                    )

    def _invariants(self, task: Task, like: list[Run]) -> list[Any]:
        request = Request(task.name, [(run.check.driver, run.case.args) for run in like])
        outcomes = self.runner.run(request).outcomes
        runs = [Run(r.check, r.case, outcome) for r, outcome in zip(like, outcomes, strict=True)]
        if any(run.failed for run in runs):
            raise GraderFault(f"The reference solution of {task.name} fails its own checks.")
        return [task.invariant(run) for run in runs]


def _differ_by_rounding(own: Any, reference: Any) -> bool:
    """Whether two results agree to TOLERANCE of 1, or of their largest number if that is more.

    How exact the smaller numbers must be is for the task's judge to say, and it has passed them.
    """
    got, wanted = as_numbers(own), as_numbers(reference)
    if got is None or wanted is None or got.shape != wanted.shape:
        return False
    largest = np.abs(wanted, dtype=float).max(initial=1)
    return bool(np.isfinite(largest) and np.allclose(got, wanted, 0, TOLERANCE * largest))
