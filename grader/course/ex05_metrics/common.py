"""The cases and counts that both metrics tasks use."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.shared.binary import CODINGS, FLOAT_CODINGS, coded, draw_coding
from grader.course.shared.fits import best_rbf_scores
from grader.scheme import Array, Case, CaseOptions, Draw, Examples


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


def on_splice(options: CaseOptions) -> list[Case]:
    y, scores = best_rbf_scores(options)
    label = f"the best RBF model's predictions for the {len(y)} test sequences"
    return [Case(label, y_true=y, y_pred=np.where(scores > 0, 1, -1))]


def counts(y_true: Array, y_pred: Array) -> Array:
    return np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4).reshape(2, 2)


def of_counts(formula: Callable[..., Any]) -> Callable[[Array, Array], Any]:
    """`formula` takes TN, FP, FN and TP, as Python numbers, so that dividing by zero raises."""
    return lambda y_true, y_pred: formula(*counts(y_true, y_pred).ravel().tolist())
