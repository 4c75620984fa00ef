"""How nested cross-validation goes wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course import model_mistakes as common
from grader.course.drivers.worlds import Array, Splitter, World
from grader.course.ex04_nested_cv import (
    Fold,
    folds,
    inner_positions_on_x,
    outer_scores,
    task,
)
from grader.course.probes import Log, grid_scores, rows_of, tied_best
from grader.engine.expect import close
from grader.engine.task import Run, attempt


def follows(mistake: str, advice: str, *recipes: Callable[..., Any]) -> None:
    """Name a mistake when each score is one that `recipe(fold, *case)` allows for its fold."""

    def fits(run: Run, recipe: Callable[..., Any]) -> bool:
        allowed = [recipe(fold, *run.case.args.values()) for fold in run.of(folds)]
        return all(close(s, np.asarray(a)).any() for s, a in zip(run.value, allowed, strict=True))

    def evidence(runs: list[Run]) -> list[Run]:
        matches = any(all(attempt(fits, run, recipe) for run in runs) for recipe in recipes)
        return [run for run in runs if run.about in ("value", "leak") and matches]

    task.proven_by(mistake, advice, evidence)


def picking(merit: Callable[..., Array]) -> Callable[..., Array]:
    """The recipe that refits properly, but takes the pair with the highest `merit`."""
    return lambda fold, world, Cs, gammas, split: outer_scores(
        world, Cs, gammas, tied_best(merit(fold, world, Cs, gammas, split)), *fold[:2]
    )


def refitting(rows: Callable[..., list[Array]]) -> Callable[..., Array]:
    """The recipe that picks properly, but fits the winner on one of these sets of rows."""

    def recipe(fold: Fold, world: World, Cs: Array, gammas: Array, split: Splitter) -> Array:
        cells = tied_best(fold.inner.mean(axis=2))
        options = rows(fold, world, split)
        return np.hstack([outer_scores(world, Cs, gammas, cells, r, fold[1]) for r in options])

    return recipe


common.add_data_mistakes(task)
task.once_shows(
    "inner-indices-on-full-x",
    "The outer validation rows leak into the search. split(y[train]) counts positions within "
    "y[train], not within X.",
    lambda run: run.wrong and inner_positions_on_x(run),
)
follows(
    "inner-score-returned",
    "The inner search's best score is returned. That score chose the winner, so it flatters. The "
    "honest one comes from the outer validation rows.",
    lambda fold, *_: fold.inner.mean(axis=2).max(),
)
follows(
    "tuned-once",
    "The search is run once, on all the rows. Then every outer fold has helped to choose the pair "
    "that it is about to judge. Each outer fold needs its own search.",
    picking(lambda fold, w, Cs, gammas, split: grid_scores(w, Cs, gammas, split(w.y)).mean(axis=2)),
)
follows(
    "outer-fold-picks",
    "The outer validation rows choose the winner. They can only judge a choice that was made "
    "without them, by the inner splits.",
    picking(lambda fold, w, Cs, gammas, split: grid_scores(w, Cs, gammas, [fold[:2]])[..., 0]),
)
follows(
    "no-refit",
    common.NO_REFIT,
    refitting(lambda fold, w, split: [fold.train[fit] for fit, _ in split(w.y[fold.train])]),
)
follows(
    "refit-on-all-rows",
    "The winner is refitted on the rows that then score it. The refit uses the outer training "
    "rows, and no others.",
    refitting(lambda fold, w, split: [np.arange(len(w.y)), np.hstack(fold[:2])]),
)

follows("minimised", common.MINIMISED, picking(lambda fold, *_: -fold.inner.mean(axis=2)))
follows(
    "zipped-grid",
    common.ZIPPED,
    picking(lambda fold, *_: fold.inner.mean(axis=2) + 2 * np.eye(*fold.inner.shape[:2])),
)
follows(
    "last-pair-refitted",
    "The last pair of the grid is refitted, not the best. After a loop, its variables hold "
    "whatever came last: keep the winner under a name of its own.",
    picking(lambda fold, *_: np.arange(fold.inner[..., 0].size).reshape(fold.inner.shape[:2])),
)
follows(
    "c-gamma-swapped",
    common.SWAPPED,
    lambda fold, world, Cs, gammas, split: outer_scores(
        world, gammas, Cs, tied_best(fold.inner.mean(axis=2)).T, *fold[:2]
    ),
)
for name, (advice, averages) in common.MISAVERAGES.items():
    follows(
        name,
        advice,
        *(
            picking(
                lambda fold, world, Cs, gammas, split, average=average: average(
                    fold.inner, common.fold_sizes(split(world.y[fold.train]))
                )
            )
            for average in averages
        ),
    )


def one_pair_everywhere(runs: list[Run]) -> list[Run]:
    """In every run, all the outer folds are scored by models with the same C and gamma."""
    for run in runs:
        outer = {(rows_of(fold.train), rows_of(fold.validation)) for fold in run.of(folds)}
        scored = [use for use in Log(run).uses if use[1:] in outer]
        if {use[1:] for use in scored} != outer or len({use[0] for use in scored}) > 1:
            return []
        if run.failed and run["Cs"].size * run["gammas"].size == 1:
            return []
    return [run for run in runs if run.about == "value"]


task.proven_by(
    "one-pair-everywhere",
    "One pair of C and gamma serves every outer fold. Each fold has to refit the winner of its own "
    "search, even if the folds disagree: any other search has used rows that it holds out.",
    one_pair_everywhere,
)


def so_far(fold: Fold, *case: Any) -> list[Array]:
    """The inner means of each outer fold up to this one."""
    every = folds(*case)
    last = [rows_of(other.validation) for other in every].index(rows_of(fold.validation))
    return [other.inner.mean(axis=2) for other in every[: last + 1]]


follows(
    "winner-carried-over",
    "A winner is carried over from an earlier outer fold. That search used rows which this fold "
    "holds out. Start the search, and its best score, afresh in each outer fold.",
    picking(lambda *case: np.max(so_far(*case), axis=0)),
)


def on_other_train(rows: Callable[[Fold, int], Array]) -> Callable[..., Array]:
    """The recipe that does everything properly, on these rows in place of the outer train."""

    def recipe(fold: Fold, world: World, Cs: Array, gammas: Array, split: Splitter) -> Array:
        train = rows(fold, len(world.y))
        splits = [(train[fit], train[out]) for fit, out in split(world.y[train])]
        cells = tied_best(grid_scores(world, Cs, gammas, splits).mean(axis=2))
        return outer_scores(world, Cs, gammas, cells, train, fold.validation)

    return recipe


follows(
    "train-reordered",
    "The outer training rows are put in another order. split(y[train]) then deals other inner "
    "folds. Index with train just as it comes.",
    on_other_train(lambda fold, n: np.sort(fold.train)),
)
follows(
    "train-assumed-complement",
    common.MISREADINGS["train-assumed-complement"][0],
    on_other_train(lambda fold, n: np.setdiff1d(np.arange(n), fold.validation)),
)


def near_the_mean(run: Run) -> bool:
    low, high = (np.mean([end(fold.allowed) for fold in run.of(folds)]) for end in (min, max))
    return np.ndim(run.value) == 0 and bool(low - 1e-6 <= run.value <= high + 1e-6)


def outer_rows_unasked(run: Run) -> bool:
    asked = {rows for _, _, rows in Log(run).uses}
    outer = [rows_of(fold.validation) for fold in run.of(folds)]
    return bool(asked) and run.about == "value" and not any(rows in asked for rows in outer)


def own_inner_folds(run: Run) -> bool:
    """The outer folds are as given, but the models within them are fitted on other rows."""
    fits, outer = set(Log(run).fits), [rows_of(fold.train) for fold in run.of(folds)]
    given = {
        rows_of(fold.train[fit])
        for fold in run.of(folds)
        for fit, _ in run["splits"](run["world"].y[fold.train])
    }
    foreign = fits - given - set(outer)
    contained = all(any(rows < train for train in outer) for rows in foreign)
    return len(foreign) > len(outer) and contained and set(outer) <= fits


task.always_shows("mean-only", common.MEAN_ONLY, near_the_mean)
task.always_shows(
    "outer-fold-picks",
    "The outer validation rows break ties between winners. They can only judge a choice that was "
    "made without them: take any of the tied pairs.",
    lambda run: run.about == "ties",
)
task.always_shows(
    "outer-rows-unscored",
    "No model from make_model is scored on the outer validation rows. Build the winner with "
    "make_model, refit it, and let those rows give the score.",
    outer_rows_unasked,
)
task.always_shows(
    "other-inner-folds",
    "The inner search uses other folds than split(y[train]). The same split serves both loops.",
    own_inner_folds,
)
