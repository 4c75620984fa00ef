"""The rankings that both ROC tasks are tried on, and the mistakes that they share."""

import numpy as np

from grader.course.shared.binary import CODINGS, FLOAT_CODINGS, coded, draw_coding
from grader.course.shared.fits import best_rbf_scores
from grader.scheme import (
    CONVENTION,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Draw,
    Examples,
    Task,
    add_label_mistakes,
    fails_only_when,
)


def ranking(bits: str, *scores: float, coding: tuple[float, float] = CODINGS[0]) -> Case:
    """A case with these scores, whose classes are written as "0110"."""
    return Case(y_true=coded(map(int, bits), coding), scores=np.array(scores))


UNBALANCED = ("10010", 0.55, 0.15, 0.75, 0.95, 0.35)
PLAIN = Examples(
    *(ranking(*UNBALANCED, coding=coding) for coding in CODINGS + FLOAT_CODINGS),
    ranking("01", 0.25, 0.75),
    ranking("10", 0.25, 0.75),
    ranking("11011", 0.15, 0.35, 0.55, 0.25, 0.85),
    ranking("0110100", 0.95, 0.85, 0.65, 0.45, 0.35, 0.25, 0.05),
)
AWKWARD = Examples(
    ranking("01", 0.5, 0.5),
    ranking("10", 0.5, 0.5),
    ranking("010101", 0.25, 0.55, 0.55, 0.95, 0.55, 0.25),
    ranking("11000", 0.75, 0.75, 0.25, 0.25, 0.95),
    ranking("1010", -2.0, -5.0, -7.0, -3.0),
    ranking("0110", 40.0, 900.0, 60.0, 700.0),
    ranking("01010", -3e9, -2e9, 1e9, 3e9, 2e9),
    ranking("01", 0, 1),
    ranking("0110", 0.0, 1e-7, 0.75, 0.95),
    ranking("1001", 0.75, 0.7500002, 0.25, 0.95),
    ranking("010", 0.9999998, 0.9999999, 0.0),
    ranking("0101", 64.0, 64.000001, 10.0, 90.0),
    ranking("1010", 54321.0000002, 54321.0, -54321.0, -54321.0000002),
    ranking("0110", 5 * 10**12, 5 * 10**12 + 1, -3 * 10**12, 7),
    ranking("0110", -4e14, -3e14, -1e14, -2e14),
    ranking("1001101", -3e300, -2e300, -1e300, 1e300, 2e300, 3e300, 4e300),
    ranking("10101", -1e18, 0.25, 0.5, 0.75, 1.5),
    ranking("10101", 1e18, 0.25, 0.5, 0.75, 1.5),
    ranking("01010", 4e14, 4e14, -3e14, -3e14, 1e14),
    ranking("0101", 0.600001, 0.600003, 0.600002, 0.600004),
    ranking("0110", -1.0, 1.0, 2.0, -2.0),
    ranking("010", 0.0, 0.0, 0.0),
    ranking("0101", -1.0, 0.0, -0.0, -1.0),
    ranking("00010", 0, 0, 1, 1, 0),
)


def draw_ranking(draw: Draw) -> Case:
    bits = draw.array((draw.integer(0, 12),), [0, 1]).tolist()
    for bit in (0, 1):
        bits.insert(draw.integer(0, len(bits)), bit)
    scores = draw.numbers(len(bits), units=(1.0, 1, 0.07, 2e-7, 1e4)) + draw.choice([0, 1, -30])
    return Case(y_true=coded(bits, draw_coding(draw)), scores=scores)


def on_splice(options: CaseOptions, every: int = 1) -> Case:
    y, scores = (array[::every].copy() for array in best_rbf_scores(options))
    label = f"the best RBF model's scores for {len(y)} test sequences"
    # Rounding keeps the promise that distinct scores are at least 1e-7 apart.
    return Case(label, y_true=y, scores=scores.round(6))


def has_ties(y_true: Array, scores: Array) -> bool:
    return len(set(scores)) < len(scores)


def has_close_scores(y_true: Array, scores: Array) -> bool:
    """Whether two scores are close, or one is so large that a small step from it is lost."""
    return bool((np.diff(np.unique(scores)) < 1e-4).any() or abs(scores).max() > 1e10)


def outside_unit_interval(y_true: Array, scores: Array) -> bool:
    return bool(scores.min() <= 0 or scores.max() >= 1)


def only_close(y_true: Array, scores: Array) -> bool:
    moderate = abs(scores).max() < 1000
    return moderate and has_close_scores(y_true, scores) and not has_ties(y_true, scores)


def only_outside(y_true: Array, scores: Array) -> bool:
    moderate = 1 < abs(scores).max() < 1000
    return bool(moderate) and not has_close_scores(y_true, scores)


def add_score_mistakes(task: Task) -> None:
    """Declare the mistakes of code that fails only on tied, close or large scores."""
    add_label_mistakes(task, label_arrays=1)
    task.proven_by(
        "ties-split",
        "Tied scores are handled wrongly.",
        "No threshold can separate equal scores, so the order of the rows must not matter. The "
        "curve crosses a tie in one straight step, which gives a tied pair half its area.",
        fails_only_when(has_ties),
        keeps=CONVENTION,
    )
    task.proven_by(
        "close-scores-merged",
        "Scores that are close are treated as tied.",
        "Only equal scores tie. Rounding, a tolerance, float32 or evenly spaced thresholds all "
        "lose the order of close ones.",
        fails_only_when(has_close_scores, only_close),
        keeps=SLIP,
    )
    task.proven_by(
        "scores-as-probabilities",
        "The code works only for scores between 0 and 1.",
        "They are no probabilities, and need not be squeezed in there: they have any size and "
        "sign, and only their order matters.",
        fails_only_when(outside_unit_interval, only_outside),
        keeps=CONVENTION,
    )
    task.proven_by(
        "fixed-thresholds",
        "The code goes wrong on scores that are close, and on those outside 0 to 1.",
        "A fixed grid of thresholds does that. The curve turns only at a score, so let those be "
        "the thresholds.",
        fails_only_when(
            lambda *case: has_close_scores(*case) or outside_unit_interval(*case),
            only_outside,
            lambda *case: only_close(*case) and not outside_unit_interval(*case),
        ),
        keeps=CONVENTION,
    )
