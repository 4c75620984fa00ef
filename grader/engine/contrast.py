"""Evidence by contrast: the code is right, except on one kind of input."""

from collections.abc import Callable
from typing import Any

from grader.engine.cases import Examples
from grader.engine.task import Run


def fails_only_when(
    kind: Callable[..., Any], *about: str, raising: bool = True
) -> Callable[[list[Run]], list[Run]]:
    """Evidence for `Task.proven_by`. `kind` takes a case's arguments.

    A worked example has to be among the failures: examples differ in one respect at a time,
    whereas a few drawn cases may share a trait by chance. `about` limits the complaints and
    exceptions that count, and `raising` says whether exceptions count at all.
    """

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [run for run in runs if run.failed]
        fits = all(
            run.of(kind) and (not about or run.about in about) and (raising or not run.error)
            for run in failing
        )
        shown = any(isinstance(run.check.cases, Examples) for run in failing)
        return failing if fits and shown and len(failing) < len(runs) else []

    return evidence
