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
    add_size_limit,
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
    strict: float | None = None,
    precision: Callable[[Array, Array, Array], Array] = lambda hits, flagged, y: hits / flagged,
    total: Callable[[Array], Any] = np.sum,
    add_up: Callable[[Array, Array], Any] = lambda p, r: p @ gains(r),
) -> float:
    """`untie` ranks tied samples. `strict` flags with >, and is the precision of no alarms."""
    positive, scores = y_true == 1, direction * scores
    if untie:
        scores = -np.lexsort([untie(positive), -scores]).argsort()
    cuts, side = thresholds(scores), "left" if strict is None else "right"
    flagged, hits = (
        len(some) - np.sort(some).searchsorted(cuts, side)  # type: ignore[call-overload]
        for some in (scores, scores[positive])
    )
    precisions = np.where(flagged, precision(hits, np.maximum(flagged, 1), positive), strict or 0)
    return float(add_up(precisions, hits / total(positive)))


def draw_ranking(draw: Draw) -> Case:
    bits = draw.array((draw.integer(0, 12),), [0, 1]).tolist()
    bits.insert(draw.integer(0, len(bits)), 1)
    scores = draw.numbers(len(bits), units=(1.0, 1, 0.07, 2e-7, 1e4)) + draw.choice([0, 1, -30])
    return Case(y_true=coded(bits, draw_coding(draw)), scores=scores)


def rare_class(n: int) -> Case:
    rng = np.random.RandomState(n)
    y = (np.arange(n) % 25 == 24).astype(int)
    return Case(
        f"{n} samples, 4% of them positive",
        y_true=y,
        scores=(1 + rng.permutation(n) + n * y / 3.7) / n / 2,
    )


task = Task(
    "average_precision",
    4,
    equals(lambda y_true, scores: area(y_true, scores), "The average precision"),
    bans=tuple(
        f"sklearn.metrics.{name}"
        for name in (
            "average_precision_score",
            "label_ranking_average_precision_score",
            "precision_recall_curve",
            "PrecisionRecallDisplay",
        )
    ),
    hints=(
        "Lower the threshold one distinct score at a time, and watch the precision and the recall.",
        "A threshold that lets in only negatives gains no recall, so it adds nothing. One "
        "that lets "
        "in several tied samples is a single step.",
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
    ),
)
task.check("any ranking", Drawn(draw_ranking, 15))
task.check("a rare class", Examples(rare_class(1100)))


def highest_after(precisions: Array) -> Array:
    return np.maximum.accumulate(precisions[::-1])[::-1]


def eleven_points(p: Array, r: Array) -> Any:
    return np.mean([p[r >= level - 1e-9].max() for level in np.linspace(0, 1, 11)])


def roc_area(y_true: Array, scores: Array) -> float | None:
    signs = np.sign(scores[y_true == 1, None] - scores[y_true != 1])
    return float(signs.mean() / 2 + 0.5) if signs.size else None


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
        lambda p, r: (p + np.append(0, p[:-1])) / 2 @ gains(r),
        lambda p, r: (p[1:] + p[:-1]) / 2 @ np.diff(r),
    ],
)
wrong(
    "interpolated",
    "Each precision is raised to the best one further on.",
    "Some benchmarks smooth the curve like that. Use the precision at the threshold itself.",
    CONVENTION,
    add_up=[lambda p, r: highest_after(p) @ gains(r), eleven_points],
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
    "recall-for-its-gain",
    "The precision is multiplied by the recall, not by its gain.",
    "Remember the last threshold's recall, and subtract it.",
    CONVENTION,
    add_up=[lambda p, r: p @ r],
)
wrong(
    "first-step-lost",
    "The gain at the highest threshold is left out.",
    "Recall starts at 0, before any threshold. np.diff alone begins at the second.",
    SLIP,
    add_up=[lambda p, r: p[1:] @ np.diff(r)],
)
wrong(
    "previous-precision",
    "Each gain is paired with the precision before it.",
    "Use the precision at the threshold that makes the gain.",
    SLIP,
    add_up=[
        lambda p, r: np.append(1, p[:-1]) @ gains(r),
        lambda p, r: p[:-1] @ np.diff(r),
    ],
)
wrong(
    "strict-threshold",
    "A sample whose score equals the threshold is not flagged.",
    "The lowest scores then never are. Compare with >=.",
    SLIP,
    strict=[0, 1],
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
    "recall-of-all-samples",
    "The recall is not a share of the positives.",
    "Divide the positives that are flagged by the number of positives.",
    CONVENTION,
    total=[len, lambda positive: 1],
)
wrong(
    "not-precision",
    "What is added up is not the precision.",
    "Precision is the share of the flagged samples that are positive.",
    CONVENTION,
    precision=[lambda hits, flagged, y: hits / len(y), lambda hits, flagged, y: hits / y.sum()],
)
task.acts_like(
    "roc-area",
    "That is the area under the ROC curve.",
    "It sets recall against the false positive rate. This task sets precision against recall.",
    roc_area,
    keeps=MISSED_IDEA,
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
    fails_only_when(lambda y_true, scores: scores.min() <= 0 or scores.max() > 1),
    keeps=SLIP,
)
task.proven_by(
    "needs-negatives",
    "The code fails when every sample is positive.",
    "The precision is then 1 at every threshold.",
    fails_only_when(lambda y_true, scores: (y_true == 1).all()),
    keeps=SLIP,
)
add_size_limit(task)
