"""Binary labels come as {0, 1} or {-1, +1}, as integers or floats. What follows from that."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.fits import Array
from grader.engine.draw import Draw
from grader.engine.patterns import fails_only_when
from grader.engine.task import Run, Task

CODINGS = ((0, 1), (-1, 1))
FLOAT_CODINGS = ((0.0, 1.0), (-1.0, 1.0))


def coded(bits: Any, coding: tuple[float, float]) -> Array:
    return np.array([coding[bit] for bit in bits])


def draw_coding(draw: Draw) -> tuple[float, float]:
    return draw.choice(CODINGS + FLOAT_CODINGS)


def add_label_mistakes(task: Task, label_arrays: int) -> None:
    """For a task whose first arguments are labels, and that has an example in every coding."""

    def classes(run: Run) -> list[Any]:
        arrays = list(run.case.args.values())
        return [
            (array == 1 if n < label_arrays else array).tolist() for n, array in enumerate(arrays)
        ]

    def only_with(trait: Callable[[Array], Any]) -> Callable[[list[Run]], list[Run]]:
        """Proven by a case that fails, and passes once it is coded without the trait."""
        confined = fails_only_when(lambda *case: any(map(trait, case[:label_arrays])))

        def evidence(runs: list[Run]) -> list[Run]:
            failing = confined(runs)
            passing = [classes(run) for run in runs if failing and not run.failed]
            return [run for run in failing if classes(run) in passing]

        return evidence

    task.proven_by(
        "assumes-zero-one",
        "The code works only when the negatives are labelled 0. They may also be labelled -1, "
        "which is not equal to 0, counts as true, takes 1 off a sum and, as an index, means the "
        "last entry. Only the positive label is the same in both codings.",
        only_with(lambda labels: -1 in labels),
    )
    task.proven_by(
        "assumes-minus-one",
        "The code works only when the negatives are labelled -1. They may also be labelled 0, "
        "which has no sign. Only the positive label is the same in both codings.",
        only_with(lambda labels: 0 in labels),
    )
    task.proven_by(
        "float-labels",
        "The code works only when the labels are integers. Here they are floats, such as 1.0, "
        "which cannot be indices or operands of & and ~. A comparison turns either into booleans.",
        only_with(lambda labels: labels.dtype == float),
    )
