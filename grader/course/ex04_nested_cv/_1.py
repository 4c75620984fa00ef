"""Nested cross-validation: the search is part of training, and never sees the outer fold."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from grader.course import data, probes
from grader.course.drivers.worlds import Array, Splitter, World
from grader.course.ex03_grid_search import lesson_grid
from grader.course.probes import Log, grid_scores, params, probe, rows_of, tied_best
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import Wrong, close, numbers
from grader.engine.show import listing, show
from grader.engine.task import Exercise, Run

exercise = Exercise("ex04_nested_cv", "Nested cross-validation", FROM_SCRATCH)


class Fold(NamedTuple):
    """One outer fold: its rows, the inner accuracies, and the outer score of each tied winner."""

    train: Array
    validation: Array
    inner: Array
    allowed: Array


def outer_scores(
    world: World, Cs: Array, gammas: Array, cells: Array, fitted: Array, rows: Array
) -> Array:
    pairs = np.argwhere(cells)
    return np.array([world.accuracy(params(Cs[i], gammas[j]), fitted, rows) for i, j in pairs])


def folds(world: World, Cs: Array, gammas: Array, split: Splitter) -> list[Fold]:
    found = []
    for train, validation in split(world.y):
        splits = [(train[fit], train[out]) for fit, out in split(world.y[train])]
        inner = grid_scores(world, Cs, gammas, splits)
        allowed = outer_scores(world, Cs, gammas, tied_best(inner.mean(axis=2)), train, validation)
        found.append(Fold(train, validation, inner, allowed))
    return found


def nesting(world: World, Cs: Any, gammas: Any, k: int, style: str) -> Case:
    words = f"{len(world.y)} rows, {k} folds, Cs={show(Cs)}, gammas={show(gammas)}"
    grid = {"Cs": np.array(Cs), "gammas": np.array(gammas)}
    return Case(words, world=world, **grid, splits=Splitter(k, style))


def draw_nesting(draw: Draw) -> Case:
    world, k = probes.draw_probe(draw, draw.integer(14, 50)), draw.integer(2, 3)
    return nesting(world, *probes.draw_grid(draw), k, draw.choice(probes.STYLES))


def on_splice(variant: Variant) -> Iterator[Case]:
    world, split = probes.splice_world(variant), Splitter(5)
    for labels in [world.y, *(world.y[train] for train, _ in data.lesson_folds(world.y))]:
        split.known[split.key(labels)] = data.lesson_folds(labels)
    words = "the lesson's nested search on splice"
    yield probes.prepared(Case(words, world=world, **lesson_grid(variant), splits=split), folds)


def inner_positions_on_x(run: Run) -> Wrong | None:
    """A fit on rows whose numbers are an inner split's positions, some of them held out."""
    fits, split, y = Log(run).fits, run["splits"], run["world"].y
    proper = {
        rows_of(rows)
        for fold in run.of(folds)
        for rows in [fold.train, *(fold.train[fit] for fit, _ in split(y[fold.train]))]
    }
    for number, fold in enumerate(run.of(folds), 1):
        for positions, _ in split(y[fold.train]):
            leaked = sorted(rows_of(positions) & rows_of(fold.validation))
            if leaked and rows_of(positions) in fits and rows_of(positions) not in proper:
                message = (
                    f"In outer fold {number}, a model of the inner search was fitted on "
                    f"{listing('row', leaked)}, which that fold holds out."
                )
                return probes.leak(run, message, positions, fold.train, fold.validation)
    return None


def judge(run: Run) -> None:
    probes.require_own_rows(run)
    expected = run.of(folds)
    got = numbers(run.value, (len(expected),), "The result")
    for number, (score, fold) in enumerate(zip(got, expected, strict=True), 1):
        if not close(score, fold.allowed).any():
            complaint = Wrong(
                f"Outer fold {number} scores {show(score)}, but the winner of its inner search, "
                f"refitted, scores {' or '.join(map(show, np.unique(fold.allowed)))}."
            )
            nearest = [abs(s - f.allowed).min() for s, f in zip(got, expected, strict=True)]
            complaint.got, complaint.gap = got, max(nearest)
            outer = [(fold.train, fold.validation) for fold in expected]
            raise inner_positions_on_x(run) or probes.explain_fits(run, complaint, outer)


def judge_leaks(run: Run) -> None:
    """These leaks can leave every number as it should be."""
    judge(run)
    if complaint := inner_positions_on_x(run):
        raise complaint
    tied = [n for n, fold in enumerate(run.of(folds)) if len(set(fold.allowed)) > 1]
    luckiest = all(close(run.value[n], run.of(folds)[n].allowed.max()) for n in tied)
    if len(tied) > 3 and luckiest and rivals_see_outer_rows(run):
        raise Wrong("Of tied winners, the one that does best on the outer fold is taken.", "ties")


def rivals_see_outer_rows(run: Run) -> bool:
    uses = Log(run).uses
    return all(
        len({model for model, _, asked in uses if asked == rows_of(fold.validation)}) > 1
        for fold in run.of(folds)
    )


task = exercise.task(
    "nested_cv_scores",
    10,
    judge,
    driver=f"{probes.DRIVERS}:search",
    essence=lambda run: [
        score
        for score, fold in zip(run.value, run.of(folds), strict=True)
        if len(fold.allowed) == 1
    ],
    hints=(
        "Think of 'search, then refit' as one way of training, and cross-validate that.",
        "For each outer fold, first cut out X[train] and y[train]. Everything but the final score "
        "happens within those, and the inner splits count positions in them.",
        "Give the cut-out rows and split(y[train]) to your grid_search, fit a new model with the "
        "winning pair on all of them, and score it on the outer validation rows.",
    ),
)
task.check(
    "one score for each outer fold",
    Examples(
        nesting(probe(12), [1.0], [0.1], 2, "tidy"), nesting(probe(30), [1.0], [0.1], 3, "sparse")
    ),
)
task.check(
    "the search never sees the outer fold",
    Examples(
        nesting(probe(8), [1.0, 10.0], [0.1], 2, "tidy"),
        nesting(probe(60, salt=1), [1.0, 10.0], [0.1, 0.5], 3, "shuffled"),
        nesting(probe(60, sway=0, final=43), [1.0, 2.0, 4.0], [0.1], 5, "tidy"),
    ),
    judge_leaks,
)
task.check(
    "each fold refits its own winner",
    Examples(
        nesting(probe(70, [-1, 1], 2), [8, 2, 4], [0.5, 0.25], 3, "sparse"),
        # With these salts, no two ways to sum up the inner folds give the same scores.
        *(nesting(probe(45, salt=salt), [1.0, 5.0], [0.1, 0.7], 3, "sparse") for salt in (45, 3)),
        # With this one, choosing C and gamma one after the other changes a score.
        nesting(probe(60, salt=60), [1.0, 5.0], [0.1, 0.7], 2, "shuffled"),
        nesting(probe(24, ["a", "b", "c"], 3), [0.5, 3.0], [2.0], 2, "shuffled"),
        nesting(probe(24, skill=0, final=12), [1.0, 2.0], [0.1], 2, "tidy"),
        nesting(probe(1200, sway=0.02, final=600), [1.0, 2.0], [0.1, 0.3], 2, "tidy"),
    ),
)
task.check("the scores for any grid and folds", Drawn(draw_nesting, 3))
task.check(
    "the lesson's nested estimate",
    Lesson(on_splice, lambda scores: {"nested_mean": float(np.mean(scores))}),
)
