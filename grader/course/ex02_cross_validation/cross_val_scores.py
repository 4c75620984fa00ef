"""cross_val_scores: a score for each fold, from a fit that has not seen it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import edges, model_mistakes, stand_ins
from grader.course.shared.large import VERY_MANY
from grader.course.shared.model_mistakes import Reading, accuracy, each, fold_sizes, unchanged
from grader.course.shared.stand_ins import MODEL, fold_scores, synthetic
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
    fails_only_when,
    same,
    varied,
)


def scoring(dataset: Dataset, splits: Splits) -> Case:
    return Case(
        stand_ins.in_words(len(dataset.y), splits), dataset=dataset, params=MODEL, splits=splits
    )


def extreme_scores() -> Case:
    """Splits on which the model scores 0, nearly 0, nearly 1 and 1."""
    dataset = synthetic(edges.ROWS)
    folds = [(0, 0, 0, 3), (1, 0, 0, 250), (250, 0, 0, 1), (3, 0, 0, 0)]
    return scoring(dataset, edges.rigged(dataset, dataset.rows, MODEL, MODEL, folds))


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
    stand_ins.require_unrounded(run.value, run.of(fold_scores))


def past_round_limits() -> list[Case]:
    """The cases with more splits, rows, columns or other items than any round limit."""
    return [
        scoring(synthetic(16), stand_ins.many_splits(16, VERY_MANY)),
        scoring(stand_ins.wide(12), deal(12, 2, "tidy")),
        scoring(stand_ins.large(), deal(2100, 2, "tidy")[:1]),
    ]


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
        scoring(synthetic(20), deal(20, 5, "tidy")),
        *(scoring(*odd) for odd in edges.odd_splits()),
        extreme_scores(),
    ),
)
task.check("the scores for any splits", Drawn(draw_scoring, 8))
task.check(
    "the lesson's cross-validation",
    RealData(
        lambda options: [
            *on_real_data(options),
            scoring(*edges.repeated_rows()),
            *past_round_limits(),
        ],
        lambda scores: {
            "cv_mean": float(np.mean(scores[0])),
            "cv_spread": float(np.std(scores[0])),
            "stratified_mean": float(np.mean(scores[1])),
            "stratified_spread": float(np.std(scores[1])),
            "wine_raw": float(np.mean(scores[2])),
        },
    ),
)


def scores(
    dataset: Dataset,
    model: Params,
    splits: Splits,
    read: Reading = unchanged,
    measure: Callable[..., float] = accuracy,
    keep: Callable[[Array, list[int]], Any] = unchanged,
    unit: Callable[[Any], Any] = unchanged,
    digits: Callable[[Any], Any] = unchanged,
) -> Any:
    """The scores of the splits. Each keyword is a step that a wrong model changes."""
    splits = read(splits, len(dataset.y))
    found = np.array([measure(dataset, model, *split) for split in splits])
    return digits(keep(unit(found), fold_sizes(splits)))


def balanced_accuracy(dataset: Dataset, model: Params, train: Array, out: Array) -> float:
    labels = dataset.y[out]
    return float(np.mean([accuracy(dataset, model, train, out[labels == c]) for c in set(labels)]))


def hits(dataset: Dataset, model: Params, train: Array, out: Array) -> float:
    return accuracy(dataset, model, train, out) * len(out)


model_mistakes.add_data_mistakes(task)
model_mistakes.add_misreadings(task.acts_like, scores)
model_mistakes.FITTED_ON_VALIDATION.declare(task.always_shows, model_mistakes.fitted_on_everything)
model_mistakes.MEAN_ONLY.declare(
    task.acts_like,
    *each(
        scores,
        keep=[
            model_mistakes.plain_mean,
            lambda found, sizes: [found.mean(), found.std()],
            lambda found, sizes: found @ sizes / sum(sizes),
        ],
    ),
)
task.acts_like(
    "one-fold-only",
    "Only one split's score is kept.",
    "Each split needs a place of its own: look at where a score is stored, and at what comes "
    "after the loop.",
    *each(scores, keep=[lambda found, sizes, at=at: found[at] for at in (0, -1, [0], [-1])]),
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
        and np.ndim(run.value[0]) == 0
        and np.any(run.value[: -len(run["splits"])])
    ),
    keeps=SLIP,
)
model_mistakes.add_misreports(task, task.acts_like, scores)
model_mistakes.NOT_ACCURACY.declare(
    task.acts_like,
    *each(
        scores,
        measure=[
            balanced_accuracy,
            hits,
            lambda dataset, model, train, out: hits(dataset, model, train, out) / len(dataset.y),
        ],
    ),
)
task.acts_like(
    "running-average",
    "Each score is mixed with those of the splits before it.",
    "Start the counts afresh for each split.",
    varied(scores, keep=lambda found, sizes: model_mistakes.running_mean(found)),
    varied(scores, keep=lambda found, sizes: np.cumsum(found * sizes) / np.cumsum(sizes)),
    varied(scores, keep=lambda found, sizes: np.cumsum(found * sizes) / sizes),
    keeps=CONVENTION,
)
task.acts_like(
    "last-fit-scores-all",
    "The last fit is scored on every split.",
    "fit changes the model and returns that same object, so each fit wipes out the one before. "
    "Score a fit before you make the next.",
    varied(scores, read=lambda splits, n: [(splits[-1][0], out) for _, out in splits]),
    keeps=MISSED_IDEA,
)
model_mistakes.EXTRA_RESULTS.declare(task.mended_by, model_mistakes.without_extras())
model_mistakes.add_fixed_split_count(task)
task.proven_by(
    "assumes-zero-one",
    "The code works only for the labels 0 and 1.",
    "Labels may be any numbers, or text, so do no arithmetic on them: a prediction either equals "
    "its label or does not.",
    fails_only_when(
        lambda dataset, *_: set(dataset.y) != {0, 1} or dataset.y.dtype == bool,
        lambda dataset, *_: set(dataset.y) == {-1, 1},
        lambda dataset, *_: dataset.y.dtype.kind == "U",
    ),
    keeps=SLIP,
)
