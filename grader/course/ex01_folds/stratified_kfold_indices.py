"""stratified_kfold_indices: k folds that each mirror the mix of the classes."""

from typing import Any

import numpy as np

from grader.course.ex01_folds.classes import add_class_mistakes
from grader.course.ex01_folds.common import DEAL, DEAL_AGAIN, DEAL_MANY, SPLICE, mixing
from grader.course.ex01_folds.judges import judge_folds, judge_mixing, judge_seeding, shares
from grader.course.ex01_folds.mistakes import add_fold_mistakes
from grader.course.ex01_folds.shuffles import add_shuffle_mistakes
from grader.course.shared.fits import splice_of
from grader.course.shared.large import VERY_MANY
from grader.scheme import Case, CaseOptions, Draw, Drawn, Examples, RealData, Task

CODINGS: list[list[Any]] = [
    [0, 1, 2, 3],
    [1, -1, 0, -2],
    [7, 3, 100, 20],
    ["spam", "ham", "span", "h"],
    [0.5, 0.25, -1.5, 2.0],
]


def draw_labels(draw: Draw) -> Case:
    k, labels = draw.integer(2, 4), draw.choice(CODINGS)[: draw.choice([2, 3, 4, 1])]
    y = np.repeat(labels, [k + draw.integer(0, 6) for _ in labels])
    seed = draw.integer(0, 99)
    return Case(y=np.random.default_rng([seed, 1]).permutation(y), k=k, seed=seed)


def labelled(y: Any, k: int) -> Case:
    return Case(y=np.array(y), k=k, seed=0)


def rare_edges() -> list[Case]:
    """Cases with labels that a cast or a tolerance would merge or refuse."""
    return [
        labelled([2**60, 2**60 + 1, -1, 255] * 10, 10),
        labelled([0.0, 1e-20, -1e-20, 1.0, 1 + 1e-12, 1e20, 2e20] * 10, 10),
        labelled(np.array(["b", "a", "a"] * 3, object), 3),  # as a column of pandas gives them
    ]


def past_round_limits() -> list[Case]:
    """The cases with very many folds, and very many classes."""
    return [
        labelled([4] * 260, 260),
        labelled([*range(VERY_MANY)] * 2, 2),
    ]


def on_splice(options: CaseOptions) -> list[Case]:
    splice = Case(SPLICE, y=np.array(splice_of(options).y_train), k=5, seed=0)
    return [splice, *rare_edges(), *past_round_limits()]


task = Task(
    "stratified_kfold_indices",
    5,
    judge_folds,
    driver=DEAL,
    own_randomness=True,
    invariant=shares,
    hints=(
        "If every class is shared out fairly on its own, every fold gets the mix of the whole.",
        "For each label that occurs in y, find the numbers of its rows, shuffle them with rng, "
        "and share them out between the k folds.",
        "np.unique lists the labels, and np.flatnonzero finds the rows of one. Cut each shuffled "
        "class into k even parts: fold i joins part i of every class, and the other rows train.",
    ),
)
task.check(
    "folds of a few labels",
    Examples(
        labelled([0, 1, 0, 0, 1, 0], 2),
        labelled([1, 0, 0, 1, 0, 0, 1, 0], 3),
        labelled([1, -1, -1, 1, 1, -1, 1], 3),
        labelled([2, 0, 1, 1, 0, 2, 1], 2),
        labelled(["spam", "ham", "ham", "spam", "ham"], 2),
        labelled([7, 3, 3, 7, 3], 2),
        labelled([0.5, 0.25, 0.75, 0.5, 0.75, 0.25] * 2, 4),
        labelled([0] * 10 + [1] * 5, 4),
        labelled([0, 1] * 6, 6),
        labelled([0] * 10 + [1] * 5 + [2] * 5, 5),
        labelled([4, 4, 4], 2),
        labelled([*range(12), *range(12)], 2),
        labelled([1, -1, -1] * 8, 4),
        labelled([0, 0, 1, 0] * 348, 5),
        labelled([4, 4], 2),
        labelled([True, False, False] * 5, 5),
        labelled([0] * 15 + [1] * 12 + [2] * 61, 11),
        labelled([0] * 12 + [1] * 10 + [2] * 61, 10),
        labelled([0] * 98 + [1] * 2, 2),
        labelled([0] * 600 + [1, 2] * 5, 5),
        labelled(["a", "A", "a ", "", "1", "01", "a" * 40, "a" * 41] * 10, 10),
        labelled(["b", "a", "a"] * 3, 3),
        labelled([*range(4)] * 3, 3),
    ),
)
task.check("folds for any labels", Drawn(draw_labels, 8))
task.check(
    "the seed decides the folds",
    Examples(labelled([0, 1, 1] * 10, 4), labelled([1] * 60 + [0] * 1103, 2)),
    judge_seeding,
    DEAL_AGAIN,
)
task.check(
    "any two rows can share a fold",
    Examples(
        mixing(2, y=np.array([0, 1, 0, 1])),
        mixing(3, y=np.array([0, 1, 1, 0, 1, 0, 0, 1, 1])),
        mixing(2, y=np.array([0, 0, 0])),
    ),
    judge_mixing,
    DEAL_MANY,
)
task.check(
    "five stratified folds of splice",
    RealData(on_splice),
)
add_fold_mistakes(task, "the size of a class")
add_shuffle_mistakes(task)
add_class_mistakes(task)
