"""precision_recall_f1: three ratios of the confusion matrix's counts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex05_metrics.common import (
    EXTREME,
    TYPICAL,
    draw_outcomes,
    of_counts,
    on_splice,
    tallied,
)
from grader.course.shared.hidden_cases import changed, some_rows
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    TOLERANCE,
    Array,
    Drawn,
    Evidence,
    RealData,
    Run,
    Task,
    add_label_mistakes,
    expect,
    fails_only_when,
    numbers,
    parts,
)

RATIOS = ("precision", "recall", "f1")


def ratios(tn: int, fp: int, fn: int, tp: int) -> list[float]:
    return [tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)] if tp else [0.0] * 3


def with_hits(formula: Callable[..., Any]) -> Callable[..., Any]:
    """A wrong model from a function of TN, FP, FN and TP. It skips cases in which TP is 0."""
    return of_counts(lambda tn, fp, fn, tp: formula(tn, fp, fn, tp) if tp else None)


def with_f1(f1: Callable[[float, float], float]) -> Callable[..., Any]:
    """A wrong model with the right precision and recall, and this function of them as F1."""
    return with_hits(lambda *cells: [*(both := ratios(*cells)[:2]), f1(*both)])


right_ratios = of_counts(ratios)


def judge_ratios(run: Run) -> None:
    found, right = parts(run.value, *RATIOS), run.of(right_ratios)
    for place, name in enumerate(("Precision", "Recall", "F1")):
        expect(found[place], right[place], name)


def shortfalls(run: Run) -> Array:
    """How far each of the three results is below the right one."""
    return np.asarray(run.of(right_ratios) - numbers(run.value, (3,)))


def only_wrong(ratio: int) -> Evidence:
    """Evidence that only precision (0), or only recall (1), is far off on the simple cases."""

    def evidence(runs: list[Run]) -> list[Run]:
        plain = [run for run in runs if run.check.cases is TYPICAL]
        gaps = abs(np.array([shortfalls(run) for run in plain]))
        # Most cases, so that one coding of the labels cannot be the cause.
        off = (gaps[:, ratio] > 0.01).mean() > 0.5 and gaps[:, 1 - ratio].max() <= TOLERANCE
        return [run for run in plain if run.failed and off]

    return evidence


def only_f1_is_far_off(runs: list[Run]) -> list[Run]:
    """The failing runs, if only F1 is wrong in them, and by more than rounding."""
    failing = [run for run in runs if run.failed]
    worst = abs(np.array([shortfalls(run) for run in failing])).max(axis=0)
    return failing if worst[:2].max() <= TOLERANCE and worst[2] > 0.01 else []


task = Task(
    "precision_recall_f1",
    3,
    judge_ratios,
    definition=right_ratios,
    bans=(
        "sklearn.metrics.precision_score",
        "sklearn.metrics.recall_score",
        "sklearn.metrics.f1_score",
        "sklearn.metrics.fbeta_score",
        "sklearn.metrics.precision_recall_fscore_support",
        "sklearn.metrics.classification_report",
        "sklearn.metrics.precision_recall_curve",
    ),
    hints=(
        "Precision asks how many alarms were true. Recall asks how many positives raised one.",
        "Both divide the true positives: one by a column of your confusion matrix, one by a row.",
        "Take TP, FP and FN from confusion_matrix. There are three divisions, F1's included: "
        "before each, see whether its denominator is zero.",
    ),
)
task.check("the ratios of simple predictions", TYPICAL)
task.check("the ratios when a count is zero", EXTREME)
task.check("the ratios of any predictions", Drawn(draw_outcomes))
task.check(
    "the ratios on splice",
    RealData(
        lambda options: [on_splice(options), tallied(1, 5500, 5600, 1), tallied(1, 1, 2, 2100)],
        lambda found: dict(zip(RATIOS, map(float, found[0]), strict=True)),
    ),
)
task.check(task.checks[-1].title, changed(task.checks[-1].cases, some_rows), hidden=True)
task.acts_like(
    "precision-recall-swapped",
    "Precision and recall have changed places.",
    "Precision is a share of the samples predicted positive, and recall a share of those that "
    "truly are.",
    with_hits(lambda tn, fp, fn, tp: ratios(tn, fn, fp, tp)),
    keeps=CONVENTION,
)
task.acts_like(
    "f1-not-harmonic",
    "F1 is the wrong kind of mean.",
    "An arithmetic or geometric mean lets a high recall make up for a low precision. The harmonic "
    "mean stays close to the smaller of the two.",
    with_f1(lambda p, r: (p + r) / 2),
    with_f1(lambda p, r: (p * r) ** 0.5),
    keeps=CONVENTION,
)
task.acts_like(
    "half-f1",
    "F1 is half of what it should be.",
    "Like any mean, it has to equal precision and recall when those two are equal.",
    with_f1(lambda p, r: p * r / (p + r)),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-positive-class",
    "These are the ratios of the negative class.",
    "The class of interest is the label 1, which is the second row and column of the confusion "
    "matrix.",
    with_hits(lambda *cells: ratios(*cells[::-1]) if all(cells) else None),
    keeps=CONVENTION,
)
task.acts_like(
    "true-negatives-as-hits",
    "Every correct prediction is counted as a true positive.",
    "A negative that is predicted negative is right too, but it has no part in precision or "
    "recall.",
    with_hits(lambda tn, fp, fn, tp: ratios(0, fp, fn, tp + tn)),
    keeps=MISSED_IDEA,
    caps=True,
)


task.mended_by(
    "dict-for-tuple",
    "The result is a dict.",
    "Return the three numbers alone: precision, recall, then F1.",
    lambda run: run.giving(list(run.value.values())),
    keeps=CONVENTION,
)
add_label_mistakes(task, label_arrays=2)
task.proven_by(
    "zero-denominator",
    "A zero denominator does not give 0.",
    "There may be no predicted positives, or no real ones, or precision and recall may both be 0. "
    "Test for each before you divide: an except misses NumPy's nan.",
    fails_only_when(of_counts(lambda tn, fp, fn, tp: tp == 0)),
    # A ratio with the wrong denominator divides by zero in spite of a right guard.
    follows_from=("precision-formula", "recall-formula"),
    keeps=SLIP,
)
task.acts_like(
    "padded-denominator",
    "1 is added to the denominators.",
    "That avoids dividing by zero, but bends every other result. Test for zero instead.",
    of_counts(lambda tn, fp, fn, tp: (tp / (tp + fp + 1), tp / (tp + fn + 1))),
    view=lambda run: run.value[:2],
    keeps=CONVENTION,
)
task.always_shows(
    "padded-denominator",
    "The ratios come out slightly too low.",
    "A small number added to a denominator avoids dividing by zero, but bends every other result. "
    "Test for zero instead.",
    lambda run: all(-1e-9 < gap < 0.02 for gap in shortfalls(run)),
    reuses_id=True,
    keeps=SLIP,
)
task.proven_by(
    "f1-formula",
    "Precision and recall are right, but F1 is not their harmonic mean.",
    "Work this case by hand from the docstring, and check both the formula and any guard around "
    "it.",
    only_f1_is_far_off,
    keeps=CONVENTION,
)
task.proven_by(
    "precision-formula",
    "Recall is right, but precision is not.",
    "Precision looks only at the samples that are predicted positive, and asks what share of them "
    "truly are.",
    only_wrong(0),
    explains=lambda run: abs(shortfalls(run)[1]) <= TOLERANCE,
    keeps=CONVENTION,
)
task.proven_by(
    "recall-formula",
    "Precision is right, but recall is not.",
    "Recall looks only at the samples that truly are positive, and asks what share of them were "
    "found.",
    only_wrong(1),
    explains=lambda run: abs(shortfalls(run)[0]) <= TOLERANCE,
    keeps=CONVENTION,
)
