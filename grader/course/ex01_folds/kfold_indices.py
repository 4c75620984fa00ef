"""Folds: dealing rows into k validation sets, blindly and then class by class."""

from typing import Any

import numpy as np

from grader.course.fits import splice_of
from grader.course.judges.fold_mistakes import name_fold_mistakes, name_label_mistakes
from grader.course.judges.folds import (
    judge_folds,
    judge_mixing,
    judge_seeding,
    possible_pairs,
    shares,
)
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson
from grader.engine.draw import Draw
from grader.engine.show import show
from grader.engine.task import Exercise

exercise = Exercise("ex01_folds", "Folds", FROM_SCRATCH)
DEAL = "grader.course.drivers.folds:deal"
DEAL_AGAIN = "grader.course.drivers.folds:deal_again"
DEAL_MANY = "grader.course.drivers.folds:deal_many"
SPLICE = "the 1000 training rows of splice, k=5, seed=0"
CODINGS: list[list[Any]] = [
    [0, 1, 2, 3],
    [1, -1, 0, -2],
    [7, 3, 100, 20],
    ["spam", "ham", "span", "h"],
    [0.5, 0.25, -1.5, 2.0],
]

# False alarms. In the mixing cases a fair shuffle puts two given rows in one fold with a chance of
# at least 1/6 (two of a class of 4, in 3 folds), however it spreads the leftovers. A task's cases
# have under 70 pairs, so one stays apart with a chance below 70·(5/6)^120 < 3e-8. The seeding
# cases have over 1e11 ways to fold, so two seeds agree with a chance below 1e-11.
SEEDS = 120


def mixing(k: int, **rows: Any) -> Case:
    ((name, value),) = rows.items()
    label = f"{name}={show(value)}, k={k}, seeds 0 to {SEEDS - 1}"
    return Case(label, **rows, k=k, seeds=SEEDS, pairs=len(possible_pairs(value, k)))


def draw_rows(draw: Draw) -> Case:
    k = draw.integer(2, 6)
    return Case(n=k + draw.integer(0, 30), k=k, seed=draw.integer(0, 99))


def draw_labels(draw: Draw) -> Case:
    k, labels = draw.integer(2, 4), draw.choice(CODINGS)[: draw.choice([2, 3, 4, 1])]
    y = np.repeat(labels, [k + draw.integer(0, 6) for _ in labels])
    seed = draw.integer(0, 99)
    return Case(y=np.random.default_rng([seed, 1]).permutation(y), k=k, seed=seed)


def labelled(y: Any, k: int) -> Case:
    return Case(y=np.array(y), k=k, seed=0)


task = exercise.task(
    "kfold_indices",
    5,
    judge_folds,
    driver=DEAL,
    own_randomness=True,
    essence=shares,
    hints=(
        "Think of a pack of cards: shuffle it once, then share it out between k players.",
        "Have rng put the row numbers in a random order, and cut that order into k parts. When k "
        "does not divide n, n % k of the parts are one row longer.",
        "rng.permutation gives the order, and np.array_split cuts it evenly. Each part is a "
        "validation set once, and the other parts, joined, are its training set.",
    ),
)
task.check(
    "folds of a few rows",
    Examples(
        *(Case(n=n, k=k, seed=0) for n, k in [(5, 3), (6, 3), (2, 2), (4, 4), (7, 2), (10, 4)]),
        # In floats, 11·(15 / 11) falls short of 15, and ten steps of 1.2 fall short of 12.
        *(Case(n=n, k=k, seed=1) for n, k in [(15, 11), (12, 10)]),
    ),
)
task.check("folds for any n and k", Drawn(draw_rows, 8))
task.check(
    "the seed decides the folds", Examples(Case(n=26, k=4, seed=0)), judge_seeding, DEAL_AGAIN
)
task.check(
    "any two rows can share a fold",
    Examples(mixing(2, n=4), mixing(3, n=8)),
    judge_mixing,
    DEAL_MANY,
)
task.check(
    "five folds of splice",
    Lesson(lambda variant: [Case(SPLICE, n=len(splice_of(variant).y_train), k=5, seed=0)]),
)
name_fold_mistakes(task, "n")

task = exercise.task(
    "stratified_kfold_indices",
    5,
    judge_folds,
    driver=DEAL,
    own_randomness=True,
    essence=shares,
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
    ),
)
task.check("folds for any labels", Drawn(draw_labels, 8))
task.check(
    "the seed decides the folds",
    Examples(labelled([0, 1, 1] * 10, 4)),
    judge_seeding,
    DEAL_AGAIN,
)
task.check(
    "any two rows can share a fold",
    Examples(
        mixing(2, y=np.array([0, 1, 0, 1])),
        mixing(3, y=np.array([0, 1, 1, 0, 1, 0, 0, 1, 1])),
    ),
    judge_mixing,
    DEAL_MANY,
)
task.check(
    "five stratified folds of splice",
    Lesson(lambda variant: [Case(SPLICE, y=np.array(splice_of(variant).y_train), k=5, seed=0)]),
)
name_fold_mistakes(task, "the size of a class")
name_label_mistakes(task)
