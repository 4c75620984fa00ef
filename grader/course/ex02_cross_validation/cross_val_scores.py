"""cross_val_scores: a score for each fold, from a fit that has not seen it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import model_mistakes, stand_ins
from grader.course.shared.stand_ins import MODEL, fold_scores, synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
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
    fails_only_when,
    one_minus,
    same,
    times,
)


def scoring(dataset: Dataset, splits: Splits) -> Case:
    return Case(
        stand_ins.in_words(len(dataset.y), splits), dataset=dataset, params=MODEL, splits=splits
    )


def draw_scoring(draw: Draw) -> Case:
    n = draw.integer(6, 40)
    return scoring(stand_ins.draw_synthetic(draw, n), stand_ins.draw_splits(draw, n))


def on_real_data(options: CaseOptions) -> Iterator[Case]:
    splice, wine = stand_ins.splice_dataset(options), stand_ins.real(*data.wine())
    rows = np.random.default_rng(0).permutation(len(splice.y))
    plain = [(np.setdiff1d(rows, fold), fold) for fold in np.array_split(rows, 5)]
    for words, dataset, model, splits in [
        ("splice, in plain folds", splice, Params(1.0, 0.01), plain),
        ("splice, in stratified folds", splice, Params(1.0, 0.01), data.lesson_folds(splice.y)),
        ("the wines, unscaled", wine, Params(kind="raw"), data.lesson_folds(wine.y)),
    ]:
        yield stand_ins.prepared(
            Case(words, dataset=dataset, params=model, splits=splits), fold_scores
        )


def judge_folds(run: Run) -> None:
    stand_ins.require_own_rows(run)
    try:
        expect(run.value, run.of(fold_scores), "The array of scores")
    except Wrong as complaint:
        raise stand_ins.explain_fits(run, complaint, run["splits"]) from None


task = Task(
    "cross_val_scores",
    5,
    judge_folds,
    driver=f"{stand_ins.DRIVERS}:cross_validate",
    hints=(
        "Each split is a small experiment: learn from one part, and be examined on the other.",
        "Loop over the splits. Both parts are arrays of row numbers, which index X and y alike.",
        "In the loop, fit on the train rows, score on the validation rows, and keep that score. "
        "Return all the scores after the loop.",
    ),
)
task.check(
    "one score for each split",
    Examples(
        scoring(synthetic(8), deal(8, 2, "tidy")), scoring(synthetic(21), deal(21, 3, "tidy"))
    ),
)
task.check(
    "each fit sees its training rows alone",
    Examples(
        scoring(synthetic(30, [-1, 1]), deal(30, 4, "sparse")),
        scoring(synthetic(40, ["a", "b", "c"], dtype=int), deal(40, 5, "shuffled")[1:4]),
        scoring(synthetic(30), deal(30, 2, "sparse")[:1]),
        scoring(synthetic(12), deal(12, 12, "tidy")),
        scoring(synthetic(36), deal(36, 2, "sparse") + deal(36, 3, "shuffled", b"again") * 2),
    ),
)
task.check("the scores for any splits", Drawn(draw_scoring, 8))
task.check(
    "the lesson's cross-validation",
    RealData(
        on_real_data,
        lambda scores: {
            "cv_mean": float(np.mean(scores[0])),
            "cv_spread": float(np.std(scores[0])),
            "stratified_mean": float(np.mean(scores[1])),
            "stratified_spread": float(np.std(scores[1])),
            "wine_raw": float(np.mean(scores[2])),
        },
    ),
)
model_mistakes.add_fold_mistakes(task, fold_scores)
task.acts_like(
    "mean-only",
    *model_mistakes.MEAN_ONLY,
    lambda *case: fold_scores(*case).mean(),
    lambda *case: fold_scores(*case).mean(keepdims=True),
    keeps=CONVENTION,
)
task.acts_like(
    "one-fold-only",
    "Only one split's score is kept.",
    "Look at what is inside your loop and what comes after it.",
    *(lambda *case, kept=kept: fold_scores(*case)[kept] for kept in (0, -1, [0], [-1])),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "results-accumulate",
    "Scores from earlier calls are returned too.",
    "A list made at the top of the file, or as a default argument, is made once and then shared "
    "by every call.",
    lambda run: (
        len(run.value) > len(run["splits"])
        and same(run.value[-len(run["splits"]) :], run.of(fold_scores))
    ),
    keeps=SLIP,
)


def balanced_scores(dataset: Dataset, model: Params, splits: Splits) -> list[Any]:
    return [
        np.mean(
            [dataset.accuracy(model, train, out[dataset.y[out] == c]) for c in set(dataset.y[out])]
        )
        for train, out in splits
    ]


task.acts_like(
    "not-accuracy",
    "The score is another measure than accuracy.",
    "Accuracy is the plain fraction, from 0 to 1, of the validation rows that are predicted "
    "rightly.",
    balanced_scores,
    one_minus(fold_scores),
    times(fold_scores, 100),
    lambda *case: fold_scores(*case) * model_mistakes.fold_sizes(case[-1]),
    keeps=CONVENTION,
)
task.acts_like(
    "running-average",
    "Each score is mixed with those of the splits before it.",
    "Start the counts afresh for each split.",
    lambda *case: model_mistakes.running_mean(fold_scores(*case)),
    lambda *case: (
        np.cumsum(fold_scores(*case) * model_mistakes.fold_sizes(case[-1]))
        / np.cumsum(model_mistakes.fold_sizes(case[-1]))
    ),
    keeps=CONVENTION,
)
task.acts_like(
    "last-fit-scores-all",
    "The last fit is scored on every split.",
    "fit changes the model and returns that same object, so each fit wipes out the one before. "
    "Score a fit before you make the next.",
    lambda dataset, model, splits: fold_scores(
        dataset, model, [(splits[-1][0], validation) for _, validation in splits]
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "assumes-zero-one",
    "The code works only for the labels 0 and 1.",
    "Labels may be any numbers, or text, so do no arithmetic on them: a prediction either equals "
    "its label or does not.",
    fails_only_when(
        lambda dataset, *_: set(dataset.y) != {0, 1},
        lambda dataset, *_: set(dataset.y) == {-1, 1},
        lambda dataset, *_: dataset.y.dtype.kind == "U",
    ),
    keeps=CONVENTION,
)
