"""selected_cv_scores: choose the columns inside each fold."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course.drivers.datasets import Splits, Synthetic, deal
from grader.course.drivers.stamps import UNSELECTED, predictions, stamp
from grader.course.shared import edges, stand_ins
from grader.course.shared.stand_ins import synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Draw,
    Drawn,
    Examples,
    RealData,
    Run,
    Task,
    Wrong,
    expect,
    listing,
    require,
    wrong_choices,
)

DRIVERS = "grader.course.drivers.selectors"
Rows = Callable[["Fold"], Array | None]


class Fold:
    """The sets of rows that code in the loop over the splits could reach for."""

    def __init__(self, n: int, splits: Splits, number: int) -> None:
        self.train, self.validation = splits[number]
        self.every, self.first, self.last = np.arange(n), splits[0][0], splits[-1][0]
        self.others = np.setdiff1d(self.every, self.validation)


def scores(
    dataset: Synthetic,
    columns: int,
    splits: Splits,
    *,
    selector: Rows = lambda fold: fold.train,
    selector_again: Rows | None = None,
    model: Callable[[Fold], Array] = lambda fold: fold.train,
    asked: Callable[[Fold], Array] = lambda fold: fold.validation,
    fold: Callable[[Splits, int], Splits] = lambda splits, n: splits,
    finish: Callable[[Array], Any] = lambda scores: scores,
) -> Any:
    """Each split's accuracy. `selector_again` is a second fit, for the validation rows alone."""
    found, splits = [], fold(splits, len(dataset.y))
    for rows in (Fold(len(dataset.y), splits, number) for number in range(len(splits))):
        first, second = (
            UNSELECTED if chosen is None else stamp(dataset.originals[chosen])
            for chosen in (selector(rows), (selector_again or selector)(rows))
        )
        predicted = predictions(dataset, model(rows), (first, second), asked(rows))
        found.append(np.mean(predicted == dataset.codes[asked(rows)]))
    return finish(np.array(found))


def leaks(run: Run) -> Iterator[Wrong]:
    """A complaint for each selector or model that was fitted on rows that then scored it."""
    for number, (train, validation) in enumerate(run["splits"], 1):
        for selector, model, asked in run.seen.get("uses", []):
            for who, fitted in (("selector", selector), ("model", model)):
                seen = sorted({*fitted} & {*asked})
                if seen and {*asked} == {*validation} and {*fitted} != {*train}:
                    message = (
                        f"In split {number}, the {who} was fitted on validation "
                        f"{listing('row', seen)}."
                    )
                    yield stand_ins.leak(run, message, fitted, train, validation)


def judge_scores(run: Run) -> None:
    message = "The selector or the model was given numbers that are not rows of X."
    require(not run.seen.get("altered"), message, "altered", keeps=MISSED_IDEA)
    message = "The selector or the model was given labels that are not those of its rows."
    require(not run.seen.get("mislabelled"), message, "mislabelled", keeps=MISSED_IDEA)
    try:
        expect(run.value, run.of(scores), "The array of scores")
    except Wrong as complaint:
        raise (complaint.flaw == "value" and next(leaks(run), None)) or complaint from None


def scoring(dataset: Synthetic, splits: Splits, columns: int = 3) -> Case:
    label = stand_ins.in_words(len(dataset.y), splits) + f", {columns} columns" * (columns > 3)
    return Case(label, dataset=dataset, columns=columns, splits=splits)


def draw_scoring(draw: Draw) -> Case:
    n = draw.integer(6, 40)
    return scoring(stand_ins.draw_synthetic(draw, n), stand_ins.draw_splits(draw, n))


def on_noise(options: CaseOptions) -> Iterator[Case]:
    from sklearn.feature_selection import SelectKBest
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import SVC

    X, y = np.random.RandomState(0).normal(size=(60, 1100)), np.arange(60) % 2
    splits = deal(60, 5, "tidy")
    honest = cross_val_score(make_pipeline(SelectKBest(k=20), SVC()), X, y, cv=splits)
    label = "SelectKBest(k=20) and SVC() on 60 x 1100 numbers of pure noise"
    yield Case(label, X=X, y=y, splits=splits).knowing(honest)


task = Task(
    "selected_cv_scores",
    4,
    judge_scores,
    definition=scores,
    driver=f"{DRIVERS}:with_stand_ins",
    starter="It comes already written, and it is wrong. Run the example in its docstring to see it "
    "find a pattern in pure noise, and then repair it.",
    hints=(
        "Find every line that learns from y. Which rows does each of them see?",
        "Among thousands of random columns, some match the labels by chance. If the validation "
        "rows help to pick them, they match there too.",
        "Move the selector into the loop, and fit it on that split's training rows. Transform both "
        "the training and the validation rows with that one fit, and give those to the model.",
    ),
)
task.check(
    "nothing learns from a validation row",
    Examples(
        scoring(synthetic(8), deal(8, 2, "tidy")),
        scoring(synthetic(21), deal(21, 3, "tidy")),
        scoring(synthetic(30, [-1, 1]), deal(30, 4, "sparse")),
        scoring(synthetic(40, ["a", "b", "c"], dtype=int), deal(40, 5, "shuffled")[1:4]),
        scoring(synthetic(30), deal(30, 2, "sparse")[:1]),
        scoring(synthetic(9), deal(9, 9, "tidy")),
        scoring(synthetic(2), deal(2, 2, "tidy")),
    ),
)
task.check("the scores for any splits", Drawn(draw_scoring, 8))
task.check(
    "many rows, columns or splits",
    RealData(
        lambda options: [
            *(scoring(rows, deal(13, 2, "shuffled")) for rows in edges.odd_datasets(13)),
            scoring(*edges.repeated_rows()),
            scoring(synthetic(1100), deal(1100, 2, "shuffled")),
            scoring(synthetic(12), deal(12, 2, "tidy"), columns=1100),
            scoring(synthetic(12), deal(12, 4, "shuffled") * 257),
        ]
    ),
)
task.check(
    "chance on pure noise",
    RealData(on_noise),
    lambda run: expect(run.value, run.case.truth, "The array of scores"),
    f"{DRIVERS}:with_real_models",
)

task.once_shows(
    "scaled-outside",
    "The rows are transformed before the selector gets them.",
    "Statistics taken outside the fold can carry validation rows into a fit. Pass the rows as they "
    "are.",
    lambda run: run.seen.get("altered"),
    explains=lambda run: "X" in run.case.args,
    keeps=MISSED_IDEA,
    caps=True,
)
wrong = wrong_choices(task, scores)
wrong(
    "selected-on-all-rows",
    "The selector still sees the validation rows.",
    "It picks the columns that happen to match their labels too, and the model then gets the "
    "credit. Fit it inside the loop, on the training rows alone.",
    MISSED_IDEA,
    caps=True,
    selector=[lambda fold: fold.every, lambda fold: fold.validation],
)
wrong(
    "selected-once",
    "One fit of the selector serves every split.",
    "One split's training rows are another's validation rows, so each split needs its own fit.",
    MISSED_IDEA,
    caps=True,
    selector=[lambda fold: fold.first, lambda fold: fold.last],
)
wrong(
    "selector-refitted",
    "The selector is fitted again for the validation rows.",
    "That uses their labels, and picks other columns than the model was trained on. They need "
    "transform, not fit_transform.",
    MISSED_IDEA,
    caps=True,
    selector_again=[lambda fold: fold.validation, lambda fold: fold.every],
)
wrong(
    "nothing-selected",
    "The model gets all the columns.",
    "Fitting the selector changes nothing in X: give the model what transform returns.",
    MISSED_IDEA,
    caps=True,
    selector=[lambda fold: None],
)
wrong(
    "fitted-on-validation-rows",
    "The model is scored on rows that it was fitted on.",
    "That measures memory. Fit it on the training rows alone, and score it on the validation rows.",
    MISSED_IDEA,
    caps=True,
    model=[lambda fold: fold.every, lambda fold: fold.validation],
    asked=[lambda fold: fold.train, lambda fold: fold.every],
)
wrong(
    "train-assumed-complement",
    "The training rows are taken to be all the other rows.",
    "A split may leave rows out of both of its parts, so use the train that it gives.",
    SLIP,
    fold=[lambda splits, n: [(np.setdiff1d(np.arange(n), out), out) for _, out in splits]],
    selector=[lambda fold: fold.others],
)
wrong(
    "mean-only",
    "The mean is returned in place of the folds' scores.",
    "The caller needs them one by one, to see their spread.",
    CONVENTION,
    finish=[np.mean, lambda scores: [scores.mean()]],
)
task.always_shows(
    "validation-not-selected",
    "The model is fitted and scored on different columns.",
    "The training rows and the validation rows both have to go through the same selector.",
    lambda run: run.raised("features, but the model expects", "features, but SVC is expecting"),
    keeps=CONVENTION,
)
task.always_shows(
    "selector-without-labels",
    "The selector is fitted without labels.",
    "It chooses the columns that say most about y, so it needs the training labels.",
    lambda run: run.raised("missing 1 required positional argument: 'y'"),
    keeps=SLIP,
)
task.always_shows(
    "never-fitted",
    "The selector or the model is used before it is fitted.",
    "A clone has learnt nothing yet, and fitting a clone teaches the original nothing.",
    lambda run: run.flaw == "NotFittedError",
    keeps=MISSED_IDEA,
)
task.always_shows(
    "five-splits-assumed",
    "There are always five scores.",
    "The caller decides how many splits there are: len(splits).",
    lambda run: (
        run.raised("size 5")
        or (
            len(run.value) == 5
            and 0 <= min(run.value) <= max(run.value) <= 1
            and run.flaw == "shape"
        )
    ),
    keeps=SLIP,
)
