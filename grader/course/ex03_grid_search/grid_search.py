"""grid_search: every pair of C and gamma, on the same splits."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Splits, deal
from grader.course.shared import edges, model_mistakes, stand_ins
from grader.course.shared.large import VERY_MANY
from grader.course.shared.model_mistakes import (
    Average,
    Reading,
    Tied,
    accuracies,
    each,
    fold_sizes,
    plain_mean,
    unchanged,
)
from grader.course.shared.stand_ins import (
    DOZEN,
    Log,
    grid_scores,
    lesson_grid,
    synthetic,
    tied_best,
)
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
    add_aliased_rows,
    close,
    expect,
    numbers,
    parts,
    require,
    same,
    show,
    varied,
)


def means(*case: Any) -> Array:
    return np.asarray(grid_scores(*case).mean(axis=2))


def searching(dataset: Dataset, Cs: Any, gammas: Any, splits: Splits) -> Case:
    words = stand_ins.in_words(len(dataset.y), splits, Cs=Cs, gammas=gammas)
    return Case(words, dataset=dataset, Cs=np.array(Cs), gammas=np.array(gammas), splits=splits)


def rare_edges() -> list[Case]:
    """Repeated values and rows. They run last, since they would hide that a table is sorted."""
    rows, splits = edges.repeated_rows()
    return [searching(rows, [2.0, 1.0, 2.0], [3, 3, 1], splits[:1])]


def close_contests() -> list[Case]:
    dataset, rivals = synthetic(edges.ROWS), [stand_ins.params(C, 0.1) for C in (1.0, 2.0)]
    contests = edges.contests(dataset, dataset.rows, *rivals)
    return [searching(dataset, [1.0, 2.0], [0.1], splits) for _, splits in contests]


def draw_search(draw: Draw) -> Case:
    n = draw.integer(8, 40)
    dataset = stand_ins.draw_synthetic(draw, n)
    return searching(dataset, *stand_ins.draw_grid(draw), stand_ins.draw_splits(draw, n))


def on_splice(options: CaseOptions) -> Iterator[Case]:
    dataset = stand_ins.splice_dataset(options)
    splits = data.lesson_folds(dataset.y)
    case = Case(
        "the lesson's search on splice", dataset=dataset, **lesson_grid(options), splits=splits
    )
    for i, j in np.argwhere(tied_best(case.of(means))):  # many solutions refit the winner
        winner = stand_ins.params(case.args["Cs"][i], case.args["gammas"][j])
        dataset.predict(winner, dataset.rows, dataset.rows)
    yield stand_ins.prepared(case, means)


def chosen(run: Run) -> Array:
    """A mask of the cells of the grid that the result names as best."""
    C, gamma = numbers(run.value[0], (), "best_C"), numbers(run.value[1], (), "best_gamma")
    return np.outer(close(run["Cs"] / C, 1.0), close(run["gammas"] / gamma, 1.0))


def judge(run: Run) -> None:
    stand_ins.require_own_rows(run)
    C, gamma, scores = parts(run.value, "best_C", "best_gamma", "scores")
    expected = run.of(means)
    try:
        expect(scores, expected, "scores")
    except Wrong as complaint:
        raise stand_ins.explain_fits(run, complaint, run["splits"]) from None
    stand_ins.require_unrounded(scores, expected)
    cell, pair = chosen(run), f"C={show(C)}, gamma={show(gamma)}"
    require(cell.any(), f"The winner, {pair}, is not a point of the grid.", "off-grid")
    require(
        (cell & tied_best(expected)).any(),
        f"The winner, {pair}, scores {show(expected[cell][0])}, but the best score is "
        f"{show(expected.max())}.",
        "winner",
    )


def past_round_limits() -> list[Case]:
    """The cases with more splits, rows, columns or other items than any round limit."""
    rows, one_split = synthetic(16), deal(16, 2, "single")
    return [
        searching(stand_ins.wide(12), [1.0], [0.1], deal(12, DOZEN, "tidy")),
        searching(rows, [1.0], [0.1], stand_ins.many_splits(16, VERY_MANY)),
        searching(rows, np.arange(1.0, VERY_MANY + 1), [0.1], one_split),
        searching(rows, [1.0], np.arange(1.0, VERY_MANY + 1), one_split),
        searching(stand_ins.large(), [1.0], [0.1], deal(2100, 2, "tidy")[:1]),
    ]


task = Task(
    "grid_search",
    6,
    judge,
    driver=f"{stand_ins.DRIVERS}:search",
    invariant=lambda run: run.value[2],
    hints=(
        "The best C depends on gamma, so every pair has to be tried, all on the same splits.",
        "Fill a table with a row for each C and a column for each gamma. Each cell is the mean of "
        "what your cross_val_scores gives for make_model(C, gamma).",
        "Find the row and column of the table's largest entry (np.unravel_index helps), and look "
        "up the values of C and gamma there.",
    ),
)
task.check(
    "the table of mean scores",
    Examples(
        searching(synthetic(8, salt=1), [1.0, 10.0], [0.1], deal(8, 2, "tidy")),
        searching(synthetic(24), [1.0, 10.0], [0.01, 0.1, 2.0], deal(24, 3, "tidy")),
        searching(synthetic(31, [-1, 1]), [8, 2, 4], [0.5, 0.125], deal(31, 3, "sparse")),
        *(searching(rows, [2.0, 1.0], [0.1], splits) for rows, splits in edges.odd_splits()),
        searching(synthetic(12), [3, 1], [2, 5], deal(12, 2, "tidy")),
        searching(synthetic(24), edges.ODD_CS, edges.ODD_GAMMAS, deal(24, 2, "tidy")),
        searching(synthetic(24), edges.ODD_GAMMAS, edges.ODD_CS, deal(24, 2, "tidy")),
    ),
)
task.check(
    "the winner has the best mean",
    Examples(
        # With this salt, every other way to sum up the folds picks another winner.
        searching(
            synthetic(30, ["a", "b"], 308), [0.5, 9.0, 3.0], [0.2, 0.7, 0.1], deal(30, 3, "sparse")
        ),
        # And with this one, so does choosing C and gamma one after the other.
        searching(synthetic(30, salt=245), [0.5, 9.0, 3.0], [0.2, 0.7, 0.1], deal(30, 2, "tidy")),
        searching(synthetic(12, skill=0), [1.0, 2.0], [0.3, 0.6], deal(12, 2, "sparse")),
        searching(synthetic(20), [3.0], [0.5], deal(20, 2, "sparse")[:1]),
        # Ties between cells that share no row or column, and leads of a single sample.
        *(
            searching(synthetic(9, salt=salt), [1.0, 4.0, 9.0], [0.1, 0.2], deal(9, 2, "tidy")[:1])
            for salt in (11, 27, 33, 34)
        ),
        searching(synthetic(900, sway=0.01), [1.0, 2.0, 3.0], [0.1, 0.2], deal(900, 2, "shuffled")),
        # Weighting by size, or marking down for spread, picks a poor winner.
        *(
            searching(synthetic(40, salt=salt), [0.5, 9.0, 3.0], [0.2, 0.7], stand_ins.lopsided(40))
            for salt in (25, 28, 5)
        ),
        searching(synthetic(20), [1.0], [0.1], deal(20, 5, "tidy")),
        searching(synthetic(12, skill=1), [1.0, 2.0], [0.3, 0.6], deal(12, 2, "tidy")),
        searching(synthetic(12), [1e-13 / 3], [1e13 / 3], deal(12, 2, "single")),
        searching(synthetic(12), [1e13 / 3], [1e-13 / 3], deal(12, 2, "single")),
        *close_contests(),
    ),
)
task.check("the search of any grid", Drawn(draw_search, 6))
task.check(
    "the lesson's search",
    RealData(
        lambda options: [*on_splice(options), *rare_edges(), *past_round_limits()],
        lambda results: {
            "grid_C": float(results[0][0]),
            "grid_gamma": float(results[0][1]),
            "grid_cv": float(np.max(results[0][2])),
        },
    ),
)


def search(
    dataset: Dataset,
    Cs: Array,
    gammas: Array,
    splits: Splits,
    read: Reading = unchanged,
    sorts: bool = False,
    pair: Callable[..., tuple[float, float]] = lambda C, gamma, Cs, gammas: (C, gamma),
    average: Average = plain_mean,
    ranked_by: Average | None = None,
    merit: Callable[[Array], Array] | None = None,
    layout: Callable[[Array], Any] = unchanged,
    unit: Callable[[Any], Any] = unchanged,
    digits: Callable[[Any], Any] = unchanged,
) -> Tied:
    """The result of a search. Each keyword is a step that a wrong model changes."""
    splits = read(splits, len(dataset.y))
    models = (stand_ins.params(*pair(C, gamma, Cs, gammas)) for C in Cs for gamma in gammas)
    by_split = accuracies(dataset, models, splits).reshape(len(Cs), len(gammas), -1)
    found, ranks = (one(by_split, fold_sizes(splits)) for one in (average, ranked_by or average))
    table = found[Cs.argsort()][:, gammas.argsort()] if sorts else found
    table = digits(unit(np.asarray(layout(table))))
    best = tied_best(merit(ranks) if merit else digits(ranks))
    row, column = np.argwhere(best)[0]
    # The winner may be read from the table as it is returned, and still be no further mistake.
    if table.shape == best.shape and not (merit or ranked_by):
        best |= tied_best(table)
    return Tied([Cs[row], gammas[column], table], best)


def fits(run: Run, predicted: Tied) -> bool:
    """Whether the table and the winner are as predicted. Where all scores are 0, any winner is."""
    if len(run.value) != 3 or not same(run.value[2], predicted[2]):
        return False
    return not run.of(means).any() or bool((chosen(run) & predicted.allowed).any())


def first_best_of_each(table: Array) -> Array:
    """A table with a 1 where the first row and first column with a best score meet."""
    rows, columns = (np.flatnonzero(tied_best(table).any(axis)) for axis in (1, 0))
    merit = np.zeros(table.shape)
    merit[rows[0], columns[0]] = 1
    return merit


def with_values(run: Run) -> Run:
    row, column, table = run.value
    return run.giving([run["Cs"][row], run["gammas"][column], table]) if run.failed else run


def misread_position(run: Run) -> bool:
    """Whether the winner is where its flat position lands if rows are len(Cs) long."""
    scores = run.of(means)
    rows, columns = scores.shape
    for k in np.flatnonzero(tied_best(scores)):
        for row, column in [divmod(k, rows), (k // rows, k % columns), (k // columns, k % rows)]:
            inside = row < rows and column < columns
            if run.flaw == ("winner" if inside else "IndexError") and (
                not inside or chosen(run)[row, column]
            ):
                return True
    return False


def tried(run: Run) -> set[Any]:
    """The cells (row, column) of the grid for which a model was fitted."""
    rows, columns = ([stand_ins.params(one).C for one in run[name]] for name in ("Cs", "gammas"))
    return {(rows.index(C), columns.index(gamma)) for (C, gamma, _), _, _ in Log(run).events}


def skips_pairs(runs: list[Run]) -> list[Run]:
    """The failing runs, if every value is tried, but not with every value of the other."""
    grids = [run for run in runs if min(run.of(means).shape) > 1]
    skipped = all(
        not run.error
        and len(tried(run)) < run.of(means).size
        and tuple(len({*axis}) for axis in zip(*tried(run), strict=True)) == run.of(means).shape
        for run in grids
    )
    return [run for run in grids if run.failed and skipped]


def tries_the_diagonal(runs: list[Run]) -> list[Run]:
    zipped = all(tried(run) == {(i, i) for i in range(min(run.of(means).shape))} for run in runs)
    return [run for run in runs if run.failed and zipped and run.of(means).size > 1]


def loses_narrowly(runs: list[Run]) -> list[Run]:
    """The runs with a wrong winner, if every table is right and no miss is over 0.01."""
    narrow = all(
        same(run.value[2], run.of(means))
        and run.of(means)[chosen(run)].max() > run.of(means).max() - 0.01
        for run in runs
    )
    return [run for run in runs if run.flaw == "winner" and narrow]


like = partial(task.acts_like, fits=fits)
model_mistakes.add_data_mistakes(task)
model_mistakes.add_grid_mistakes(task)
task.always_shows(
    "no-winner-at-zero",
    "There is no winner when every score is 0.",
    "A running best has to start below any score that can occur.",
    lambda run: not run.of(means).any() and run.flaw in ("type", "UnboundLocalError"),
    keeps=SLIP,
)
model_mistakes.add_misreadings(like, search)
model_mistakes.FITTED_ON_VALIDATION.declare(task.always_shows, model_mistakes.fitted_on_everything)
model_mistakes.ZIPPED.declare(task.proven_by, tries_the_diagonal, explains=lambda run: True)
task.proven_by(
    "pairs-left-out",
    "Some pairs of C and gamma are never tried.",
    "The best C depends on gamma, so tuning one after the other can miss the winner. Try them all.",
    skips_pairs,
    keeps=MISSED_IDEA,
)
model_mistakes.MINIMISED.declare(like, varied(search, merit=np.negative))
for mistake, averages in model_mistakes.MISAVERAGES.items():
    mistake.declare(like, *each(search, average=averages), *each(search, ranked_by=averages))
like(
    "not-divided-by-splits",
    "The total is not divided by the number of splits.",
    "That number is whatever len(splits) says.",
    *each(search, average=[lambda found, sizes, k=k: found.sum(axis=2) / k for k in (1, 5, 10)]),
    varied(search, average=lambda found, sizes: found.sum(axis=2) / found[..., 0].size),
    keeps=SLIP,
)
like(
    "transposed",
    "The table of scores is laid out the wrong way.",
    "It has a row for each C and a column for each gamma. If you reshape a flat list, its order "
    "has to match that of your loops.",
    varied(search, layout=np.transpose),
    varied(search, layout=lambda table: table.T.reshape(table.shape)),
    varied(search, layout=lambda table: table.reshape(table.shape[::-1])),
    varied(search, layout=np.ravel),
    keeps=CONVENTION,
)
add_aliased_rows(task, means, lambda run: run.value[2], keeps=SLIP)
model_mistakes.SWAPPED.declare(like, varied(search, pair=lambda C, gamma, Cs, gammas: (gamma, C)))
model_mistakes.SWAPPED.declare(
    task.mended_by, lambda run: run.giving([run.value[1], run.value[0], *run.value[2:]])
)
like(
    "grid-reordered",
    "The table's rows and columns are in sorted order.",
    "The caller reads scores[i, j] against their own Cs[i] and gammas[j], so keep the order "
    "given. np.unique and pandas' pivot and groupby all sort.",
    varied(search, sorts=True),
    keeps=SLIP,
)
task.always_shows(
    "integer-table",
    *model_mistakes.CUT_TO_INTEGERS,
    lambda run: (
        run.flaw in ("value", "leak")
        and same(run.value[2], np.floor(run.of(means)))
        and np.asarray(run.value[2]).dtype.kind == "i"
    ),
    keeps=SLIP,
)
task.mended_by(
    "positions-returned",
    "The winner's position is returned in place of its values.",
    "Look the row up in Cs, and the column in gammas.",
    with_values,
    keeps=CONVENTION,
)
like(
    "last-pair-returned",
    "The last pair of the grid is returned, not the best.",
    "After a loop, its variables hold whatever came last, and so does a running best whose score "
    "is never updated.",
    varied(search, merit=lambda table: np.arange(table.size).reshape(table.shape)),
    keeps=MISSED_IDEA,
)
like(
    "chosen-separately",
    "C and gamma are chosen apart.",
    "The best row and the best column need not cross at a best cell: find the one cell, and read "
    "both values from it.",
    varied(search, merit=lambda table: np.add.outer(table.mean(axis=1), table.mean(axis=0))),
    varied(search, merit=first_best_of_each),
    varied(search, merit=lambda table: table + 1e6 * table.mean(axis=1, keepdims=True)),
    varied(search, merit=lambda table: table + 1e6 * table.mean(axis=0, keepdims=True)),
    keeps=CONVENTION,
)
task.always_shows(
    "position-misread",
    "The flat position of the best score is turned into the wrong cell.",
    "A row of the table is len(gammas) long, not len(Cs).",
    misread_position,
    keeps=SLIP,
)
task.proven_by(
    "narrow-win-ignored",
    "A narrow win is overlooked.",
    "Rounding the means, or asking for a clear improvement, lets a slightly worse pair through. "
    "The highest mean wins, by however little.",
    loses_narrowly,
    keeps=SLIP,
)
like(
    "best-score-for-table",
    "The best score is returned in place of the table.",
    "The caller wants the score of every pair, to see how the winner compares.",
    varied(search, layout=np.max),
    keeps=CONVENTION,
)
like(
    "parameter-not-passed",
    "C or gamma does not reach the model.",
    "All the rows, or all the columns, of the table are then alike. Build a model for each pair.",
    varied(search, pair=lambda C, gamma, Cs, gammas: (C, C)),
    varied(search, pair=lambda C, gamma, Cs, gammas: (C, gammas[0])),
    varied(search, pair=lambda C, gamma, Cs, gammas: (Cs[0], gamma)),
    keeps=CONVENTION,
)
model_mistakes.add_misreports(task, like, search)
model_mistakes.EXTRA_RESULTS.declare(task.mended_by, model_mistakes.without_extras(3))
model_mistakes.add_fixed_split_count(task)
