"""Evidence by contrast: the code is right, except on one kind of input."""

from collections.abc import Callable
from typing import Any

from grader.engine.cases import Examples
from grader.engine.task import Run

Kind = Callable[..., Any]


def fails_only_when(kind: Kind, *witnesses: Kind) -> Callable[[list[Run]], list[Run]]:
    """Evidence for `Task.proven_by`. `kind` and `witnesses` take a case's arguments.

    A few failing cases may share a trait by chance. So each witness has to pick out a failing
    worked example, and should pick only those in which nothing but that trait is unusual.
    """

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [run for run in runs if run.failed]
        if len(failing) == len(runs) or not all(run.of(kind) for run in failing):
            return []
        examples = [run for run in failing if isinstance(run.check.cases, Examples)]
        shown = [[run for run in examples if run.of(witness)] for witness in witnesses or [kind]]
        return shown[0] if all(shown) else []

    return evidence
