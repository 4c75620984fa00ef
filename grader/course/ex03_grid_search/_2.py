"""How a grid search goes wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course import model_mistakes as common
from grader.course.drivers.worlds import Array
from grader.course.ex03_grid_search import chosen, means, task
from grader.course.probes import Log, grid_scores, tied_best
from grader.engine.expect import same
from grader.engine.task import Run


def table(run: Run) -> Any:
    return run.value[2]


def picks(mistake: str, advice: str, *merits: Callable[[Run], Array]) -> None:
    """Name a mistake when every table is right, and the winner always has the highest merit."""

    def follows(run: Run, merit: Callable[[Run], Array]) -> bool:
        right_table = not run.error and same(table(run), run.of(means))
        return right_table and bool((chosen(run) & tied_best(merit(run))).any())

    def evidence(runs: list[Run]) -> list[Run]:
        matches = any(all(follows(run, merit) for run in runs) for merit in merits)
        return [run for run in runs if run.failed and matches]

    task.proven_by(mistake, advice, evidence)


def apart(summary: Callable[..., Array]) -> Callable[[Run], Array]:
    return lambda run: np.add.outer(summary(run.of(means), axis=1), summary(run.of(means), axis=0))


def misread_position(run: Run) -> bool:
    """The flat position of a winner, unravelled with the number of rows in either place."""
    scores = run.of(means)
    rows, columns = scores.shape
    for k in np.flatnonzero(tied_best(scores)):
        for row, column in [divmod(k, rows), (k // rows, k % columns), (k // columns, k % rows)]:
            inside = row < rows and column < columns
            if run.about == ("winner" if inside else "IndexError") and (
                not inside or chosen(run)[row, column]
            ):
                return True
    return False


def tries_the_diagonal(runs: list[Run]) -> list[Run]:
    def tried(run: Run) -> set[Any]:
        return {event.params[:2] for event in Log(run).events}

    zipped = all(tried(run) == set(zip(run["Cs"], run["gammas"], strict=False)) for run in runs)
    return [run for run in runs if run.failed and zipped and run.of(means).size > 1]


common.add_fold_mistakes(task, means, table)
task.proven_by("zipped-grid", common.ZIPPED, tries_the_diagonal)
picks("minimised", common.MINIMISED, lambda run: -run.of(means))
for name, (advice, averages) in common.MISAVERAGES.items():
    tables = [
        lambda *case, average=average: average(grid_scores(*case), common.fold_sizes(case[-1]))
        for average in averages
    ]
    task.acts_like(name, advice, *tables, view=table)
    picks(name, advice, *(lambda run, wrong=wrong: run.of(wrong) for wrong in tables))
task.acts_like(
    "not-divided-by-splits",
    "The total is not divided by the number of splits. That number is whatever len(splits) says.",
    *(lambda *case, k=k: grid_scores(*case).sum(axis=2) / k for k in (1, 5, 10)),
    view=table,
)
task.acts_like(
    "transposed",
    "The table of scores is laid out the wrong way. It has a row for each C and a column for each "
    "gamma. If you reshape a flat list, its order has to match that of your loops.",
    lambda *case: means(*case).T,
    lambda *case: means(*case).T.reshape(means(*case).shape),
    lambda *case: means(*case).reshape(means(*case).shape[::-1]),
    view=table,
)
task.acts_like(
    "aliased-rows",
    common.ALIASED_ROWS,
    lambda world, Cs, *rest: means(world, Cs, *rest)[[-1] * len(Cs)],
    view=table,
)
task.acts_like(
    "c-gamma-swapped",
    common.SWAPPED,
    lambda world, Cs, gammas, splits: means(world, gammas, Cs, splits).T,
    view=table,
)
task.always_shows(
    "c-gamma-swapped",
    common.SWAPPED,
    lambda run: run.would_pass_with([run.value[1], run.value[0], run.value[2]]),
)
task.acts_like(
    "grid-reordered",
    "The grid is sorted before the search. The caller reads scores[i, j] against their own Cs[i] "
    "and gammas[j], so keep the order given.",
    lambda world, Cs, gammas, splits: means(world, np.sort(Cs), np.sort(gammas), splits),
    view=table,
)
task.always_shows(
    "integer-table",
    "The scores are stored in an integer array. That cuts off their fractions. An array takes its "
    "type when it is made, not from what is put in it.",
    lambda run: run.about == "value" and same(table(run), np.floor(run.of(means))),
)
task.always_shows(
    "positions-returned",
    "The winner's position is returned in place of its values. Look the row up in Cs, and the "
    "column in gammas.",
    lambda run: run.would_pass_with(
        [run["Cs"][run.value[0]], run["gammas"][run.value[1]], run.value[2]]
    ),
)
task.always_shows(
    "no-winner-at-zero",
    "There is no winner when every score is 0. A running best has to start below any score that "
    "can occur.",
    lambda run: not run.of(means).any() and run.about in ("type", "UnboundLocalError"),
)
picks(
    "last-pair-returned",
    "The last pair of the grid is returned, not the best. After a loop, its variables hold "
    "whatever came last, and so does a running best whose score is never updated.",
    lambda run: np.arange(run.of(means).size).reshape(run.of(means).shape),
)
picks(
    "chosen-separately",
    "C and gamma are chosen apart. The best row and the best column need not cross at a best "
    "cell: find the one cell, and read both values from it.",
    apart(np.mean),
    apart(np.max),
    lambda run: run.of(means) + 1e6 * run.of(means).mean(axis=1, keepdims=True),
    lambda run: run.of(means) + 1e6 * run.of(means).mean(axis=0, keepdims=True),
)
task.always_shows(
    "position-misread",
    "The flat position of the best score is turned into the wrong cell. A row of the table is "
    "len(gammas) long, not len(Cs).",
    misread_position,
)


def loses_narrowly(runs: list[Run]) -> list[Run]:
    """Every table is right, and only a win by less than 0.01 is ever missed."""
    narrow = all(
        same(table(run), run.of(means))
        and run.of(means)[chosen(run)].max() > run.of(means).max() - 0.01
        for run in runs
    )
    return [run for run in runs if run.about == "winner" and narrow]


task.proven_by(
    "narrow-win-ignored",
    "A narrow win is overlooked. Rounding the means, or asking for a clear improvement, lets a "
    "slightly worse pair through. The highest mean wins, by however little.",
    loses_narrowly,
)
