"""learning_curve: training and validation scores, as the training set grows."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from grader.course import data, figures
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import model_mistakes, stand_ins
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
    add_aliased_rows,
    expect,
    fails_only_when,
    one_minus,
    parts,
    same,
    swapped_results,
    transposed,
)

Rows = Callable[[Array, Array, int], Array]


def first(train: Array, validation: Array, size: int) -> Array:
    return train[:size]


def curves(
    fitted: Rows = first, trained: Rows | None = None, held_out: Rows = lambda t, v, size: v
) -> Callable[..., Array]:
    """Both curves, given which rows are fitted, scored as training and scored as validation."""

    def compute(dataset: Dataset, model: Params, splits: Splits, sizes: Array) -> Array:
        scores = np.zeros((2, len(sizes), len(splits)))
        for (i, size), (j, (train, out)) in product(enumerate(sizes), enumerate(splits)):
            fit, *asked = (rows(train, out, size) for rows in (fitted, trained or fitted, held_out))
            scores[:, i, j] = [dataset.accuracy(model, fit, rows) for rows in asked]
        return scores

    return compute


right_curves = curves()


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


task = Task(
    "learning_curve",
    4,
    judge_curves,
    driver=f"{stand_ins.DRIVERS}:learn",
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
    ),
)
task.check("the curves for any sizes", Drawn(draw_learning, 6))
task.check(
    "the lesson's learning curves",
    RealData(
        on_splice,
        lambda results: {
            name: np.mean(np.array(result)[:, -1], axis=1).tolist()
            for name, result in zip(("linear_curve", "overfit_curve"), results, strict=True)
        },
    ),
)
model_mistakes.add_data_mistakes(task)
task.acts_like(
    "training-score-on-pool",
    "The training score is taken on the whole of train.",
    "Most of those rows were not in the fit. Score the very rows that the model was fitted on.",
    curves(trained=lambda train, validation, size: train),
    keeps=CONVENTION,
)
task.acts_like(
    "shrinking-validation",
    "The validation fold is cut down too.",
    "Only the training set grows: every size is judged on the whole fold.",
    curves(held_out=lambda train, validation, size: validation[:size]),
    keeps=CONVENTION,
)
task.acts_like(
    "size-ignored",
    "Every fit uses the whole of train.",
    "Then the curves are flat: the size has to limit the fit.",
    curves(fitted=lambda train, validation, size: train),
    curves(fitted=lambda train, validation, size: train, trained=first),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "transposed",
    "The axes of the result are swapped.",
    "Each array has a row for each size and a column for each split.",
    transposed(right_curves),
    keeps=CONVENTION,
)
task.acts_like(
    "not-the-first-of-train",
    "The fit does not take the first entries of train.",
    "Cut train itself, from its start and in the order given: it is already shuffled, and other "
    "rows may belong to the validation fold.",
    curves(lambda train, validation, size: np.arange(size)),
    curves(lambda train, validation, size: train[-size:]),
    curves(lambda train, validation, size: np.sort(train)[:size]),
    keeps=CONVENTION,
)
task.acts_like(
    "sizes-reordered",
    "The sizes are sorted.",
    "Row i of each result belongs to the caller's sizes[i].",
    lambda dataset, model, splits, sizes: right_curves(dataset, model, splits, np.sort(sizes)),
    lambda dataset, model, splits, sizes: right_curves(dataset, model, splits, np.unique(sizes)),
    keeps=SLIP,
)
task.acts_like(
    "one-array-twice",
    "Both results are the same numbers.",
    "After a = b = np.zeros(...), both names mean one array: make two, and score each on its own "
    "rows.",
    lambda *case: right_curves(*case)[[1, 1]],
    lambda *case: right_curves(*case)[[0, 0]],
    keeps=SLIP,
)
task.acts_like(
    "curves-swapped",
    "The two curves are swapped.",
    "The training scores come first.",
    swapped_results(right_curves),
    keeps=CONVENTION,
)
task.acts_like(
    "mean-only",
    *model_mistakes.MEAN_ONLY,
    lambda *case: right_curves(*case).mean(axis=2),
    keeps=CONVENTION,
)
add_aliased_rows(task, right_curves, keeps=SLIP)
task.acts_like(
    "errors-for-scores",
    "These are error rates.",
    "The lesson plots errors, but this function returns accuracies.",
    one_minus(right_curves),
    keeps=CONVENTION,
)
task.always_shows(
    "misplaced-scores",
    "The scores are right, but not in their places.",
    "Each array has a row for each size and a column for each split. A reshape refills a table in "
    "reading order, and does not turn it.",
    lambda run: (
        run.flaw == "value"
        and same(
            *(np.sort(np.reshape(both, (2, -1))) for both in (run.value, run.of(right_curves)))
        )
    ),
    keeps=CONVENTION,
)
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


def cuts_by_row_number(run: Run) -> bool:
    fits = set(stand_ins.Log(run).fits)
    cuts = {stand_ins.rows_of(t[t < size]) for t, _ in run["splits"] for size in run["sizes"]}
    return fits <= cuts and (bool(fits) or frozenset() in cuts)


task.proven_by(
    "size-as-row-number",
    "The size is used as a limit on the row numbers.",
    "It is a number of rows: take that many entries of train, whichever rows they name.",
    lambda runs: [run for run in runs if run.wrong] * all(map(cuts_by_row_number, runs)),
    keeps=CONVENTION,
)
