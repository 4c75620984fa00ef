"""nested_cv_scores: the search is part of training, and never sees the outer fold."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Dataset, Splitter
from grader.course.shared import model_mistakes, stand_ins
from grader.course.shared.stand_ins import (
    Log,
    grid_scores,
    lesson_grid,
    params,
    rows_of,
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
    Evidence,
    Examples,
    RealData,
    Run,
    Task,
    Wrong,
    close,
    in_every_run,
    listing,
    numbers,
    show,
)


class Fold(NamedTuple):
    """One outer fold: its rows, the inner accuracies, and the outer score of each tied winner."""

    train: Array
    validation: Array
    inner: Array
    allowed: Array


def outer_scores(
    dataset: Dataset, Cs: Array, gammas: Array, cells: Array, fitted: Array, rows: Array
) -> Array:
    pairs = np.argwhere(cells)
    return np.array([dataset.accuracy(params(Cs[i], gammas[j]), fitted, rows) for i, j in pairs])


def folds(dataset: Dataset, Cs: Array, gammas: Array, split: Splitter) -> list[Fold]:
    found = []
    for train, validation in split(dataset.y):
        splits = [(train[fit], train[out]) for fit, out in split(dataset.y[train])]
        inner = grid_scores(dataset, Cs, gammas, splits)
        allowed = outer_scores(
            dataset, Cs, gammas, tied_best(inner.mean(axis=2)), train, validation
        )
        found.append(Fold(train, validation, inner, allowed))
    return found


def nesting(dataset: Dataset, Cs: Any, gammas: Any, k: int, style: str) -> Case:
    words = f"{len(dataset.y)} rows, {k} folds, Cs={show(Cs)}, gammas={show(gammas)}"
    grid = {"Cs": np.array(Cs), "gammas": np.array(gammas)}
    return Case(words, dataset=dataset, **grid, splits=Splitter(k, style))


def draw_nesting(draw: Draw) -> Case:
    dataset, k = stand_ins.draw_synthetic(draw, draw.integer(14, 50)), draw.integer(2, 3)
    return nesting(dataset, *stand_ins.draw_grid(draw), k, draw.choice(stand_ins.STYLES))


def on_splice(options: CaseOptions) -> Iterator[Case]:
    dataset, split = stand_ins.splice_dataset(options), Splitter(5)
    for labels in [dataset.y, *(dataset.y[train] for train, _ in data.lesson_folds(dataset.y))]:
        split.known[split.key(labels)] = data.lesson_folds(labels)
    words = "the lesson's nested search on splice"
    yield stand_ins.prepared(
        Case(words, dataset=dataset, **lesson_grid(options), splits=split), folds
    )


def inner_positions_on_x(run: Run) -> Wrong | None:
    """A fit on rows whose numbers are an inner split's positions, some of them held out."""
    fits, split, y = Log(run).fits, run["splits"], run["dataset"].y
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
                return stand_ins.leak(run, message, positions, fold.train, fold.validation)
    return None


def judge(run: Run) -> None:
    stand_ins.require_own_rows(run)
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
            raise inner_positions_on_x(run) or stand_ins.explain_fits(run, complaint, outer)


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


task = Task(
    "nested_cv_scores",
    10,
    judge,
    driver=f"{stand_ins.DRIVERS}:search",
    invariant=lambda run: [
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
        nesting(synthetic(12), [1.0], [0.1], 2, "tidy"),
        nesting(synthetic(30), [1.0], [0.1], 3, "sparse"),
    ),
)
task.check(
    "the search never sees the outer fold",
    Examples(
        nesting(synthetic(8), [1.0, 10.0], [0.1], 2, "tidy"),
        nesting(synthetic(60, salt=1), [1.0, 10.0], [0.1, 0.5], 3, "shuffled"),
        nesting(synthetic(60, sway=0, final=43), [1.0, 2.0, 4.0], [0.1], 5, "tidy"),
    ),
    judge_leaks,
)
task.check(
    "each fold refits its own winner",
    Examples(
        nesting(synthetic(70, [-1, 1], 2), [8, 2, 4], [0.5, 0.25], 3, "sparse"),
        # With these salts, no two ways to sum up the inner folds give the same scores.
        *(
            nesting(synthetic(45, salt=salt), [1.0, 5.0], [0.1, 0.7], 3, "sparse")
            for salt in (45, 3)
        ),
        # With this one, choosing C and gamma one after the other changes a score.
        nesting(synthetic(60, salt=60), [1.0, 5.0], [0.1, 0.7], 2, "shuffled"),
        nesting(synthetic(24, ["a", "b", "c"], 3), [0.5, 3.0], [2.0], 2, "shuffled"),
        nesting(synthetic(24, skill=0, final=12), [1.0, 2.0], [0.1], 2, "tidy"),
        nesting(synthetic(1200, sway=0.02, final=600), [1.0, 2.0], [0.1, 0.3], 2, "tidy"),
    ),
)
task.check("the scores for any grid and folds", Drawn(draw_nesting, 3))
task.check(
    "the lesson's nested estimate",
    RealData(on_splice, lambda scores: {"nested_mean": float(np.mean(scores))}),
)


def follows(*recipes: Callable[..., Any]) -> Evidence:
    """Each score is one that `recipe(fold, *case)` allows for its fold."""

    def fits(recipe: Callable[..., Any], run: Run) -> bool:
        allowed = [recipe(fold, *run.case.args.values()) for fold in run.of(folds)]
        return all(close(s, np.asarray(a)).any() for s, a in zip(run.value, allowed, strict=True))

    symptoms = (partial(fits, recipe) for recipe in recipes)
    return in_every_run(*symptoms, showing=lambda run: run.flaw in ("value", "leak"))


def picking(merit: Callable[..., Array]) -> Callable[..., Array]:
    """The recipe that refits properly, but takes the pair with the highest `merit`."""
    return lambda fold, dataset, Cs, gammas, split: outer_scores(
        dataset, Cs, gammas, tied_best(merit(fold, dataset, Cs, gammas, split)), *fold[:2]
    )


def refitting(rows: Callable[..., list[Array]]) -> Callable[..., Array]:
    """The recipe that picks properly, but fits the winner on one of these sets of rows."""

    def recipe(fold: Fold, dataset: Dataset, Cs: Array, gammas: Array, split: Splitter) -> Array:
        cells = tied_best(fold.inner.mean(axis=2))
        options = rows(fold, dataset, split)
        return np.hstack([outer_scores(dataset, Cs, gammas, cells, r, fold[1]) for r in options])

    return recipe


model_mistakes.add_data_mistakes(task)
task.once_shows(
    "inner-indices-on-full-x",
    "The outer validation rows leak into the search.",
    "split(y[train]) counts positions within y[train], not within X.",
    lambda run: run.wrong and inner_positions_on_x(run),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "inner-score-returned",
    "The inner search's best score is returned.",
    "That score chose the winner, so it flatters. The honest one comes from the outer validation "
    "rows.",
    follows(lambda fold, *_: fold.inner.mean(axis=2).max()),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "tuned-once",
    "The search is run once, on all the rows.",
    "Then every outer fold has helped to choose the pair that it is about to judge. Each outer "
    "fold needs its own search.",
    follows(
        picking(
            lambda fold, w, Cs, gammas, split: grid_scores(w, Cs, gammas, split(w.y)).mean(axis=2)
        )
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "outer-fold-picks",
    "The outer validation rows choose the winner.",
    "They can only judge a choice that was made without them, by the inner splits.",
    follows(
        picking(lambda fold, w, Cs, gammas, split: grid_scores(w, Cs, gammas, [fold[:2]])[..., 0])
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "no-refit",
    *model_mistakes.NO_REFIT,
    follows(
        refitting(lambda fold, w, split: [fold.train[fit] for fit, _ in split(w.y[fold.train])])
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "refit-on-all-rows",
    "The winner is refitted on the rows that then score it.",
    "The refit uses the outer training rows, and no others.",
    follows(refitting(lambda fold, w, split: [np.arange(len(w.y)), np.hstack(fold[:2])])),
    keeps=MISSED_IDEA,
)

task.proven_by(
    "minimised",
    *model_mistakes.MINIMISED,
    follows(picking(lambda fold, *_: -fold.inner.mean(axis=2))),
    keeps=CONVENTION,
)
task.proven_by(
    "zipped-grid",
    *model_mistakes.ZIPPED,
    follows(picking(lambda fold, *_: fold.inner.mean(axis=2) + 2 * np.eye(*fold.inner.shape[:2]))),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "last-pair-refitted",
    "The last pair of the grid is refitted, not the best.",
    "After a loop, its variables hold whatever came last: keep the winner under a name of its own.",
    follows(
        picking(lambda fold, *_: np.arange(fold.inner[..., 0].size).reshape(fold.inner.shape[:2]))
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "c-gamma-swapped",
    *model_mistakes.SWAPPED,
    follows(
        lambda fold, dataset, Cs, gammas, split: outer_scores(
            dataset, gammas, Cs, tied_best(fold.inner.mean(axis=2)).T, *fold[:2]
        )
    ),
    keeps=CONVENTION,
)
for name, (headline, advice, averages, keeps) in model_mistakes.MISAVERAGES.items():
    task.proven_by(
        name,
        headline,
        advice,
        follows(
            *(
                picking(
                    lambda fold, dataset, Cs, gammas, split, average=average: average(
                        fold.inner, model_mistakes.fold_sizes(split(dataset.y[fold.train]))
                    )
                )
                for average in averages
            )
        ),
        keeps=keeps,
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
    return [run for run in runs if run.flaw == "value"]


task.proven_by(
    "one-pair-everywhere",
    "One pair of C and gamma serves every outer fold.",
    "Each fold has to refit the winner of its own search, even if the folds disagree: any other "
    "search has used rows that it holds out.",
    one_pair_everywhere,
    keeps=MISSED_IDEA,
)


def so_far(fold: Fold, *case: Any) -> list[Array]:
    """The inner means of each outer fold up to this one."""
    every = folds(*case)
    last = [rows_of(other.validation) for other in every].index(rows_of(fold.validation))
    return [other.inner.mean(axis=2) for other in every[: last + 1]]


task.proven_by(
    "winner-carried-over",
    "A winner is carried over from an earlier outer fold.",
    "That search used rows which this fold holds out. Start the search, and its best score, "
    "afresh in each outer fold.",
    follows(picking(lambda *case: np.max(so_far(*case), axis=0))),
    keeps=MISSED_IDEA,
)


def on_other_train(rows: Callable[[Fold, int], Array]) -> Callable[..., Array]:
    """The recipe that does everything properly, on these rows in place of the outer train."""

    def recipe(fold: Fold, dataset: Dataset, Cs: Array, gammas: Array, split: Splitter) -> Array:
        train = rows(fold, len(dataset.y))
        splits = [(train[fit], train[out]) for fit, out in split(dataset.y[train])]
        cells = tied_best(grid_scores(dataset, Cs, gammas, splits).mean(axis=2))
        return outer_scores(dataset, Cs, gammas, cells, train, fold.validation)

    return recipe


task.proven_by(
    "train-reordered",
    "The outer training rows are put in another order.",
    "split(y[train]) then deals other inner folds. Index with train just as it comes.",
    follows(on_other_train(lambda fold, n: np.sort(fold.train))),
    keeps=SLIP,
)
task.proven_by(
    "train-assumed-complement",
    *model_mistakes.MISREADINGS["train-assumed-complement"][:2],
    follows(on_other_train(lambda fold, n: np.setdiff1d(np.arange(n), fold.validation))),
    keeps=SLIP,
)


def near_the_mean(run: Run) -> bool:
    low, high = (np.mean([end(fold.allowed) for fold in run.of(folds)]) for end in (min, max))
    return np.ndim(run.value) == 0 and bool(low - 1e-6 <= run.value <= high + 1e-6)


def outer_rows_unasked(run: Run) -> bool:
    asked = {rows for _, _, rows in Log(run).uses}
    outer = [rows_of(fold.validation) for fold in run.of(folds)]
    return bool(asked) and run.flaw == "value" and not any(rows in asked for rows in outer)


def own_inner_folds(run: Run) -> bool:
    """The outer folds are as given, but the models within them are fitted on other rows."""
    fits, outer = set(Log(run).fits), [rows_of(fold.train) for fold in run.of(folds)]
    given = {
        rows_of(fold.train[fit])
        for fold in run.of(folds)
        for fit, _ in run["splits"](run["dataset"].y[fold.train])
    }
    foreign = fits - given - set(outer)
    contained = all(any(rows < train for train in outer) for rows in foreign)
    return len(foreign) > len(outer) and contained and set(outer) <= fits


task.always_shows("mean-only", *model_mistakes.MEAN_ONLY, near_the_mean, keeps=CONVENTION)
task.always_shows(
    "outer-fold-picks",
    "The outer validation rows break ties between winners.",
    "They can only judge a choice that was made without them: take any of the tied pairs.",
    lambda run: run.flaw == "ties",
    reuses_id=True,
    keeps=MISSED_IDEA,
)
task.always_shows(
    "outer-rows-unscored",
    "No model from make_model is scored on the outer validation rows.",
    "Build the winner with make_model, refit it, and let those rows give the score.",
    outer_rows_unasked,
    keeps=MISSED_IDEA,
)
task.always_shows(
    "other-inner-folds",
    "The inner search uses other folds than split(y[train]).",
    "The same split serves both loops.",
    own_inner_folds,
    keeps=CONVENTION,
)
