"""average_precision: the precision at each threshold, weighed by the recall that it gains."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex06_roc.common import ranking
from grader.course.shared.binary import CODINGS, FLOAT_CODINGS, coded, draw_coding
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Task,
    add_label_mistakes,
    equals,
    fails_only_when,
    wrong_choices,
)


def gains(recall: Array) -> Array:
    return np.diff(recall, prepend=0)


def area(
    y_true: Array,
    scores: Array,
    *,
    direction: int = 1,
    untie: Callable[[Array], Array] | None = None,
    thresholds: Callable[[Array], Array] = lambda scores: np.unique(scores)[::-1],
    strict: bool = False,
    add_up: Callable[[Array, Array], Any] = lambda p, r: p @ gains(r),
) -> float:
    """The average precision. `untie` ranks tied samples, and `strict` flags with > for >=."""
    positive, scores = y_true == 1, direction * scores
    if untie:
        scores = -np.lexsort([untie(positive), -scores]).argsort()
    cuts, side = thresholds(scores), "right" if strict else "left"
    flagged, hits = (
        len(some) - np.sort(some).searchsorted(cuts, side)  # type: ignore[call-overload]
        for some in (scores, scores[positive])
    )
    return float(add_up(hits / np.maximum(flagged, 1), hits / positive.sum()))


def draw_ranking(draw: Draw) -> Case:
    bits = draw.array((draw.integer(0, 12),), [0, 1]).tolist()
    bits.insert(draw.integer(0, len(bits)), 1)
    scores = draw.numbers(len(bits), units=(1.0, 1, 0.07, 2e-7, 1e4)) + draw.choice([0, 1, -30])
    return Case(y_true=coded(bits, draw_coding(draw)), scores=scores)


def many(positive: Array, lift: float) -> Case:
    """Distinct scores in no order, of which the positives' are higher by `lift` of their range."""
    n, y = len(positive), positive.astype(int)
    scores = (1 + np.random.RandomState(n).permutation(n) + n * (lift * y + 1)) / n / 4
    return Case(f"{n} samples, {y.sum()} of them positive", y_true=y, scores=scores)


task = Task(
    "average_precision",
    4,
    equals(area, "The average precision"),
    bans=(
        "sklearn.metrics.average_precision_score",
        "sklearn.metrics.label_ranking_average_precision_score",
        "sklearn.metrics.precision_recall_curve",
        "sklearn.metrics.PrecisionRecallDisplay",
    ),
    hints=(
        "Lower the threshold one distinct score at a time, and watch the precision and the recall.",
        "A threshold that lets in only negatives gains no recall, so it adds nothing. One that "
        "lets in several tied samples is a single step.",
        "Go through np.unique(scores) from the top. Flag the samples with a score at least that "
        "high, and add their precision times the rise in recall since the last threshold.",
    ),
)
task.check(
    "a few distinct scores",
    Examples(
        *(
            ranking("10010", 0.55, 0.15, 0.75, 0.95, 0.35, coding=coding)
            for coding in CODINGS + FLOAT_CODINGS
        ),
        ranking("01", 0.25, 0.75),
        ranking("10", 0.25, 0.75),
        ranking("0110101", 0.95, 0.85, 0.65, 0.45, 0.35, 0.25, 0.05),
        ranking("11", 0.25, 0.75),
        ranking("1", 0.25),
    ),
)
task.check(
    "tied, close and far-flung scores",
    Examples(
        ranking("01", 0.5, 0.5),
        ranking("10", 0.5, 0.5),
        ranking("010111", 0.25, 0.55, 0.55, 0.95, 0.55, 0.25),
        ranking("1010", -2.0, -5.0, -7.0, -3.0),
        ranking("0110", 40.0, 900.0, 60.0, 700.0),
        ranking("1001", 0.7500002, 0.75, 0.25, 0.95),
        ranking("0101", 64.0, 64.000001, 10.0, 90.0),
        ranking("101", 3, 1, 0),
        ranking("1010", 0.7 + 1e-15, 0.7, 0.3 + 1e-12, 0.3),
        ranking("10101", 3e-300, 2e-300, 0.0, -0.0, -1e-300),
        ranking("101011", 3e300, 2e300, 1e12, -1e300, -2e300, -3e300),
        ranking("1010", 2**50 + 1, 2**50, -(2**50), -(2**50) - 1),
        ranking("100101", 1e18, -1e18, 0.25, 0.5, 0.75, 1.5),
        ranking("10101", 4e14, 4e14, -3e14, -3e14, 1e14),
        ranking("0101", 0.600001, 0.600003, 0.600002, 0.600004),
        ranking("0110", 3.0, -3.0, 1.0, -1.0),
        ranking("0010", 0.0, 0.0, 0.0, 0.0),
        ranking("00010", 0, 0, 1, 1, 0),
    ),
)
task.check("any ranking", Drawn(draw_ranking, 15))
ROWS = np.arange(1100)
task.check(
    "a rare class",
    Examples(many(ROWS % 25 == 24, 1 / 3.7), many(ROWS == 7, -1), many(ROWS % 25 > 0, 1 / 3.7)),
)


wrong = wrong_choices(task, area)
wrong(
    "ties-split",
    "Tied samples are flagged one at a time.",
    "The result then depends on which of them comes first. No threshold can part equal scores, so "
    "they make one step together.",
    CONVENTION,
    untie=[lambda y: np.arange(len(y)), lambda y: -np.arange(len(y)), lambda y: ~y, lambda y: y],
)
wrong(
    "trapezoids",
    "The points are joined by straight lines.",
    "That suits the ROC curve, but precision does not change linearly between two thresholds. Each "
    "gain in recall counts at the precision where it is reached.",
    CONVENTION,
    add_up=[
        lambda p, r: (p + np.append(1, p[:-1])) / 2 @ gains(r),
        lambda p, r: (p + np.append(p[0], p[:-1])) / 2 @ gains(r),
        lambda p, r: (p[1:] + p[:-1]) / 2 @ np.diff(r),
    ],
)
wrong(
    "interpolated",
    "Each precision is raised to the best one further on.",
    "Some benchmarks smooth the curve like that. Use the precision at the threshold itself.",
    CONVENTION,
    add_up=[lambda p, r: np.maximum.accumulate(p[::-1])[::-1] @ gains(r)],
)
wrong(
    "plain-mean",
    "The precisions are averaged with equal weights.",
    "Each counts by the recall that its threshold gains, which is nothing for a negative, and more "
    "for several tied positives.",
    MISSED_IDEA,
    add_up=[lambda p, r: p.mean(), lambda p, r: p[gains(r) > 0].mean()],
)
wrong(
    "first-step-lost",
    "The gain at the highest threshold is left out.",
    "Recall starts at 0, before any threshold. np.diff alone begins at the second.",
    SLIP,
    add_up=[lambda p, r: p[1:] @ np.diff(r)],
)
wrong(
    "strict-threshold",
    "A sample whose score equals the threshold is not flagged.",
    "The lowest scores then never are. Compare with >=.",
    SLIP,
    strict=[True],
)
wrong(
    "lowest-first",
    "The scores are taken from the lowest up.",
    "np.unique and np.argsort are ascending. The surest samples are flagged first, so that the "
    "recall only ever rises.",
    CONVENTION,
    direction=[-1],
    thresholds=[np.unique],
)
wrong(
    "fixed-thresholds",
    "The thresholds are a fixed grid.",
    "Scores can lie anywhere, and as close together as they like. Use the scores themselves.",
    MISSED_IDEA,
    thresholds=[lambda scores, n=n: np.linspace(1, 0, n) for n in (11, 100, 101, 1000, 1001)],
)
wrong(
    "last-term-only",
    "Only one threshold's product is kept.",
    "Add each to the total, and return after the loop.",
    SLIP,
    add_up=[lambda p, r: p[-1] * gains(r)[-1], lambda p, r: p[0] * r[0]],
)
add_label_mistakes(task, 1)
task.proven_by(
    "ties-mishandled",
    "The code works only when no scores are tied.",
    "All the samples with one score are flagged in a single step.",
    fails_only_when(lambda y_true, scores: len(set(scores)) < len(scores)),
    keeps=CONVENTION,
)
task.proven_by(
    "close-scores-merged",
    "Scores that are merely close are treated as tied.",
    "Only equal scores tie, so do not round them, or compare them with a tolerance.",
    fails_only_when(lambda y_true, scores: (np.diff(np.unique(scores)) < 1e-4).any()),
    keeps=SLIP,
)
task.proven_by(
    "assumes-probabilities",
    "The code works only for scores from 0 to 1.",
    "A score may be any number, such as an SVM's decision value.",
    fails_only_when(
        lambda y_true, scores: scores.min() <= 0 or scores.max() > 1,
        lambda y_true, scores: 1 < abs(scores).max() < 1000,
    ),
    keeps=SLIP,
)
