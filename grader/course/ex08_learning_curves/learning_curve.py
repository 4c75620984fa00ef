"""learning_curve: training and validation scores, as the training set grows."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from grader.course import data, figures
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import edges, model_mistakes, stand_ins
from grader.course.shared.large import VERY_MANY
from grader.course.shared.model_mistakes import Reading, accuracy, each, unchanged
from grader.course.shared.stand_ins import MODEL, synthetic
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
    expect,
    fails_only_when,
    parts,
    same,
    varied,
)


def right_curves(dataset: Dataset, model: Params, splits: Splits, sizes: Array) -> Array:
    def curves(train: Array, out: Array) -> list[list[float]]:
        return [
            [dataset.accuracy(model, train[:size], rows) for rows in (train[:size], out)]
            for size in sizes
        ]

    return stand_ins.by_split(dataset, curves, splits).transpose()


def learning(dataset: Dataset, splits: Splits, sizes: Any) -> Case:
    words = stand_ins.in_words(len(dataset.y), splits, sizes=sizes)
    return Case(words, dataset=dataset, params=MODEL, splits=splits, sizes=np.array(sizes))


def draw_learning(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    splits = stand_ins.draw_splits(draw, n)
    most = min(len(train) for train, _ in splits)
    sizes = [most - draw.integer(0, most - 3) for _ in range(draw.integer(1, 3))]
    return learning(stand_ins.draw_synthetic(draw, n), splits, sizes)


def on_splice(options: CaseOptions) -> Iterator[Case]:
    for words, model in [
        ("the best linear model on splice", stand_ins.params(figures.BEST_LINEAR_C, kind="linear")),
        ("RBF with C=10, gamma=1 on splice", Params(10.0, 1.0)),
    ]:
        dataset = stand_ins.splice_dataset(options)
        sizes = figures.SIZES if options.full else figures.SIZES[[0, 3, -1]]
        case = Case(
            words, dataset=dataset, params=model, splits=data.lesson_folds(dataset.y), sizes=sizes
        )
        yield stand_ins.prepared(case, right_curves)


def judge_curves(run: Run) -> None:
    stand_ins.require_own_rows(run)
    names = "train_scores", "validation_scores"
    for got, expected, name in zip(
        parts(run.value, *names), run.of(right_curves), names, strict=True
    ):
        expect(got, expected, name)
    stand_ins.require_unrounded(run.value, run.of(right_curves))


def rare_edges() -> list[Case]:
    """Repeated rows, and folds of one row, whose scores jump between 0 and 1."""
    return [
        learning(*edges.repeated_rows(), [9, 18]),
        learning(synthetic(12), deal(12, 12, "tidy")[:2], np.arange(3, 11)),
    ]


def past_round_limits() -> list[Case]:
    """The cases with more splits, rows, columns or other items than any round limit."""
    return [
        learning(stand_ins.wide(12), deal(12, stand_ins.DOZEN, "tidy"), [4]),
        learning(synthetic(16), stand_ins.many_splits(16, VERY_MANY), [4]),
        learning(synthetic(280), deal(280, 2, "single"), 3 + np.arange(VERY_MANY) % 131),
        learning(stand_ins.large(), deal(2100, 2, "tidy")[:1], [1040]),
    ]


task = Task(
    "learning_curve",
    4,
    judge_curves,
    driver=f"{stand_ins.DRIVERS}:learn",
    definition=right_curves,
    hints=(
        "Only the training set grows. The validation fold stays whole, so that sizes compare.",
        "For each size and split, take the first `size` entries of train, just as they come.",
        "Fit on those rows, then score twice: on those same rows, and on the validation fold. "
        "Store both at [size's position, split's position].",
    ),
)
task.check(
    "a score for each size and split",
    Examples(
        learning(synthetic(8), deal(8, 2, "tidy"), [3]),
        learning(synthetic(30), deal(30, 3, "tidy"), [6, 20]),
        learning(synthetic(30), deal(30, 3, "tidy"), [20, 6]),
    ),
)
task.check(
    "each fit takes the first rows of train",
    Examples(
        learning(synthetic(40, [-1, 1]), deal(40, 2, "sparse"), [12, 5, 9]),
        learning(synthetic(40, ["a", "b", "c"]), deal(40, 3, "shuffled"), [2, 21, 7]),
        learning(synthetic(24, dtype=int), deal(24, 2, "sparse")[:1], [7, 1, 7]),
        learning(synthetic(20), deal(20, 5, "tidy"), [9]),
        *(learning(rows, splits, [len(splits[0][0])]) for rows, splits in edges.odd_splits()),
        *(learning(synthetic(12, skill=skill), deal(12, 2, "tidy"), [3, 6]) for skill in (0, 1)),
        # In floats, 49·(1 / 49) falls short of 1, and so on for the others.
        learning(synthetic(98), deal(98, 2, "single"), [1, 2, 27, 48, 49]),
    ),
)
task.check("the curves for any sizes", Drawn(draw_learning, 6))
task.check(
    "the lesson's learning curves",
    RealData(
        lambda options: [*on_splice(options), *rare_edges(), *past_round_limits()],
        lambda results: {
            name: np.mean(np.array(result)[:, -1], axis=1).tolist()
            for name, result in zip(("linear_curve", "overfit_curve"), results, strict=False)
        },
    ),
)


def curves(
    dataset: Dataset,
    model: Params,
    splits: Splits,
    sizes: Array,
    read: Reading = unchanged,
    order: Callable[[Array], Array] = unchanged,
    cut: Callable[[Array, int], Array] = lambda train, size: train[:size],
    trained: Callable[[Array, Array, int], Array] = unchanged,
    held_out: Callable[[Array, int], Array] = unchanged,
    pair: Callable[[Array], Array] = unchanged,
    layout: Callable[[Array], Array] = unchanged,
    unit: Callable[[Any], Any] = unchanged,
    digits: Callable[[Any], Any] = unchanged,
) -> Any:
    """Both curves. Each keyword is a step that a wrong model changes.

    `cut` gives the rows that are fitted, and `trained` and `held_out` those that are scored.
    """
    splits, sizes = read(splits, len(dataset.y)), order(sizes)
    scores = np.zeros((2, len(sizes), len(splits)))
    for (i, size), (j, (train, out)) in product(enumerate(sizes), enumerate(splits)):
        fitted = cut(train, size)
        asked = trained(fitted, train, size), held_out(out, size)
        scores[:, i, j] = [accuracy(dataset, model, fitted, rows) for rows in asked]
    return digits(layout(pair(unit(scores))))


def samples_train(run: Run) -> bool:
    """Whether each fit has one of the sizes and lies in a train, but not always at its start."""
    fits, trains = stand_ins.Log(run).fits, [train for train, _ in run["splits"]]
    starts = {stand_ins.rows_of(train[:size]) for train in trains for size in run["sizes"]}
    within = all(any(rows <= stand_ins.rows_of(train) for train in trains) for rows in fits)
    return within and set(map(len, fits)) == set(run["sizes"]) and not starts.issuperset(fits)


def cuts_by_row_number(run: Run) -> bool:
    fits = set(stand_ins.Log(run).fits)
    cuts = {stand_ins.rows_of(t[t < size]) for t, _ in run["splits"] for size in run["sizes"]}
    return fits <= cuts and (bool(fits) or frozenset() in cuts)


NOT_THE_FIRST = model_mistakes.Shared(
    "not-the-first-of-train",
    "The fit does not take the first entries of train.",
    "Cut train itself, from its start and in the order given: it is already shuffled, and other "
    "rows may belong to the validation fold.",
    CONVENTION,
)
model_mistakes.add_data_mistakes(task)
task.acts_like(
    "training-score-on-pool",
    "The training score is taken on the whole of train.",
    "Some of those rows were not in the fit. Score the very rows that the model was fitted on.",
    varied(curves, trained=lambda fitted, train, size: train),
    keeps=CONVENTION,
)
task.acts_like(
    "shrinking-validation",
    "The validation fold is cut down too.",
    "Only the training set grows: every size is judged on the whole fold.",
    varied(curves, held_out=lambda out, size: out[:size]),
    keeps=CONVENTION,
)
task.acts_like(
    "size-ignored",
    "Every fit uses the whole of train.",
    "Then the curves are flat: the size, which is a number of rows, has to limit the fit.",
    varied(curves, cut=unchanged),
    varied(curves, cut=unchanged, trained=lambda fitted, train, size: train[:size]),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "transposed",
    "The axes of the result are swapped.",
    "Each array has a row for each size and a column for each split.",
    varied(curves, layout=lambda scores: scores.swapaxes(1, 2)),
    keeps=CONVENTION,
)
NOT_THE_FIRST.declare(
    task.acts_like,
    varied(curves, cut=lambda train, size: np.arange(size)),
    varied(curves, cut=lambda train, size: train[-size:]),
    varied(curves, cut=lambda train, size: np.sort(train)[:size]),
    varied(curves, cut=lambda train, size: train[size:]),
)
task.acts_like(
    "size-misread",
    "The fit takes another number of rows than the size.",
    "A size is a plain count of rows, and a slice from 0 up to it holds just that many.",
    varied(curves, cut=lambda train, size: train[: size + 1]),
    varied(curves, cut=lambda train, size: train[: size - 1]),
    varied(curves, cut=lambda train, size: train[:-size]),
    varied(curves, cut=lambda train, size: train[: len(train) * size // 100]),
    varied(curves, order=np.cumsum),
    keeps=SLIP,
)
task.acts_like(
    "sizes-reordered",
    "The rows of the results are in the order of the sorted sizes.",
    "Row i of each result belongs to the caller's sizes[i].",
    *each(curves, order=[np.sort, np.unique]),
    keeps=SLIP,
)
task.acts_like(
    "one-array-twice",
    "Both results are the same numbers.",
    "After a = b = np.zeros(...), both names mean one array: make two, and score each on its own "
    "rows.",
    *each(curves, pair=[lambda scores: scores[[1, 1]], lambda scores: scores[[0, 0]]]),
    keeps=SLIP,
)
model_mistakes.MEAN_ONLY.declare(
    task.acts_like,
    *each(curves, layout=[partial(np.mean, axis=-1), partial(np.mean, axis=-1, keepdims=True)]),
)
task.acts_like(
    "one-fold-only",
    "Only one split's scores are kept.",
    "Each array has a column for every split. Look at what is inside your loops and what comes "
    "after them.",
    *each(curves, layout=[lambda scores, at=at: scores[..., at] for at in (0, -1, [0], [-1])]),
    keeps=MISSED_IDEA,
)
model_mistakes.add_misreports(task, task.acts_like, curves)
model_mistakes.add_misreadings(
    task.acts_like,
    curves,
    model_mistakes.SPLIT_SWAPPED,
    model_mistakes.TRAIN_AS_COMPLEMENT,
    model_mistakes.SPLITS_LEFT_OUT,
)
task.always_shows(
    "misplaced-scores",
    "The scores are right, but not in their places.",
    "Each array has a row for each size and a column for each split. A reshape refills a table in "
    "reading order, and does not turn it.",
    lambda run: (
        run.flaw in ("value", "shape")
        and same(
            *(np.sort(np.reshape(both, (2, -1))) for both in (run.value, run.of(right_curves)))
        )
    ),
    keeps=CONVENTION,
)
model_mistakes.EXTRA_RESULTS.declare(task.mended_by, model_mistakes.without_extras(2))
NOT_THE_FIRST.declare(task.always_shows, samples_train)
model_mistakes.add_fixed_split_count(task)
task.proven_by(
    "assumes-rising-sizes",
    "The code works only when the sizes rise.",
    "They may come in any order, so cut each fit's rows from the whole of train, not from what "
    "another size left.",
    fails_only_when(
        lambda *case: (np.diff(case[-1]) <= 0).any(), lambda *case: list(case[-1]) == [20, 6]
    ),
    keeps=SLIP,
)
task.proven_by(
    "size-as-row-number",
    "The size is used as a limit on the row numbers.",
    "It is a number of rows: take that many entries of train, whichever rows they name.",
    lambda runs: [run for run in runs if run.wrong] * all(map(cuts_by_row_number, runs)),
    keeps=CONVENTION,
    explains=lambda run: run.flaw == "ValueError",  # no row may be left to fit
)
