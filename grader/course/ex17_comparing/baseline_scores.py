"""baseline_scores: the accuracy of always predicting the commonest training label."""

from typing import Any

import numpy as np

from grader.course.drivers.datasets import Splits
from grader.scheme import (
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Task,
    equals,
    wrong_choices,
)


def shares(y: Array, splits: Splits, *, counted: str = "train", tie: str = "first") -> list[float]:
    scores = []
    for train, validation in splits:
        seen = {"train": y[train], "validation": y[validation], "all": y}[counted].tolist()
        order = dict.fromkeys(seen) if tie == "met" else sorted({*seen}, reverse=tie == "last")
        scores.append(float(np.mean(y[validation] == max(order, key=seen.count))))
    return scores


def labelled(y: Any, *splits: tuple[Any, Any]) -> Case:
    return Case(y=np.array(y), splits=[(np.array(a), np.array(b)) for a, b in splits])


def draw_labels(draw: Draw) -> Case:
    codings: list[list[Any]] = [[0, 1], [1, -1], [7, 2, 10], ["no", "yes", "?"]]
    n, names = draw.integer(2, 9), draw.choice(codings)
    splits = []
    for _ in range(draw.integer(1, 3)):
        rows, cut = np.roll(np.arange(n), draw.integer(0, n - 1)), draw.integer(1, n - 1)
        splits.append((rows[:cut], rows[cut : draw.integer(cut + 1, n)]))
    return labelled(draw.array((n,), names), *splits)


task = Task(
    "baseline_scores",
    2,
    equals(shares, "The array of scores"),
    hints=(
        "Even this model is fitted: it learns one label from each split's training rows.",
        "np.unique with return_counts=True gives the labels in sorted order, and their counts.",
        "For each split, take the label with the highest count in y[train]. Its score is the share "
        "of y[validation] that equals it.",
    ),
)
MANY = np.arange(1100)
task.check(
    "a few splits, with ties and any labels",
    Examples(
        labelled([1, 1, 0, 0, 0, 0, 1], ([0, 1, 2], [3, 4, 5, 6]), ([3, 4, 5, 6], [0, 1, 2])),
        labelled([1, -1, 1, 1, -1], ([0, 1], [2, 3, 4])),
        labelled(["b", "c", "a", "c", "a", "b"], ([0, 1, 3], [2, 4, 5]), ([1, 2], [0, 4])),
        labelled([2**62 + 1, 2**62, 2**62 + 1, 2**62], ([0, 1, 2], [3])),
        labelled([0, 0], ([0], [1])),
        # Ties between labels that sort otherwise as text, by size, as numbers or without case.
        *(
            labelled([second, first, first], ([0, 1], [2]))
            for first, second in [(9, 10), (-2, -1), ("10", "9"), ("B", "a"), ("", " ")]
        ),
        labelled(["a", "A", "a ", "ab", "ab", "a", "ab", "AB"], (range(5), [5, 6, 7])),
        labelled([*range(300), 299, 299], (range(301), [301])),
        labelled(MANY % 3 == 0, *(([row], MANY[row != MANY][:7]) for row in range(120))),
        labelled((MANY > 500) * 1, (MANY[:-7], np.r_[MANY[-7:]])),
        labelled((MANY > 548) * 1, (MANY[:-1], [1099]), ([1099], [*range(549), 1098])),
        labelled((MANY < 2) * 1, ([0], MANY[1:])),
    ),
)
task.check("any splits", Drawn(draw_labels))

wrong = wrong_choices(task, shares)
wrong(
    "label-from-held-out-rows",
    "The validation rows help to choose the label.",
    "A baseline keeps the same rule as any model: it learns from the training rows alone.",
    MISSED_IDEA,
    caps=True,
    counted=["all", "validation"],
)
wrong(
    "tie-broken-otherwise",
    "A tie does not go to the label that sorts first.",
    "Counter.most_common, for one, prefers the label that it met first.",
    SLIP,
    tie=["met", "last"],
)
