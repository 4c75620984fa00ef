"""Binary labels come as {0, 1} or {-1, +1}, as integers or as floats."""

from typing import Any

import numpy as np

from grader.scheme import Array, Draw

CODINGS = ((0, 1), (-1, 1))
FLOAT_CODINGS = ((0.0, 1.0), (-1.0, 1.0))


def coded(bits: Any, coding: tuple[float, float]) -> Array:
    return np.array([coding[bit] for bit in bits])


def draw_coding(draw: Draw) -> tuple[float, float]:
    return draw.choice(CODINGS + FLOAT_CODINGS)
