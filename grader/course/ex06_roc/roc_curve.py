"""roc_curve: the two rates at every threshold."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex06_roc.common import (
    AWKWARD,
    PLAIN,
    add_score_mistakes,
    draw_ranking,
    on_splice,
)
from grader.course.ex06_roc.curves import flagged, height, judge_curve, read_curve, true_curve
from grader.scheme import Array, Case, CaseOptions, Drawn, Evidence, RealData, Run, Task, same


def part_of_splice(options: CaseOptions) -> list[Case]:
    """Only some of the rows, as a loop over thresholds and samples is quadratic."""
    case = on_splice(options, every=8)
    return [case.knowing(case.of(true_curve))]


def right_once(repair: Callable[[Array, Run], Any]) -> Evidence:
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


task = Task(
    "roc_curve",
    4,
    judge_curve,
    invariant=lambda run: height(read_curve(run.value), np.linspace(0, 2, 41)),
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
task.check("the curve on splice", RealData(part_of_splice))
task.always_shows(
    "returns-thresholds",
    "There is a third result.",
    "scikit-learn's roc_curve also returns its thresholds, but this one returns only the two "
    "rates.",
    lambda run: len(run.value) == 3 and run.would_pass_with(run.value[:2]),
)
task.once_shows(
    "points-for-rates",
    "The result is a list of points.",
    "Return two arrays: every fpr, and every tpr.",
    lambda run: np.shape(run.value)[0] > 2 and run.would_pass_with(np.transpose(run.value)),
)
task.proven_by(
    "missing-end-point",
    "An end of the curve is missing.",
    "One threshold flags nothing, and one flags everything. Thresholds taken from the scores give "
    "only one of these two, whether you use > or >=.",
    right_once(lambda curve, run: np.column_stack([[0, 0], curve, [1, 1]])),
)
task.proven_by(
    "curve-backwards",
    "The points run from (1, 1) to (0, 0).",
    "Begin with the highest threshold, which flags nothing.",
    right_once(lambda curve, run: curve[:, ::-1]),
)
task.proven_by(
    "rates-swapped",
    "The two rates have changed places.",
    "fpr comes first, and is the share of the negatives that are flagged. tpr is the share of the "
    "positives, whose label is 1.",
    right_once(lambda curve, run: curve[::-1]),
)
task.proven_by(
    "low-scores-flagged",
    "The lowest scores are flagged first.",
    "A higher score means more likely positive, so the threshold has to fall from the top. NumPy "
    "sorts in rising order.",
    right_once(lambda curve, run: 1 - curve[:, ::-1]),
)
task.proven_by(
    "points-unordered",
    "The points are right, but not in order.",
    "Take the thresholds from highest to lowest, so that neither rate ever falls.",
    right_once(lambda curve, run: curve[:, curve.sum(axis=0).argsort()]),
)
task.proven_by(
    "counts-for-rates",
    "These are counts, not rates.",
    "A rate is a share of its own class, so it ends at 1.",
    right_once(lambda curve, run: curve / class_sizes(run)),
)
task.proven_by(
    "wrong-denominator",
    "A rate is divided by the wrong total.",
    "fpr is a share of the negatives alone, and tpr of the positives alone, so both end at 1 "
    "however unbalanced the classes are.",
    lambda runs: (
        all(run.flaw == "end" for run in runs if run.failed)
        and any(run.failed and -1 not in run["y_true"] for run in runs)
        and right_once(lambda curve, run: curve / curve[:, -1:])(runs)
    ),
)
task.proven_by(
    "specificity-for-fpr",
    "The first rate is the specificity, not the false positive rate.",
    "Specificity counts the negatives that are left alone. A false positive is a negative that is "
    "flagged.",
    right_once(lambda curve, run: [1 - curve[0], curve[1]]),
)
task.proven_by(
    "share-of-flagged",
    "A rate is taken as a share of the flagged samples.",
    "Precision is such a share, but each rate here is a share of one whole class, so its "
    "denominator never changes along the curve.",
    lambda runs: [run for run in runs if run.failed] * all(map(divides_by_flagged, runs)),
)
add_score_mistakes(task)
task.proven_by(
    "thresholds-skipped",
    "Some thresholds are skipped, which cuts corners off the curve.",
    "The curve can turn at every distinct score, whichever class that belongs to.",
    lambda runs: (
        all(run.flaw == "missed" for run in runs if run.failed)
        and [run for run in runs if run.failed and run.check.cases is PLAIN]
    ),
)
