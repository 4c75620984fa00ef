"""Binary labels come as {0, 1} or {-1, +1}, as integers or floats. What follows from that."""

from typing import Any

import numpy as np

from grader.course.fits import Array
from grader.engine.contrast import fails_only_when
from grader.engine.draw import Draw
from grader.engine.task import Task

CODINGS = ((0, 1), (-1, 1))
FLOAT_CODINGS = ((0.0, 1.0), (-1.0, 1.0))


def coded(bits: Any, coding: tuple[float, float]) -> Array:
    return np.array([coding[bit] for bit in bits])


def draw_coding(draw: Draw) -> tuple[float, float]:
    return draw.choice(CODINGS + FLOAT_CODINGS)


def add_label_mistakes(task: Task, label_arrays: int) -> None:
    """For a task whose examples come in each coding, and whose first arguments are labels."""

    def hold(label: int, arguments: tuple[Array, ...]) -> bool:
        return any(label in labels for labels in arguments[:label_arrays])

    task.proven_by(
        "assumes-zero-one",
        "The code works only when the negatives are labelled 0. They may be -1, which is not "
        "equal to 0, counts as true, takes 1 off a sum and, as an index, means the last entry. "
        "Only the positive label is the same in both codings.",
        fails_only_when(lambda *case: hold(-1, case)),
    )
    task.proven_by(
        "assumes-minus-one",
        "The code works only when the negatives are labelled -1. They may be 0, which has no "
        "sign. Only the positive label is the same in both codings.",
        fails_only_when(lambda *case: hold(0, case)),
    )
    task.proven_by(
        "float-labels",
        "The code works only when the labels are integers. They may be floats, such as 1.0, "
        "which cannot be indices or operands of & and ~. A comparison gives booleans from both.",
        fails_only_when(lambda *case: any(y.dtype == float for y in case[:label_arrays])),
    )
