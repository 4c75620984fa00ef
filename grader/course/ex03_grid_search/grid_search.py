"""grid_search: every pair of C and gamma, on the same splits."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Splits, deal
from grader.course.shared import model_mistakes, stand_ins
from grader.course.shared.stand_ins import Log, grid_scores, lesson_grid, synthetic, tied_best
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Draw,
    Drawn,
    Evidence,
    Examples,
    RealData,
    Run,
    Task,
    Wrong,
    add_aliased_rows,
    close,
    expect,
    in_every_run,
    numbers,
    parts,
    require,
    same,
    show,
    swapped_arguments,
    transposed,
)


def means(*case: Any) -> Array:
    return np.asarray(grid_scores(*case).mean(axis=2))


def searching(dataset: Dataset, Cs: Any, gammas: Any, splits: Splits) -> Case:
    words = stand_ins.in_words(len(dataset.y), splits, Cs=Cs, gammas=gammas)
    return Case(words, dataset=dataset, Cs=np.array(Cs), gammas=np.array(gammas), splits=splits)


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
    """The cells of the grid that the result names as best."""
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
    with np.errstate(all="ignore"):
        cell, pair = chosen(run), f"C={show(C)}, gamma={show(gamma)}"
    require(cell.any(), f"The winner, {pair}, is not a point of the grid.", "off-grid")
    require(
        (cell & tied_best(expected)).any(),
        f"The winner, {pair}, scores {show(expected[cell][0])}, but the best score is "
        f"{show(expected.max())}.",
        "winner",
    )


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
    ),
)
task.check("the search of any grid", Drawn(draw_search, 6))
task.check(
    "the lesson's search",
    RealData(
        on_splice,
        lambda results: {
            "grid_C": float(results[0][0]),
            "grid_gamma": float(results[0][1]),
            "grid_cv": float(np.max(results[0][2])),
        },
    ),
)


def table(run: Run) -> Any:
    return run.value[2]


def picks(*merits: Callable[[Run], Array]) -> Evidence:
    """Every table is right, and the winner always has the highest merit."""

    def follows(merit: Callable[[Run], Array], run: Run) -> bool:
        right_table = not run.error and same(table(run), run.of(means))
        return right_table and bool((chosen(run) & tied_best(merit(run))).any())

    return in_every_run(*(partial(follows, merit) for merit in merits))


def apart(summary: Callable[..., Array]) -> Callable[[Run], Array]:
    return lambda run: np.add.outer(summary(run.of(means), axis=1), summary(run.of(means), axis=0))


def misread_position(run: Run) -> bool:
    """The flat position of a winner, unravelled with the number of rows in either place."""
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


def tries_the_diagonal(runs: list[Run]) -> list[Run]:
    def tried(run: Run) -> set[Any]:
        return {event.params[:2] for event in Log(run).events}

    zipped = all(tried(run) == set(zip(run["Cs"], run["gammas"], strict=False)) for run in runs)
    return [run for run in runs if run.failed and zipped and run.of(means).size > 1]


model_mistakes.add_fold_mistakes(task, means, table)
task.proven_by("zipped-grid", *model_mistakes.ZIPPED, tries_the_diagonal, keeps=MISSED_IDEA)
task.proven_by(
    "minimised", *model_mistakes.MINIMISED, picks(lambda run: -run.of(means)), keeps=CONVENTION
)
for name, (headline, advice, averages, keeps) in model_mistakes.MISAVERAGES.items():
    tables = [
        lambda *case, average=average: average(
            grid_scores(*case), model_mistakes.fold_sizes(case[-1])
        )
        for average in averages
    ]
    task.acts_like(name, headline, advice, *tables, view=table, keeps=keeps)
    task.proven_by(
        name,
        headline,
        advice,
        picks(*(lambda run, wrong=wrong: run.of(wrong) for wrong in tables)),
        keeps=keeps,
    )
task.acts_like(
    "not-divided-by-splits",
    "The total is not divided by the number of splits.",
    "That number is whatever len(splits) says.",
    *(lambda *case, k=k: grid_scores(*case).sum(axis=2) / k for k in (1, 5, 10)),
    view=table,
    keeps=CONVENTION,
)
task.acts_like(
    "transposed",
    "The table of scores is laid out the wrong way.",
    "It has a row for each C and a column for each gamma. If you reshape a flat list, its order "
    "has to match that of your loops.",
    transposed(means),
    lambda *case: means(*case).T.reshape(means(*case).shape),
    lambda *case: means(*case).reshape(means(*case).shape[::-1]),
    view=table,
    keeps=CONVENTION,
)
add_aliased_rows(task, means, table, keeps=SLIP)
task.acts_like(
    "c-gamma-swapped",
    *model_mistakes.SWAPPED,
    transposed(swapped_arguments(means, 1, 2)),
    view=table,
    keeps=CONVENTION,
)
task.always_shows(
    "c-gamma-swapped",
    *model_mistakes.SWAPPED,
    lambda run: run.would_pass_with([run.value[1], run.value[0], run.value[2]]),
    keeps=CONVENTION,
)
task.acts_like(
    "grid-reordered",
    "The grid is sorted before the search.",
    "The caller reads scores[i, j] against their own Cs[i] and gammas[j], so keep the order given.",
    lambda dataset, Cs, gammas, splits: means(dataset, np.sort(Cs), np.sort(gammas), splits),
    view=table,
    keeps=SLIP,
)
task.always_shows(
    "integer-table",
    "The scores are stored in an integer array.",
    "That cuts off their fractions. An array takes its type when it is made, not from what is put "
    "in it.",
    lambda run: run.flaw == "value" and same(table(run), np.floor(run.of(means))),
    keeps=SLIP,
)
task.always_shows(
    "positions-returned",
    "The winner's position is returned in place of its values.",
    "Look the row up in Cs, and the column in gammas.",
    lambda run: run.would_pass_with(
        [run["Cs"][run.value[0]], run["gammas"][run.value[1]], run.value[2]]
    ),
    keeps=CONVENTION,
)
task.always_shows(
    "no-winner-at-zero",
    "There is no winner when every score is 0.",
    "A running best has to start below any score that can occur.",
    lambda run: not run.of(means).any() and run.flaw in ("type", "UnboundLocalError"),
    keeps=SLIP,
)
task.proven_by(
    "last-pair-returned",
    "The last pair of the grid is returned, not the best.",
    "After a loop, its variables hold whatever came last, and so does a running best whose score "
    "is never updated.",
    picks(lambda run: np.arange(run.of(means).size).reshape(run.of(means).shape)),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "chosen-separately",
    "C and gamma are chosen apart.",
    "The best row and the best column need not cross at a best cell: find the one cell, and read "
    "both values from it.",
    picks(
        apart(np.mean),
        apart(np.max),
        lambda run: run.of(means) + 1e6 * run.of(means).mean(axis=1, keepdims=True),
        lambda run: run.of(means) + 1e6 * run.of(means).mean(axis=0, keepdims=True),
    ),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "position-misread",
    "The flat position of the best score is turned into the wrong cell.",
    "A row of the table is len(gammas) long, not len(Cs).",
    misread_position,
    keeps=SLIP,
)


def loses_narrowly(runs: list[Run]) -> list[Run]:
    """Every table is right, and only a win by less than 0.01 is ever missed."""
    narrow = all(
        same(table(run), run.of(means))
        and run.of(means)[chosen(run)].max() > run.of(means).max() - 0.01
        for run in runs
    )
    return [run for run in runs if run.flaw == "winner" and narrow]


task.proven_by(
    "narrow-win-ignored",
    "A narrow win is overlooked.",
    "Rounding the means, or asking for a clear improvement, lets a slightly worse pair through. "
    "The highest mean wins, by however little.",
    loses_narrowly,
    keeps=SLIP,
)
