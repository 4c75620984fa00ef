"""Let the search for a repair try its candidates on a notebook's tests."""

from collections.abc import Sequence
from typing import Any

from grader.calling.protocol import (
    Outcome,
    Problem,
    Reply,
    Request,
    Rewrite,
    Stopped,
    Trace,
    Trial,
    printable,
)
from grader.engine.notebooks.run_order import Step
from grader.engine.notebooks.running import PATIENCE, NotebookWorker, Workplace
from grader.engine.repair.trials import MAX_SIZE, MAX_STEPS
from grader.process.launcher import Launcher

_AS_WRITTEN = Trial((), MAX_STEPS, MAX_SIZE)
_MOST_STOPS = 3


class _TrialWorker(NotebookWorker):
    def _spare_mb(self, request: Request) -> int:
        return self.limits.memory_mb // 2


class TrialRunner:
    """A `Runner` whose cases are the numbers of test steps.

    `steps` run once, to set the scene, and `tests` gives the text of the steps that are tried.
    `last_rewrites` are those of the latest trial, which is the repair if the search has ended well.
    """

    def __init__(
        self, launcher: Launcher, steps: Sequence[Step], tests: Sequence[Step], place: Workplace
    ) -> None:
        self.worker, self.tests = _TrialWorker(launcher, steps, place), tests
        self.failures: dict[int, Problem] = {}
        self.last_rewrites: tuple[Rewrite, ...] = ()
        self._stops = 0
        limits, slowness = launcher.limits, launcher.slowness
        self._seconds = {
            "seconds": PATIENCE * limits.data_call_seconds * slowness,
            "trial_seconds": min(limits.call_seconds, PATIENCE * limits.data_call_seconds)
            * slowness,
        }

    def run(self, request: Request) -> Reply:
        """The outcome of each trial. After a few have hung or crashed, all of them fail."""
        numbers = [arguments["step"] for _, arguments in request.cases]
        trials = [*zip(numbers, request.trials or [_AS_WRITTEN] * len(numbers), strict=True)]
        self.last_rewrites, outcomes = trials[-1][1].rewrites, list[Outcome]()
        while self._stops < _MOST_STOPS and (left := trials[len(outcomes) :]):
            wanted = [(number, self.tests[number].run, trial) for number, trial in left]
            try:
                found = self.worker.drive(
                    "notebook_trials:run_trials", trials=wanted, **self._seconds
                )
                outcomes += [_outcome(record) for record in [found[0], *found[1 : len(left)]]]
            except (Stopped, TypeError, ValueError, LookupError):
                self._stops += 1
                break
            self._stops += found[-1]["error"] == "Interrupted"
        ended = Outcome(error=Problem("Stopped", ""))
        return Reply([*outcomes, *[ended] * (len(trials) - len(outcomes))], [], "")

    def forget(self, name: str) -> bool:
        return False

    def close(self) -> None:
        self.worker.close()


def _outcome(record: Any) -> Outcome:
    """A trial's outcome. Its value has a 1 for each part of the test that passes, and else a 0."""
    complaints = [printable(one) for one in record["complaints"]]
    *counts, lines, types = record["trace"]
    steps, calls, size, last = map(int, counts)
    kind = printable(record["error"], 100).replace("Interrupted", "OutOfBounds")
    return Outcome(
        [float(not one) for one in complaints],
        {"complaint": " ".join(filter(None, complaints))},
        Problem(kind, printable(record["message"]), None, int(record["line"]) or None)
        if kind
        else None,
        trace=Trace(steps, calls, size, last, str(lines), str(types)),
    )
