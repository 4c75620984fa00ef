"""Compare a passing answer with the reference solution's."""

from collections import defaultdict
from typing import Any

from grader.engine.casebook import Casebook
from grader.engine.expect import same
from grader.engine.task import Run, Task
from grader.errors import GraderFault
from grader.sandbox.protocol import Request, Runner


class Reference:
    """The reference solutions. A difference that only they reveal is a hole in the checks."""

    def __init__(self, runner: Runner, digest: str, casebook: Casebook) -> None:
        self.runner, self.digest, self.casebook = runner, digest, casebook

    def compare(self, task: Task, runs: list[Run]) -> None:
        # Cases with the same limits are run or left out together, so each is computed only once.
        groups = defaultdict(list)
        for run in runs:
            groups[run.check, run.case.limits].append(run)
        for (check, _), mine in groups.items():
            tokens = [run.case.token for run in mine]
            key = f"reference {self.digest} {self.casebook.key(task, check)} {tokens}"
            theirs = self.casebook.store.get(key, lambda: self._invariants(task, mine))  # noqa: B023
            for run, invariant in zip(mine, theirs, strict=True):
                if not same(task.invariant(run), invariant):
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
