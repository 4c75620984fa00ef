"""Precision and recall: the four outcomes of a prediction, and three ratios of them."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np

from grader.course.binary import CODINGS, FLOAT_CODINGS, add_label_mistakes, coded, draw_coding
from grader.course.fits import Array, best_rbf_scores
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import TOLERANCE, expect, numbers, parts
from grader.engine.patterns import fails_only_when
from grader.engine.task import Exercise, Run, equals

exercise = Exercise("ex05_metrics", "Precision and recall", FROM_SCRATCH)
RATIOS = ("precision", "recall", "f1")


def outcomes(words: str, coding: tuple[float, float]) -> Case:
    """Each word is a sample: its true class, then its predicted one."""
    y_true, y_pred = (coded([int(word[i]) for word in words.split()], coding) for i in (0, 1))
    return Case(y_true=y_true, y_pred=y_pred)


# The first has four different counts, so that no two cells can be swapped unseen.
MIXED = ("11 01 00 10 01 11 00 11 01 11 00 00 00", "00 11 10 01 10", "10 11 01 00")
TYPICAL = Examples(
    *(outcomes(words, coding) for words in MIXED[::-1] for coding in CODINGS),
    *(outcomes(MIXED[1], coding) for coding in FLOAT_CODINGS),
)
LOPSIDED = ("00 00", "11 11 11", "10 00 10", "00 01", "11 10", "11 01 01", "10 01", "01", "10")
EXTREME = Examples(*(outcomes(words, coding) for words in LOPSIDED for coding in CODINGS))


def draw_outcomes(draw: Draw) -> Case:
    words = draw.array((draw.integer(1, 16),), ["11", "00", "01", "10"])
    return outcomes(" ".join(words), draw_coding(draw))


def on_splice(variant: Variant) -> list[Case]:
    y, scores = best_rbf_scores(variant)
    label = f"the best RBF model's predictions for the {len(y)} test sequences"
    return [Case(label, y_true=y, y_pred=np.where(scores > 0, 1, -1))]


def counts(y_true: Array, y_pred: Array) -> Array:
    return np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4).reshape(2, 2)


def of_counts(formula: Callable[..., Any]) -> Callable[[Array, Array], Any]:
    """`formula` takes TN, FP, FN and TP, as Python numbers, so that dividing by zero raises."""
    return lambda y_true, y_pred: formula(*counts(y_true, y_pred).ravel().tolist())


task = exercise.task(
    "confusion_matrix",
    3,
    equals(counts, "The matrix"),
    bans=(
        "sklearn.metrics.confusion_matrix",
        "sklearn.metrics.multilabel_confusion_matrix",
        "sklearn.metrics.cluster.contingency_matrix",
        "sklearn.metrics.ConfusionMatrixDisplay",
    ),
    hints=(
        "Two questions put each sample in one cell: is it positive, and was it predicted so?",
        "The negative label may be 0 or -1, but the positive one is always 1. Ask about that.",
        "Make a boolean array for each question, count each of their four combinations, and lay "
        "the counts out with the truth down the rows, negative first.",
    ),
)
task.check("the counts of simple predictions", TYPICAL)
task.check("the counts when a class is absent", EXTREME)
task.check("the counts of any predictions", Drawn(draw_outcomes))
task.check(
    "the counts on splice",
    Lesson(on_splice, lambda found: {"confusion_matrix": np.array(found[0], int).tolist()}),
)
task.acts_like(
    "transposed-matrix",
    "False alarms and misses have changed places. A row is a true class and a column a predicted "
    "one, so the top right cell holds the negatives that were predicted positive.",
    of_counts(lambda tn, fp, fn, tp: [[tn, fn], [fp, tp]]),
)
task.acts_like(
    "positive-first",
    "The true positives are at the top left. Many textbooks use that layout, but here, as in "
    "scikit-learn, the negative class comes first in both the rows and the columns.",
    of_counts(lambda tn, fp, fn, tp: [[tp, fn], [fp, tn]]),
    of_counts(lambda tn, fp, fn, tp: [[tp, fp], [fn, tn]]),
)
task.acts_like(
    "misplaced-counts",
    "The four counts are right, but not in their cells. A row is a true class and a column a "
    "predicted one, negative first, so the correct predictions lie on the diagonal.",
    *(
        of_counts(lambda *cells, order=order: np.take(cells, order).reshape(2, 2))
        for order in permutations(range(4))
    ),
)
task.acts_like(
    "flat-counts",
    "The four counts are not laid out as a matrix. Return two rows, one for each true class.",
    lambda *case: counts(*case).ravel(),
)
task.acts_like(
    "fractions-for-counts",
    "The cells hold fractions. The matrix counts samples, so its cells add up to their number.",
    *(
        lambda *case, axis=axis: (
            cells / totals
            if (totals := (cells := counts(*case)).sum(axis, keepdims=True)).all()
            else None
        )
        for axis in (None, 0, 1)
    ),
)
task.acts_like(
    "counted-once",
    "No cell counts past 1. Each sample has to add to its cell, and += through an array of "
    "indices adds only once, however often an index is repeated.",
    lambda *case: counts(*case).clip(max=1),
)
task.acts_like(
    "counts-wrap",
    "Large counts wrap round. An 8-bit integer holds only 256 values: count in ordinary integers.",
    lambda *case: counts(*case).astype(np.uint8),
    lambda *case: counts(*case).astype(np.int8),
)
add_label_mistakes(task, label_arrays=2)
task.proven_by(
    "absent-class",
    "The matrix goes wrong when a class is absent. The labels that happen to occur must not "
    "decide its size or its order: there are always two classes, and 1 is always the second.",
    fails_only_when(
        lambda y_true, y_pred: len(set(y_true)) == 1 or len(set(y_pred)) == 1,
        lambda y_true, y_pred: len(y_true) > 1,
    ),
)
task.proven_by(
    "empty-cell",
    "The matrix goes wrong when one of the four outcomes never occurs. Counting only what turns "
    "up, as np.bincount and np.unique do, leaves that cell out. It has to hold 0.",
    fails_only_when(
        lambda *case: not counts(*case).all(),
        lambda y_true, y_pred: len(set(y_true)) == len(set(y_pred)) == 2,
    ),
)


def ratios(tn: int, fp: int, fn: int, tp: int) -> list[float]:
    return [tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)] if tp else [0.0] * 3


def of_ratios(formula: Callable[[float, float, float], Any]) -> Callable[[Array, Array], Any]:
    """A wrong model that says nothing of the cases with a zero denominator."""
    return of_counts(lambda *cells: formula(*ratios(*cells)) if cells[3] else None)


right_ratios = of_counts(ratios)


def judge_ratios(run: Run) -> None:
    found = parts(run.value, *RATIOS)
    for name, value, right in zip(
        ("Precision", "Recall", "F1"), found, run.of(right_ratios), strict=True
    ):
        if not (type(value) is float and abs(value - right) < 1e-9):
            expect(value, right, name)


def shortfalls(run: Run) -> Array:
    return np.asarray(run.of(right_ratios) - numbers(run.value, (3,)))


def only_wrong(ratio: int) -> Callable[[list[Run]], list[Run]]:
    """Of precision (0) and recall (1), this one is far off on a plain case, and the other right."""

    def evidence(runs: list[Run]) -> list[Run]:
        plain = [run for run in runs if run.check.cases is TYPICAL]
        gaps = abs(np.array([shortfalls(run) for run in plain]))
        # Most cases, so that one coding of the labels cannot be the cause.
        off = (gaps[:, ratio] > 0.01).mean() > 0.5 and gaps[:, 1 - ratio].max() <= TOLERANCE
        return [run for run in plain if run.failed and off]

    return evidence


def only_f1_is_far_off(runs: list[Run]) -> list[Run]:
    """An F1 that is only just wrong may have been rounded."""
    failing = [run for run in runs if run.failed]
    worst = abs(np.array([shortfalls(run) for run in failing])).max(axis=0)
    return failing if worst[:2].max() <= TOLERANCE and worst[2] > 0.01 else []


task = exercise.task(
    "precision_recall_f1",
    3,
    judge_ratios,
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
    Lesson(on_splice, lambda found: dict(zip(RATIOS, map(float, found[0]), strict=True))),
)
task.acts_like(
    "precision-recall-swapped",
    "Precision and recall have changed places. Precision is a share of the samples predicted "
    "positive, and recall a share of those that truly are.",
    of_ratios(lambda p, r, f1: [r, p, f1]),
)
task.acts_like(
    "ratios-out-of-order",
    "The three numbers are right, but in another order. Return precision, recall, then F1.",
    *(
        of_ratios(lambda *three, order=order: np.take(three, order))
        for order in list(permutations(range(3)))[1:]
    ),
)
task.acts_like(
    "f1-not-harmonic",
    "F1 is the wrong kind of mean. An arithmetic or geometric mean lets a high recall make up "
    "for a low precision. The harmonic mean stays close to the smaller of the two.",
    of_ratios(lambda p, r, f1: [p, r, (p + r) / 2]),
    of_ratios(lambda p, r, f1: [p, r, (p * r) ** 0.5]),
)
task.acts_like(
    "half-f1",
    "F1 is half of what it should be. Like any mean, it has to equal precision and recall when "
    "those two are equal.",
    of_ratios(lambda p, r, f1: [p, r, f1 / 2]),
)
task.acts_like(
    "percentages",
    "The results are percentages. Return fractions, between 0 and 1.",
    of_ratios(lambda *three: np.multiply(three, 100)),
)
task.acts_like(
    "wrong-positive-class",
    "These are the ratios of the negative class. The class of interest is the label 1, which is "
    "the second row and column of the confusion matrix.",
    of_counts(lambda *cells: ratios(*cells[::-1]) if all(cells) else None),
    of_counts(lambda tn, fp, fn, tp: ratios(tp, fp, fn, tn) if tn * fp * fn * tp else None),
)
task.acts_like(
    "true-negatives-as-hits",
    "Every correct prediction is counted as a true positive. A negative that is predicted negative "
    "is right too, but it has no part in precision or recall.",
    of_counts(lambda tn, fp, fn, tp: ratios(0, fp, fn, tp + tn) if tp else None),
)
add_label_mistakes(task, label_arrays=2)
task.proven_by(
    "zero-denominator",
    "A zero denominator does not give 0. There may be no predicted positives, or no real ones, "
    "or precision and recall may both be 0. Each of the three divisions needs its guard.",
    fails_only_when(of_counts(lambda tn, fp, fn, tp: tp == 0)),
)
task.always_shows(
    "padded-denominator",
    "The ratios come out slightly too low. A small number added to a denominator avoids dividing "
    "by zero, but bends every other result. Test for zero instead.",
    lambda run: all(-1e-9 < gap < 0.02 for gap in shortfalls(run)),
)
task.proven_by(
    "f1-formula",
    "Precision and recall are right, but F1 is not their harmonic mean. Work one case by hand "
    "from the docstring, and mind the brackets.",
    only_f1_is_far_off,
)
task.proven_by(
    "precision-formula",
    "Recall is right, but precision is not. Precision looks only at the samples that are predicted "
    "positive, and asks what share of them truly are.",
    only_wrong(0),
)
task.proven_by(
    "recall-formula",
    "Precision is right, but recall is not. Recall looks only at the samples that truly are "
    "positive, and asks what share of them were found.",
    only_wrong(1),
)
