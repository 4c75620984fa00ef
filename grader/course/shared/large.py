"""Samples for the cases that lie past any round number at which code might stop."""

from collections.abc import Callable

import numpy as np

from grader.scheme import Array, Case

MANY = 130  # of anything that is costly: past 100, and past what a signed byte holds
VERY_MANY = 1100


def past_a_thousand(case: Case) -> Case:
    """For the few solutions with a limit that MANY would not reach."""
    return case.against_limits(110, VERY_MANY)


def in_two_sizes(build: Callable[[int], Case]) -> list[Case]:
    """`build` of MANY and of VERY_MANY, each for the code that might stop short of it."""
    return [build(MANY).against_limits(), past_a_thousand(build(VERY_MANY))]


def made_up(rows: int, columns: int, seed: int = 0) -> Array:
    """Multiples of 1/4 from -1 to 1, which add up exactly. The last column has no zero."""
    samples = np.random.default_rng(seed).integers(-4, 5, (rows, columns)) / 4
    samples[samples[:, -1] == 0, -1] = 1
    return samples
