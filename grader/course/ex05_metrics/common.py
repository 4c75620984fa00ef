"""The cases and counts that both metrics tasks use."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.shared.binary import CODINGS, FLOAT_CODINGS, coded, draw_coding
from grader.course.shared.fits import best_rbf_scores
from grader.scheme import Array, Case, CaseOptions, Draw, Examples


def outcomes(words: str, coding: tuple[float, float]) -> Case:
    """A case with one sample for each word: "10" is a positive that is predicted negative."""
    y_true, y_pred = (coded([int(word[i]) for word in words.split()], coding) for i in (0, 1))
    return Case(y_true=y_true, y_pred=y_pred)


def tallied(tn: int, fp: int, fn: int, tp: int) -> Case:
    """A long prediction with these counts. The true positives come last."""
    cells = np.repeat([0, 1, 2, 3], [tn, fp, fn, tp])
    label = f"{tn} true negatives, {fp} false alarms, {fn} misses and {tp} true positives"
    return Case(label, y_true=cells // 2, y_pred=cells % 2)


# The first has four different counts, so that no two cells can be swapped unseen.
MIXED = ("11 01 00 10 01 11 00 11 01 11 00 00 00", "00 11 10 01 10", "10 11 01 00")
TYPICAL = Examples(
    *(outcomes(words, coding) for words in MIXED[::-1] for coding in CODINGS),
    *(outcomes(MIXED[1], coding) for coding in FLOAT_CODINGS),
)
LOPSIDED = ("00 00", "11 11 11", "10 00 10", "00 01", "11 10", "11 01 01", "10 01")
SINGLE = ("01", "10", "11", "00")
EXTREME = Examples(
    *(outcomes(words, coding) for words in LOPSIDED + SINGLE for coding in CODINGS),
    outcomes("11 00", CODINGS[1]),
    tallied(tn=0, fp=40, fn=30, tp=1),
    tallied(tn=16, fp=27, fn=4, tp=2),  # each share of the 49, times 49, falls short of its count
)


def draw_outcomes(draw: Draw) -> Case:
    words = draw.array((draw.integer(1, 16),), ["11", "00", "01", "10"])
    return outcomes(" ".join(words), draw_coding(draw))


def on_splice(options: CaseOptions) -> Case:
    y, scores = best_rbf_scores(options)
    label = f"the best RBF model's predictions for the {len(y)} test sequences"
    return Case(label, y_true=y, y_pred=np.where(scores > 0, 1, -1))


def counts(y_true: Array, y_pred: Array) -> Array:
    return np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4).reshape(2, 2)


def of_counts(formula: Callable[..., Any]) -> Callable[[Array, Array], Any]:
    """Turn a function of TN, FP, FN and TP into one of y_true and y_pred."""
    return lambda y_true, y_pred: formula(*counts(y_true, y_pred).ravel().tolist())
