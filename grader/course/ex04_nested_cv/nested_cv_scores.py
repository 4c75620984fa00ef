"""nested_cv_scores: the search is part of training, and never sees the outer fold."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Splits, Splitter, deal
from grader.course.ex04_nested_cv.judges import folds, judge, judge_leaks
from grader.course.ex04_nested_cv.mistakes import add_mistakes
from grader.course.shared import edges, stand_ins
from grader.course.shared.large import VERY_MANY
from grader.course.shared.stand_ins import DOZEN, lesson_grid, synthetic
from grader.scheme import Array, Case, CaseOptions, Draw, Drawn, Examples, RealData, Task, show


def nesting(dataset: Dataset, Cs: Any, gammas: Any, k: int, style: str) -> Case:
    count = "one split" if style == "single" else f"{k} folds"
    words = f"{len(dataset.y)} rows, {count}, Cs={show(Cs)}, gammas={show(gammas)}"
    grid = {"Cs": np.array(Cs), "gammas": np.array(gammas)}
    return Case(words, dataset=dataset, **grid, splits=Splitter(k, style))


def draw_nesting(draw: Draw) -> Case:
    dataset, k = stand_ins.draw_synthetic(draw, draw.integer(14, 50)), draw.integer(2, 3)
    return nesting(dataset, *stand_ins.draw_grid(draw), k, draw.choice(stand_ins.STYLES))


def on_splice(options: CaseOptions) -> Iterator[Case]:
    dataset, split = stand_ins.splice_dataset(options), Splitter(5)
    for labels in [dataset.y, *(dataset.y[train] for train, _ in data.lesson_folds(dataset.y))]:
        split.known[split.key(labels)] = data.lesson_folds(labels)
    if not options.full:
        outer = split(dataset.y)  # some solutions refit every cell, and not only the winner
        inner = [(rows[a], rows[b]) for rows, _ in outer for a, b in split(dataset.y[rows])]
        # All in one go, which keeps both threads busy.
        stand_ins.grid_scores(dataset, **lesson_grid(options), splits=outer + inner)
    words = "the lesson's nested search on splice"
    yield stand_ins.prepared(
        Case(words, dataset=dataset, **lesson_grid(options), splits=split), folds
    )


def splitting(words: str, dataset: Dataset, Cs: list[float], labels: Array, splits: Splits) -> Case:
    """A case whose `split` gives these splits for these labels, and one for any others."""
    split = Splitter(2, "single", {Splitter.key(labels): splits})
    grid = {"Cs": np.array(Cs), "gammas": np.array([0.1])}
    return Case(f"{len(dataset.y)} rows, {words}", dataset=dataset, **grid, splits=split)


def with_outer_splits(n: int) -> Case:
    dataset = synthetic(24)
    return splitting(f"{n} outer splits", dataset, [1.0], dataset.y, stand_ins.many_splits(24, n))


def all_or_nothing() -> Case:
    """Each inner search validates on a single row, so every inner score is 0 or 1."""
    dataset, Cs = synthetic(40), np.array([1.0, 2.0])
    split = Splitter(40, "single", {Splitter.key(dataset.y): stand_ins.many_splits(40, DOZEN)})
    words = f"40 rows, {DOZEN} outer splits, and inner splits that validate on one row"
    return Case(words, dataset=dataset, Cs=Cs, gammas=np.array([0.1]), splits=split)


def with_inner_splits(n: int) -> Case:
    dataset, Cs = synthetic(40, salt=1), [1.0, 2.0]
    ((train, _),) = deal(40, 2, "single")
    splits = stand_ins.decided_late(dataset, train, [stand_ins.params(C, 0.1) for C in Cs], n)
    return splitting(f"{n} inner splits", dataset, Cs, dataset.y[train], splits)


def close_contests() -> list[Case]:
    dataset, Cs = synthetic(2 * edges.ROWS), [1.0, 2.0]
    ((train, _),) = deal(len(dataset.y), 2, "single")
    contests = edges.contests(dataset, train, *(stand_ins.params(C, 0.1) for C in Cs))
    return [
        splitting(f"inner splits with {words}", dataset, Cs, dataset.y[train], splits)
        for words, splits in contests
    ]


def rare_edges() -> list[Case]:
    """These run last, since they would hide the cause of a plainer mistake."""
    return [
        *close_contests(),
        all_or_nothing(),
        nesting(synthetic(60, repeats=True), [1.0, 2.0], [0.1], 2, "shuffled"),
        nesting(synthetic(90), [1 / 3], [1e13 / 3], 2, "tidy"),
        nesting(synthetic(90), [1e-13 / 3], [1 / 3], 2, "tidy"),
        nesting(synthetic(4), [1.0, 2.0], [0.1], 2, "tidy"),
        nesting(synthetic(7), [1.0, 2.0], [0.1], 7, "single"),
    ]


def past_round_limits() -> list[Case]:
    """The cases with more splits, rows, columns or other items than any round limit."""
    many, very_many = np.arange(1.0, 111), np.arange(1.0, VERY_MANY + 1)
    return [
        nesting(stand_ins.wide(26), [1.0], [0.1], 2, "single"),
        with_outer_splits(VERY_MANY),
        with_inner_splits(VERY_MANY),
        # With these salts, the winner is among the last few values.
        nesting(synthetic(120, salt=30), many, [0.1], 2, "single"),
        nesting(synthetic(120, salt=34), [1.0], many, 2, "single"),
        nesting(synthetic(120, salt=94), very_many, [0.1], 2, "single"),
        nesting(synthetic(120, salt=98), [1.0], very_many, 2, "single"),
        nesting(stand_ins.large(), [1.0], [0.1], 2, "single"),
    ]


task = Task(
    "nested_cv_scores",
    10,
    judge,
    driver=f"{stand_ins.DRIVERS}:search",
    invariant=lambda run: [
        score
        for score, fold in zip(run.value, run.of(folds), strict=True)
        if len(fold.allowed) == 1
    ],
    hints=(
        "Think of 'search, then refit' as one way of training, and cross-validate that.",
        "For each outer fold, first cut out X[train] and y[train]. Everything but the final score "
        "happens within those, and the inner splits count positions in them.",
        "Give the cut-out rows and split(y[train]) to your grid_search, fit a new model with the "
        "winning pair on all of them, and score it on the outer validation rows.",
    ),
)
task.check(
    "one score for each outer fold",
    Examples(
        nesting(synthetic(12), [1.0], [0.1], 2, "tidy"),
        nesting(synthetic(30), [1.0], [0.1], 3, "sparse"),
        *(nesting(dataset, [1.0], [0.1], 2, "shuffled") for dataset in edges.odd_datasets(26)),
    ),
)
task.check(
    "the search never sees the outer fold",
    Examples(
        nesting(synthetic(8), [1.0, 10.0], [0.1], 2, "tidy"),
        nesting(synthetic(60, salt=1), [1.0, 10.0], [0.1, 0.5], 3, "shuffled"),
        nesting(synthetic(60, sway=0, final=43), [1.0, 2.0, 4.0], [0.1], 5, "tidy"),
    ),
    judge_leaks,
)
task.check(
    "each fold refits its own winner",
    Examples(
        nesting(synthetic(70, [-1, 1], 2), [8, 2, 4], [0.5, 0.25], 3, "sparse"),
        # With these salts, no two ways to sum up the inner folds give the same scores.
        *(
            nesting(synthetic(45, salt=salt), [1.0, 5.0], [0.1, 0.7], 3, "sparse")
            for salt in (45, 3)
        ),
        # With this one, choosing C and gamma one after the other changes a score.
        nesting(synthetic(60, salt=60), [1.0, 5.0], [0.1, 0.7], 2, "shuffled"),
        nesting(synthetic(24, ["a", "b", "c"], 3), [0.5, 3.0], [2.0], 2, "shuffled"),
        nesting(synthetic(24, skill=0, final=12), [1.0, 2.0], [0.1], 2, "tidy"),
        nesting(synthetic(1200, sway=0.02, final=600), [1.0, 2.0], [0.1, 0.3], 2, "tidy"),
        nesting(synthetic(40), [3, 1], [2, 5], 2, "tidy"),
        nesting(synthetic(90), edges.ODD_CS, edges.ODD_GAMMAS, 2, "tidy"),
        nesting(synthetic(90), edges.ODD_GAMMAS, edges.ODD_CS, 2, "tidy"),
        *(nesting(synthetic(12, skill=skill), [1.0], [0.1], 2, "tidy") for skill in (0, 1)),
    ),
)
task.check("the scores for any grid and folds", Drawn(draw_nesting, 3))
task.check(
    "the lesson's nested estimate",
    RealData(
        lambda options: [*on_splice(options), *rare_edges(), *past_round_limits()],
        lambda scores: {"nested_mean": float(np.mean(scores[0]))},
    ),
)
add_mistakes(task)
