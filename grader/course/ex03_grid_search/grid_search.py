"""Grid search: every pair of C and gamma, on the same splits."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course import data, figures, probes
from grader.course.drivers.worlds import Array, Splits, World, deal
from grader.course.probes import grid_scores, probe, tied_best
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import Wrong, close, expect, numbers, parts, require
from grader.engine.show import show
from grader.engine.task import Exercise, Run

exercise = Exercise("ex03_grid_search", "Grid search", FROM_SCRATCH)


def means(*case: Any) -> Array:
    return np.asarray(grid_scores(*case).mean(axis=2))


def searching(world: World, Cs: Any, gammas: Any, splits: Splits) -> Case:
    words = probes.in_words(len(world.y), splits, Cs=Cs, gammas=gammas)
    return Case(words, world=world, Cs=np.array(Cs), gammas=np.array(gammas), splits=splits)


def draw_search(draw: Draw) -> Case:
    n = draw.integer(8, 40)
    world = probes.draw_probe(draw, n)
    return searching(world, *probes.draw_grid(draw), probes.draw_splits(draw, n))


def lesson_grid(variant: Variant) -> dict[str, Array]:
    if variant.full:
        return {"Cs": figures.CS, "gammas": figures.GAMMAS}
    return {"Cs": figures.FEW_CS, "gammas": figures.FEW_GAMMAS}


def on_splice(variant: Variant) -> Iterator[Case]:
    world = probes.splice_world(variant)
    splits = data.lesson_folds(world.y)
    case = Case("the lesson's search on splice", world=world, **lesson_grid(variant), splits=splits)
    for i, j in np.argwhere(tied_best(case.of(means))):  # many solutions refit the winner
        winner = probes.params(case.args["Cs"][i], case.args["gammas"][j])
        world.predict(winner, world.rows, world.rows)
    yield probes.prepared(case, means)


def chosen(run: Run) -> Array:
    """The cells of the grid that the result names as best."""
    C, gamma = numbers(run.value[0], (), "best_C"), numbers(run.value[1], (), "best_gamma")
    return np.outer(close(run["Cs"] / C, 1.0), close(run["gammas"] / gamma, 1.0))


def judge(run: Run) -> None:
    probes.require_own_rows(run)
    C, gamma, scores = parts(run.value, "best_C", "best_gamma", "scores")
    expected = run.of(means)
    try:
        expect(scores, expected, "scores")
    except Wrong as complaint:
        raise probes.explain_fits(run, complaint, run["splits"]) from None
    with np.errstate(all="ignore"):
        cell, pair = chosen(run), f"C={show(C)}, gamma={show(gamma)}"
    require(cell.any(), f"The winner, {pair}, is not a point of the grid.", "off-grid")
    require(
        (cell & tied_best(expected)).any(),
        f"The winner, {pair}, scores {show(expected[cell][0])}, but the best score is "
        f"{show(expected.max())}.",
        "winner",
    )


task = exercise.task(
    "grid_search",
    6,
    judge,
    driver=f"{probes.DRIVERS}:search",
    essence=lambda run: run.value[2],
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
        searching(probe(8, salt=1), [1.0, 10.0], [0.1], deal(8, 2, "tidy")),
        searching(probe(24), [1.0, 10.0], [0.01, 0.1, 2.0], deal(24, 3, "tidy")),
        searching(probe(31, [-1, 1]), [8, 2, 4], [0.5, 0.125], deal(31, 3, "sparse")),
    ),
)
task.check(
    "the winner has the best mean",
    Examples(
        # With this salt, every other way to sum up the folds picks another winner.
        searching(
            probe(30, ["a", "b"], 308), [0.5, 9.0, 3.0], [0.2, 0.7, 0.1], deal(30, 3, "sparse")
        ),
        # And with this one, so does choosing C and gamma one after the other.
        searching(probe(30, salt=245), [0.5, 9.0, 3.0], [0.2, 0.7, 0.1], deal(30, 2, "tidy")),
        searching(probe(12, skill=0), [1.0, 2.0], [0.3, 0.6], deal(12, 2, "sparse")),
        searching(probe(20), [3.0], [0.5], deal(20, 2, "sparse")[:1]),
        # Ties between cells that share no row or column, and leads of a single sample.
        *(
            searching(probe(9, salt=salt), [1.0, 4.0, 9.0], [0.1, 0.2], deal(9, 2, "tidy")[:1])
            for salt in (11, 27, 33, 34)
        ),
        searching(probe(900, sway=0.01), [1.0, 2.0, 3.0], [0.1, 0.2], deal(900, 2, "shuffled")),
    ),
)
task.check("the search of any grid", Drawn(draw_search, 6))
task.check(
    "the lesson's search",
    Lesson(
        on_splice,
        lambda results: {
            "grid_C": float(results[0][0]),
            "grid_gamma": float(results[0][1]),
            "grid_cv": float(np.max(results[0][2])),
        },
    ),
)
