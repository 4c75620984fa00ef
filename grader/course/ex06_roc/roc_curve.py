"""ROC and AUC: what every threshold would do."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.binary import CODINGS, FLOAT_CODINGS, add_label_mistakes, coded, draw_coding
from grader.course.curves import flagged, height, judge_curve, read_curve, true_curve
from grader.course.fits import Array, best_rbf_scores
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import same
from grader.engine.patterns import fails_only_when
from grader.engine.task import Exercise, Run, Task

exercise = Exercise("ex06_roc", "ROC and AUC", FROM_SCRATCH)


def ranking(bits: str, *scores: float, coding: tuple[float, float] = CODINGS[0]) -> Case:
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
)


def draw_ranking(draw: Draw) -> Case:
    bits = draw.array((draw.integer(0, 12),), [0, 1]).tolist()
    for bit in (0, 1):
        bits.insert(draw.integer(0, len(bits)), bit)
    scores = draw.numbers(len(bits), units=(1.0, 1, 0.07, 2e-7, 1e4)) + draw.choice([0, 1, -30])
    return Case(y_true=coded(bits, draw_coding(draw)), scores=scores)


def on_splice(variant: Variant, every: int = 1) -> Case:
    y, scores = (array[::every].copy() for array in best_rbf_scores(variant))
    label = f"the best RBF model's scores for {len(y)} test sequences"
    # Rounding keeps the promise that distinct scores are at least 1e-7 apart.
    return Case(label, y_true=y, scores=scores.round(6))


def has_ties(y_true: Array, scores: Array) -> bool:
    return len(set(scores)) < len(scores)


def has_close_scores(y_true: Array, scores: Array) -> bool:
    return bool((np.diff(np.unique(scores)) < 1e-4).any())


def outside_unit_interval(y_true: Array, scores: Array) -> bool:
    return bool(scores.min() <= 0 or scores.max() >= 1)


def only_close(y_true: Array, scores: Array) -> bool:
    return has_close_scores(y_true, scores) and not has_ties(y_true, scores)


def only_outside(y_true: Array, scores: Array) -> bool:
    moderate = 1 < abs(scores).max() < 1000
    return bool(moderate) and not has_close_scores(y_true, scores)


def add_score_mistakes(task: Task) -> None:
    """Code that is right on plain scores, and wrong on one awkward kind."""
    add_label_mistakes(task, label_arrays=1)
    task.proven_by(
        "ties-split",
        "Tied scores are handled wrongly. No threshold can separate equal scores, so the order "
        "of the rows must not matter: the curve crosses a tie in one straight step, and a tied "
        "pair counts as half.",
        fails_only_when(has_ties),
    )
    task.proven_by(
        "close-scores-merged",
        "Scores that are close are treated as tied. Only equal scores tie. Rounding, a tolerance, "
        "float32 or evenly spaced thresholds all lose the order of close ones.",
        fails_only_when(has_close_scores, only_close),
    )
    task.proven_by(
        "scores-as-probabilities",
        "The scores are treated as probabilities. They need not lie between 0 and 1, nor be "
        "squeezed in there: they have any size and sign, and only their order matters.",
        fails_only_when(outside_unit_interval, only_outside),
    )
    task.proven_by(
        "fixed-thresholds",
        "The thresholds do not follow the scores. A fixed grid misses scores that lie outside it "
        "or between two of its steps. The curve turns only at a score, so let those be the "
        "thresholds.",
        fails_only_when(
            lambda *case: has_close_scores(*case) or outside_unit_interval(*case),
            only_outside,
            lambda *case: only_close(*case) and not outside_unit_interval(*case),
        ),
    )


def part_of_splice(variant: Variant) -> list[Case]:
    """Only some of the rows, as a loop over thresholds and samples is quadratic."""
    case = on_splice(variant, every=8)
    return [case.knowing(case.of(true_curve))]


def right_once(repair: Callable[[Array, Run], Any]) -> Callable[[list[Run]], list[Run]]:
    """Evidence that one repair of the points makes every curve right.

    If the very first example fails, the plain ones decide: the awkward may show a second mistake.
    """

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [run for run in runs if run.failed]
        if runs[0].failed:
            failing = [run for run in failing if run.check.cases is PLAIN]
        mended = (
            run.would_pass_with(np.array(repair(read_curve(run.value), run))) for run in failing
        )
        return failing if all(mended) else []

    return evidence


def class_sizes(run: Run) -> Array:
    return run.of(flagged)[:, -1:]


def divides_by_flagged(run: Run) -> bool:
    counts, right = run.of(flagged)[:, 1:], run.of(true_curve)[:, 1:]
    shares, yours = counts / counts.sum(axis=0), read_curve(run.value)[:, -right.shape[1] :]
    return same(yours, [shares[0], right[1]]) or same(yours, [right[0], shares[1]])


task = exercise.task(
    "roc_curve",
    4,
    judge_curve,
    essence=lambda run: height(read_curve(run.value), np.linspace(0, 2, 41)),
    bans=(
        "sklearn.metrics.roc_curve",
        "sklearn.metrics.det_curve",
        "sklearn.metrics.RocCurveDisplay",
    ),
    hints=(
        "Lower a threshold from above the highest score. When does the set of flagged samples "
        "change?",
        "It changes only at a score, and equal scores change it together: one point for each "
        "distinct score.",
        "Start at (0, 0). For each distinct score, highest first, add the share of the negatives "
        "and the share of the positives that score at least as much.",
    ),
)
task.check("the curve of simple scores", PLAIN)
task.check("the curve of tied, close and large scores", AWKWARD)
task.check("the curve of any scores", Drawn(draw_ranking))
task.check("the curve on splice", Lesson(part_of_splice))
task.always_shows(
    "returns-thresholds",
    "There is a third result. scikit-learn's roc_curve also returns its thresholds, but this one "
    "returns only the two rates.",
    lambda run: len(run.value) == 3 and run.would_pass_with(run.value[:2]),
)
task.once_shows(
    "points-for-rates",
    "The result is a list of points. Return two arrays: every fpr, and every tpr.",
    lambda run: np.shape(run.value)[0] > 2 and run.would_pass_with(np.transpose(run.value)),
)
task.proven_by(
    "missing-end-point",
    "An end of the curve is missing. One threshold flags nothing, and one flags everything. "
    "Thresholds taken from the scores give only one of these two, whether you use > or >=.",
    right_once(lambda curve, run: np.column_stack([[0, 0], curve, [1, 1]])),
)
task.proven_by(
    "curve-backwards",
    "The points run from (1, 1) to (0, 0). Begin with the highest threshold, which flags nothing.",
    right_once(lambda curve, run: curve[:, ::-1]),
)
task.proven_by(
    "rates-swapped",
    "The two rates have changed places. fpr comes first, and is the share of the negatives that "
    "are flagged. tpr is the share of the positives, whose label is 1.",
    right_once(lambda curve, run: curve[::-1]),
)
task.proven_by(
    "low-scores-flagged",
    "The lowest scores are flagged first. A higher score means more likely positive, so the "
    "threshold has to fall from the top. NumPy sorts in rising order.",
    right_once(lambda curve, run: 1 - curve[:, ::-1]),
)
task.proven_by(
    "points-unordered",
    "The points are right, but not in order. Take the thresholds from highest to lowest, so that "
    "neither rate ever falls.",
    right_once(lambda curve, run: curve[:, curve.sum(axis=0).argsort()]),
)
task.proven_by(
    "counts-for-rates",
    "These are counts, not rates. A rate is a share of its own class, so it ends at 1.",
    right_once(lambda curve, run: curve / class_sizes(run)),
)
task.proven_by(
    "wrong-denominator",
    "A rate is divided by the wrong total. fpr is a share of the negatives alone, and tpr of the "
    "positives alone, so both end at 1 however unbalanced the classes are.",
    lambda runs: (
        all(run.about == "end" for run in runs if run.failed)
        and any(run.failed and -1 not in run["y_true"] for run in runs)
        and right_once(lambda curve, run: curve / curve[:, -1:])(runs)
    ),
)
task.proven_by(
    "specificity-for-fpr",
    "The first rate is the specificity, not the false positive rate. Specificity counts the "
    "negatives that are left alone. A false positive is a negative that is flagged.",
    right_once(lambda curve, run: [1 - curve[0], curve[1]]),
)
task.proven_by(
    "share-of-flagged",
    "A rate is taken as a share of the flagged samples. Precision is such a share, but each "
    "rate here is a share of one whole class, so its denominator never changes along the curve.",
    lambda runs: [run for run in runs if run.failed] * all(map(divides_by_flagged, runs)),
)
add_score_mistakes(task)
task.proven_by(
    "thresholds-skipped",
    "Some thresholds are skipped, which cuts corners off the curve. The curve can turn at every "
    "distinct score, whichever class that belongs to.",
    lambda runs: (
        all(run.about == "missed" for run in runs if run.failed)
        and [run for run in runs if run.failed and run.check.cases is PLAIN]
    ),
)
