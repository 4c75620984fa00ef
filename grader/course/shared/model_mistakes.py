"""Misconceptions that any task which fits and scores models can show."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.drivers.datasets import Splits, Synthetic
from grader.course.shared.stand_ins import Log, rows_of
from grader.scheme import CONVENTION, MISSED_IDEA, SLIP, Array, Run, Severity, Task


def add_data_mistakes(task: Task) -> None:
    task.once_shows(
        "scaled-outside",
        "The rows are transformed before the model gets them.",
        "Statistics taken outside the model can carry held-out rows into a fit. Scaling belongs "
        "inside the model: pass rows as they are.",
        lambda run: run.seen.get("altered"),
        keeps=MISSED_IDEA,
    )
    task.once_shows(
        "labels-misaligned",
        "The labels do not belong to the rows.",
        "X and y have to be indexed with the same indices, in the same order.",
        lambda run: run.seen.get("mislabelled"),
        keeps=MISSED_IDEA,
    )
    task.once_shows(
        "never-fitted",
        "A model is used before it is fitted.",
        "A new model, or a clone, has learnt nothing yet.",
        lambda run: run.flaw == "NotFittedError",
        keeps=MISSED_IDEA,
    )
    task.proven_by("own-model", *OWN_MODEL, never_used, keeps=MISSED_IDEA)


OWN_MODEL = (
    "The score does not come from the model that was given.",
    "The caller decides what kind of model this is: use that one, and build none of your own.",
)


def never_used(runs: list[Run]) -> list[Run]:
    made_up = [run for run in runs if isinstance(run["dataset"], Synthetic)]
    if any(Log(run).events for run in made_up):
        return []
    return [run for run in made_up if run.flaw == "value"]


def fitted_on_everything(run: Run) -> bool:
    """Held-out rows are scored, and only ever by a model that was fitted on them."""
    held_out = {rows_of(validation) for _, validation in run["splits"]}
    uses = [(fitted, asked) for _, fitted, asked in Log(run).uses if asked in held_out]
    trains = {rows_of(train) for train, _ in run["splits"]}
    return bool(uses) and all(asked <= fitted and fitted not in trains for fitted, asked in uses)


# Ways to misread the splits, which any task that cross-validates can fall into.
MISREADINGS: dict[str, tuple[str, str, Callable[[Splits, int], Splits], Severity]] = {
    "scored-on-training-rows": (
        "The model is scored on the rows that it was fitted on.",
        "That measures memory. Only the validation rows say how it does on new data.",
        lambda splits, n: [(train, train) for train, _ in splits],
        MISSED_IDEA,
    ),
    "train-validation-swapped": (
        "Training and validation rows are swapped.",
        "Each split is (train, validation), in that order.",
        lambda splits, n: [(validation, train) for train, validation in splits],
        MISSED_IDEA,
    ),
    "train-assumed-complement": (
        "The training rows are taken to be all the other rows.",
        "A split may leave rows out of both of its parts, so use the train that it gives.",
        lambda splits, n: [(np.setdiff1d(np.arange(n), out), out) for _, out in splits],
        SLIP,
    ),
    "fitted-once": (
        "One fit serves every split.",
        "That model has seen the other splits' validation rows: each split needs a fit of its own.",
        lambda splits, n: [(splits[0][0], validation) for _, validation in splits],
        MISSED_IDEA,
    ),
}


def add_fold_mistakes(
    task: Task, result: Callable[..., Any], view: Callable[[Run], Any] = lambda run: run.value
) -> None:
    """`result(*args)` is the right result of a case whose last argument is the splits."""
    add_data_mistakes(task)
    task.always_shows(
        "fitted-on-validation-rows",
        "The validation rows leak into the fit.",
        "A model that has seen them scores too well on them. Fit on each split's training rows "
        "alone.",
        fitted_on_everything,
        keeps=MISSED_IDEA,
    )
    for mistake, (headline, advice, misread, keeps) in MISREADINGS.items():

        def model(*args: Any, misread: Any = misread) -> Any:
            return result(*args[:-1], misread(args[-1], len(args[0].y)))

        task.acts_like(mistake, headline, advice, model, view=view, keeps=keeps)


# Ways to misjudge a model from its accuracies, which have the splits on their last axis.
MISAVERAGES: dict[str, tuple[str, str, list[Callable[[Array, list[int]], Array]], Severity]] = {
    "best-fold": (
        "The best single fold stands for the model.",
        "That is its luckiest one. A model's score is its mean over all the splits.",
        [lambda scores, sizes: scores.max(axis=-1)],
        MISSED_IDEA,
    ),
    "one-fold-only": (
        "Only one split counts.",
        "That is the noisy single validation set again: take the mean over all the splits.",
        [lambda scores, sizes: scores[..., 0], lambda scores, sizes: scores[..., -1]],
        MISSED_IDEA,
    ),
    "median-of-folds": (
        "The median of the folds is taken.",
        "It ignores how bad the bad folds are: use the mean.",
        [lambda scores, sizes: np.median(scores, axis=-1)],
        CONVENTION,
    ),
    "weighted-by-fold-size": (
        "Larger folds count for more.",
        "Pooling the rows, or weighting by size, is another measure. Here every split counts the "
        "same.",
        [lambda scores, sizes: np.average(scores, axis=-1, weights=sizes)],
        CONVENTION,
    ),
    "accumulator-not-reset": (
        "One model's fold scores are mixed with those of earlier models.",
        "Start a new list, or a new total, for each one.",
        [
            lambda scores, sizes: running_mean(scores.mean(axis=-1)),
            lambda scores, sizes: running_mean(scores.mean(axis=-1).ravel()).reshape(
                scores.shape[:-1]
            ),
        ],
        CONVENTION,
    ),
}
MINIMISED = ("The lowest score is picked.", "These are accuracies, not errors: higher is better.")
ZIPPED = (
    "Cs and gammas are paired off, not crossed.",
    "zip tries only the diagonal of the grid. Every C has to meet every gamma.",
)
SWAPPED = ("C and gamma are swapped.", "make_model takes C first, and grid_search returns C first.")
MEAN_ONLY = (
    "The mean is returned in place of the folds' scores.",
    "The caller needs them one by one, to see their spread.",
)
FITTED_ON_TEST = (
    "A model is fitted on test rows.",
    "Its test score then measures memory. The final fit uses the whole training set, and nothing "
    "else.",
)
NO_REFIT = (
    "The final model is not refitted.",
    "One left over from cross-validation has seen only part of the training rows.",
)


def running_mean(means: Array) -> Array:
    return np.asarray(means.cumsum(axis=-1) / np.arange(1, means.shape[-1] + 1))


def fold_sizes(splits: Splits) -> list[int]:
    return [len(validation) for _, validation in splits]
