"""nested_estimate: cross-validate a whole GridSearchCV."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import stand_ins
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
    add_size_limit,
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
    searched: Callable[[Array, Splits, Array], Array] = lambda train, splits, every: train,
    grid: Callable[[list[float]], list[float]] = lambda Cs: Cs,
    ranks_by: Callable[[str | None], str | None] = lambda scoring: scoring,
    score: Callable[[Search, Array, Array], float] = Search.accuracy,
    finish: Callable[[Array], Any] = lambda scores: scores,
) -> Any:
    scores, splits = [], folds(splits, dataset.rows)
    for train, validation in splits:
        rows = searched(train, splits, dataset.rows)
        scores.append(score(Search(dataset, grid(Cs), ranks_by(scoring), rows), train, validation))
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
)
wrong = wrong_choices(task, estimates)
wrong(
    "tuned-on-all-rows",
    "The winner is chosen once, on all the rows.",
    "Every outer fold has then helped to choose the model that it tests. Cross-validate the search "
    "itself, not its best_estimator_.",
    MISSED_IDEA,
    searched=[lambda train, splits, every: every],
)
wrong(
    "tuned-once",
    "One split's winner serves every split.",
    "It was chosen on rows that the other splits validate. Run the search again for each.",
    MISSED_IDEA,
    searched=[lambda train, splits, every: splits[0][0]],
)
wrong(
    "inner-score-returned",
    "The search's own best score is returned.",
    "That is the highest of several tries, so it flatters. Score the winner on the outer fold.",
    MISSED_IDEA,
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
    "scoring-replaced",
    "The search is made to rank by accuracy.",
    "That estimates another search than the one that was given. Only the outer score is accuracy.",
    CONVENTION,
    ranks_by=[lambda scoring: None],
)
wrong(
    "fitted-on-validation-rows",
    "The model that is scored was fitted on the validation rows.",
    "Fit the search on each split's training rows alone, and let it predict the others.",
    MISSED_IDEA,
    score=[
        lambda s, train, validation: s.accuracy(s.dataset.rows, validation),
        lambda s, train, validation: s.measure(s.C, s.dataset.rows, validation, s.scoring),
    ],
    folds=[
        lambda splits, every: [(every, validation) for _, validation in splits],
        lambda splits, every: [(validation, validation) for _, validation in splits],
    ],
)
wrong(
    "scored-on-training-rows",
    "The winner is scored on rows that it was fitted on.",
    "That measures memory. Only the outer validation rows say how it does on new data.",
    MISSED_IDEA,
    folds=[
        lambda splits, every: [(train, train) for train, _ in splits],
        lambda splits, every: [(train, every) for train, _ in splits],
    ],
)
wrong(
    "no-search",
    "The search's bare model is cross-validated.",
    "search.estimator has its default settings, and nothing is tuned. Use the search itself.",
    MISSED_IDEA,
    grid=[lambda Cs: [1.0]],
)
wrong(
    "train-validation-swapped",
    "Training and validation rows are swapped.",
    "A splitter yields (train, validation), in that order.",
    MISSED_IDEA,
    folds=[lambda splits, every: [split[::-1] for split in splits]],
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
wrong(
    "not-accuracy",
    "The score is another measure than accuracy.",
    "Accuracy is the fraction, from 0 to 1, of the validation rows that are predicted rightly.",
    CONVENTION,
    finish=[lambda scores: 1 - scores, lambda scores: 100 * scores],
)
wrong(
    "one-fold-only",
    "Only one split's score is kept.",
    "Look at what is inside your loop and what comes after it.",
    MISSED_IDEA,
    finish=[lambda s: s[:1], lambda s: s[-1:], lambda s: s[0], lambda s: s[-1]],
)


def outer_unused(runs: list[Run]) -> list[Run]:
    """Models are fitted, but never on the train of a split."""

    def ignores(run: Run) -> bool:
        fits = Log(run).fits
        return bool(fits) and all(rows_of(train) not in fits for train, _ in run["splits"])

    return runs[:3] if all(run.failed and ignores(run) for run in runs[:3]) else []


task.proven_by(
    "search-of-all-rows-returned",
    "The scores come from one search of all the rows.",
    "Its folds chose the winner, so they cannot also test it. Each split of outer needs a "
    "search of "
    "its own.",
    lambda runs: (
        all(max(map(len, Log(run).fits)) == len(run["dataset"].y) for run in runs[:3])
        and [run for run in runs if run.failed and not run.error]
    ),
    explains=lambda run: True,
    keeps=MISSED_IDEA,
)
task.proven_by(
    "outer-ignored",
    "The outer folds are not those of outer.",
    "Pass it on as cv, or loop over outer.split(X, y).",
    outer_unused,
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
add_size_limit(task)
