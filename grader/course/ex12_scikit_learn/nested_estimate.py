"""nested_estimate: cross-validate a whole GridSearchCV."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import edges, stand_ins
from grader.course.shared.stand_ins import Log, rows_of, synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    RealData,
    Run,
    Task,
    Wrong,
    expect,
    wrong_choices,
)

BALANCED = "balanced_accuracy"


class Search:
    """What the driver's GridSearchCV finds when it is fitted on `rows`."""

    def __init__(self, dataset: Dataset, Cs: list[float], scoring: str | None, rows: Array) -> None:
        self.dataset, self.scoring, self.rows = dataset, scoring, rows
        halves = np.array_split(rows, 2)
        self.means = [
            np.mean([self.measure(C, a, b, scoring) for a, b in (halves[::-1], halves)]) for C in Cs
        ]
        self.C = Cs[int(np.argmax(self.means))]

    def measure(self, C: float, fitted: Array, asked: Array, scoring: str | None = None) -> float:
        codes = self.dataset.codes[asked]
        right = self.dataset.predict(Params(C), fitted, asked) == codes
        if scoring == BALANCED:
            return float(np.mean([right[codes == code].mean() for code in np.unique(codes)]))
        if scoring == "recall":
            return float(right[self.dataset.y[asked] == 1].mean())
        return float(right.mean())

    def accuracy(self, train: Array, validation: Array) -> float:
        return self.measure(self.C, train, validation)


def estimates(
    dataset: Dataset,
    Cs: list[float],
    scoring: str | None,
    splits: Splits,
    *,
    folds: Callable[[Splits, Array], Splits] = lambda splits, every: splits,
    searched: Callable[[Array, Array, Array], Array] = lambda train, first, every: train,
    grid: Callable[[list[float]], list[float]] = lambda Cs: Cs,
    score: Callable[[Search, Array, Array], float] = Search.accuracy,
    finish: Callable[[Array], Any] = lambda scores: scores,
) -> Any:
    """The accuracy on each split of a search of its training rows."""
    scores = []
    for train, validation in folds(splits, dataset.rows):
        rows = searched(train, splits[0][0], dataset.rows)
        scores.append(score(Search(dataset, grid(Cs), scoring, rows), train, validation))
    return finish(np.array(scores))


def judge_estimates(run: Run) -> None:
    stand_ins.require_own_rows(run)
    try:
        expect(run.value, run.of(estimates), "The array of scores")
    except Wrong as complaint:
        (train, validation), every = run["splits"][0], rows_of(run["dataset"].rows)
        if complaint.flaw == "value" and every in Log(run).fits:
            message = f"{complaint}\nA model was fitted on all the rows, validation rows included."
            raise stand_ins.leak(run, message, every, train, validation) from None
        raise


def nesting(dataset: Dataset, splits: Splits, scoring: str | None = None, Cs: int = 3) -> Case:
    label = stand_ins.in_words(len(dataset.y), splits)
    label += f", a search that ranks by {(scoring or 'accuracy').replace('_', ' ')}"
    return Case(
        label, dataset=dataset, Cs=[4.0, 0.5, 1.0, 9.0][:Cs], scoring=scoring, splits=splits
    )


def draw_nesting(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    dataset, splits = stand_ins.draw_synthetic(draw, n), stand_ins.draw_splits(draw, n)
    return nesting(dataset, splits[:3], draw.choice([None, BALANCED]), 2)


task = Task(
    "nested_estimate",
    3,
    judge_estimates,
    definition=estimates,
    driver="grader.course.drivers.searches:nest",
    hints=(
        "A GridSearchCV has fit and predict. How would you estimate the accuracy of any model?",
        "Do not fit the search first. cross_val_score fits a copy of whatever it is given on each "
        "split's training rows.",
        "Give cross_val_score the search, X, y and outer as its cv. Name the scoring too, or it "
        "uses the search's own.",
    ),
)
task.check(
    "the search sees each split's training rows alone",
    Examples(
        nesting(synthetic(24), deal(24, 2, "tidy")),
        nesting(synthetic(45, ["a", "b", "c"], dtype=int), deal(45, 3, "shuffled"), Cs=4),
        nesting(synthetic(40, [-1, 1]), deal(40, 3, "sparse")),
        nesting(synthetic(20, features=(1e15 / 7, -3e-14, -1e15 / 3)), deal(20, 2, "tidy"), Cs=1),
        # The fewest rows that the search can split, and scores of 0 and of 1.
        nesting(synthetic(5), [(np.array([1, 0]), np.array([row])) for row in (2, 3, 4)], Cs=2),
    ),
)
task.check(
    "accuracy, whatever the search ranks by",
    Examples(
        nesting(synthetic(33, salt=2), deal(33, 3, "shuffled"), BALANCED, 4),
        nesting(synthetic(30, [2, 5, 7], 6), deal(30, 3, "shuffled"), BALANCED, 4),
    ),
)
task.check("the scores for any splitter", Drawn(draw_nesting, 3))
task.check(
    "many rows or splits",
    RealData(
        lambda options: [
            nesting(*edges.repeated_rows(), Cs=1),
            # Recall is about the label 1, which a recoding would give to the other class.
            nesting(synthetic(48, [1, 2]), deal(48, 3, "tidy"), "recall", 4),
            nesting(synthetic(24), stand_ins.many_splits(24, 3), Cs=1),  # validations overlap
            *(nesting(rows, deal(24, 2, "single"), Cs=1) for rows in edges.odd_datasets(24)),
            nesting(synthetic(1100), deal(1100, 2, "shuffled")[:1], Cs=2),
            nesting(synthetic(24), deal(24, 4, "shuffled") * 26, Cs=1),
        ]
    ),
)

task.once_shows(
    "scaled-outside",
    "The rows are transformed before the search gets them.",
    "Statistics taken outside the model can carry held-out rows into a fit. Pass the rows as they "
    "are.",
    lambda run: run.seen.get("altered"),
    keeps=MISSED_IDEA,
    caps=True,
)
wrong = wrong_choices(task, estimates)
wrong(
    "tuned-on-all-rows",
    "The winner is chosen once, for all the splits.",
    "An outer fold has then helped to choose the model that it tests. Cross-validate the search "
    "itself, not its best_estimator_.",
    MISSED_IDEA,
    caps=True,
    searched=[lambda train, first, every: every, lambda train, first, every: first],
)
wrong(
    "inner-score-returned",
    "The search's own best score is returned.",
    "That is the highest of several tries, so it flatters. Score the winner on the outer fold.",
    MISSED_IDEA,
    caps=True,
    score=[lambda search, train, validation: max(search.means)],
)
wrong(
    "search-score-not-accuracy",
    "The result is the measure that the search ranks by.",
    "A search's score method uses its own scoring, and so does cross_val_score unless you name "
    "another. Ask for accuracy.",
    CONVENTION,
    score=[lambda s, train, validation: s.measure(s.C, train, validation, s.scoring)],
)
wrong(
    "fitted-on-validation-rows",
    "The winner is scored on rows that it was fitted on.",
    "That measures memory. Fit the search on each split's training rows alone, and let it predict "
    "the others.",
    MISSED_IDEA,
    caps=True,
    folds=[
        lambda splits, every: [(every, validation) for _, validation in splits],
        lambda splits, every: [(train, train) for train, _ in splits],
    ],
)
wrong(
    "no-search",
    "The search's bare model is cross-validated.",
    "search.estimator has its default settings, and nothing is tuned. Use the search itself.",
    MISSED_IDEA,
    caps=True,
    grid=[lambda Cs: [1.0]],
)
wrong(
    "train-assumed-complement",
    "The search is not run on the split's train as it is given.",
    "A split may leave rows out of both its parts, and the order of train decides the inner folds.",
    SLIP,
    folds=[
        lambda splits, every: [(np.setdiff1d(every, out), out) for _, out in splits],
        lambda splits, every: [(np.sort(train), out) for train, out in splits],
    ],
)
wrong(
    "mean-only",
    "The mean is returned in place of the splits' scores.",
    "The caller needs them one by one, to see their spread.",
    CONVENTION,
    finish=[np.mean, lambda s: [s.mean()], lambda s: [s.mean(), s.std()]],
)


def ignores_outer(run: Run) -> bool:
    """Whether the run fails, and fits models, but never on the train of a split."""
    fits = Log(run).fits
    return run.failed and bool(fits) and all(rows_of(t) not in fits for t, _ in run["splits"])


task.proven_by(
    "search-of-all-rows-returned",
    "The scores come from one search of all the rows.",
    "Its folds chose the winner, so they cannot also test it. Each split of outer needs a search "
    "of its own.",
    lambda runs: (
        all(max(map(len, Log(run).fits)) == len(run["dataset"].y) for run in runs[:3])
        and [run for run in runs if run.failed and not run.error]
    ),
    explains=lambda run: True,
    keeps=MISSED_IDEA,
    caps=True,
)
task.proven_by(
    "outer-ignored",
    "The outer folds are not those of outer.",
    "Pass it on as cv, or loop over outer.split(X, y).",
    lambda runs: all(map(ignores_outer, runs[:3])) and runs[:3],
    explains=lambda run: True,
    keeps=CONVENTION,
)
task.always_shows(
    "split-without-labels",
    "The splitter is not given the labels.",
    "A stratified one needs them: outer.split(X, y).",
    lambda run: run.raised("split() missing 1 required positional argument"),
    keeps=SLIP,
)
task.always_shows(
    "never-fitted",
    "The search is used before it is fitted.",
    "It has no winner until it has been run, and fitting a clone teaches the original nothing.",
    lambda run: run.flaw == "NotFittedError" or run.raised("has no attribute 'best_"),
    keeps=MISSED_IDEA,
)
