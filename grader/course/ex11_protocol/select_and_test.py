"""The protocol: choose by cross-validation, refit, and open the test set once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data, figures, probes
from grader.course import model_mistakes as common
from grader.course.drivers.worlds import Array, Params, Splits, World, deal
from grader.course.fits import splice_of
from grader.course.probes import Log, fold_scores, params, probe, tied_best
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import Wrong, expect, parts, require, same
from grader.engine.show import describe, listing, show
from grader.engine.task import Exercise, Run

exercise = Exercise("ex11_protocol", "The protocol", FROM_SCRATCH)
NAMES = ("linear", "rbf", "forest", "tree", "neighbours")


def by_fold(world: World, n: int, candidates: dict[str, Params], splits: Splits) -> Array:
    return np.array([fold_scores(world, model, splits) for model in candidates.values()])


def winners(world: World, n: int, candidates: dict[str, Params], splits: Splits) -> Any:
    """The test accuracy of each tied winner."""
    tied = tied_best(by_fold(world, n, candidates, splits).mean(axis=1))
    return {
        name: world.accuracy(model, np.arange(n), np.arange(n, len(world.y)))
        for (name, model), wins in zip(candidates.items(), tied, strict=True)
        if wins
    }


def choosing(world: World, n: int, rivals: int, splits: Splits) -> Case:
    candidates = {name: Params(kind=name) for name in NAMES[:rivals]}
    words = f"{n} training rows, {len(splits)} folds, {listing('candidate', candidates)}"
    return Case(words, world=world, n=n, candidates=candidates, splits=splits)


def draw_choosing(draw: Draw) -> Case:
    n = draw.integer(10, 40)
    world = probes.draw_probe(draw, n + 23)
    return choosing(world, n, draw.integer(1, 5), probes.draw_splits(draw, n))


def contest(words: str, split: data.Split, models: list[Params], seed: int = 0) -> Case:
    candidates = {f"{m.kind} C={m.C:g} gamma={m.gamma:g}": m for m in models}
    world, splits = probes.real(*split), data.lesson_folds(split.y_train, seed)
    case = Case(words, world=world, n=len(split.y_train), candidates=candidates, splits=splits)
    return probes.prepared(case, winners)


def lesson_contests(variant: Variant) -> Iterator[Case]:
    best = [
        params(figures.BEST_LINEAR_C, kind="linear"),
        params(figures.BEST_C, figures.BEST_GAMMA),
    ]
    yield contest("linear against RBF on splice", splice_of(variant), best)
    if not variant.full:
        return
    linear = [params(C, kind="linear") for C in figures.LINEAR_CS]
    yield contest("the linear models on splice", splice_of(variant), linear)
    linear = [params(C, kind="linear") for C in (0.01, 0.1, 1, 10, 100)]
    rbf = [params(C, gamma) for C in (0.1, 1, 10, 100) for gamma in (0.01, 0.1, 1, 10)]
    for seed in range(20):
        for models in (linear, rbf):
            yield contest(
                f"iris, split {seed}", data.holdout(*data.iris("petals"), seed), models, seed
            )


def lesson_figures(results: list[Any]) -> dict[str, float]:
    scores = [float(score) for _, score in results]
    found = {"rbf_test": scores[0]}
    if scores[1:]:
        found["linear_test"] = scores[1]
        found |= {"iris_linear": sum(scores[2::2]) / 20, "iris_rbf": sum(scores[3::2]) / 20}
    return found


def on_test_set(run: Run) -> list[tuple[str, frozenset[int]]]:
    """Each model that was asked about test rows, and the rows that it had been fitted on."""
    uses = Log(run).uses
    return [(model.kind, fitted) for model, fitted, asked in uses if max(asked) >= run["n"]]


def judge(run: Run) -> None:
    probes.require_own_rows(run)
    n, candidates = run["n"], run["candidates"]
    test = range(n, len(run["world"].y))
    for fitted in Log(run).fits:
        if leaked := sorted(row - n for row in fitted if row >= n):
            message = f"A model was fitted on test {listing('row', leaked)}."
            raise probes.leak(run, message, fitted, range(n), test)
    name, accuracy = parts(run.value, "name", "test_accuracy")
    known = isinstance(name, str) and name in candidates
    require(known, f"The name should be a key of candidates, but it is {describe(name)}.", "name")
    if others := sorted({kind for kind, _ in on_test_set(run)} - {name}):
        message = f"The winner is {name}, but the test set was shown to {' and '.join(others)}."
        raise Wrong(message, "peeked")
    if name not in run.of(winners):
        means = dict(zip(candidates, run.of(by_fold).mean(axis=1), strict=True))
        best = next(iter(run.of(winners)))
        raise Wrong(
            f"{name} is chosen, with a mean validation accuracy of {show(means[name])}, but "
            f"{best} has {show(means[best])}.",
            "winner",
        )
    for _, fitted in on_test_set(run):
        message = f"The test set was shown to a model fitted on {len(fitted)} of the {n} rows."
        require(len(fitted) == n, message, "partial-fit")
    expect(accuracy, run.of(winners)[name], "The test accuracy")


task = exercise.task(
    "select_and_test",
    6,
    judge,
    driver=f"{probes.DRIVERS}:select",
    essence=lambda run: run.value if len(run.of(winners)) == 1 else None,
    hints=(
        "The test set has one use, at the very end. The choice is made without it.",
        "Give each candidate the mean of your cross_val_scores on the training set, and take the "
        "name with the highest.",
        "Fit that one candidate on the whole training set, and score it on the test set once.",
    ),
)
task.check(
    "the best mean wins",
    Examples(
        choosing(probe(35, salt=1), 12, 2, deal(12, 2, "tidy")),
        # With these salts, no two ways to sum up the folds always pick the same winner.
        *(
            choosing(probe(53, [-1, 1], salt), 30, 5, deal(30, 3, "sparse"))
            for salt in (405, 43, 0)
        ),
        choosing(probe(35, skill=0, final=12), 12, 2, deal(12, 2, "sparse")),
        *(
            choosing(probe(623, salt=salt, sway=0.01, final=600), 600, 4, deal(600, 2, "tidy"))
            for salt in range(2)
        ),
    ),
)
task.check(
    "only the refitted winner sees the test set",
    Examples(
        choosing(probe(35, ["a", "b", "c"]), 12, 1, deal(12, 3, "sparse")),
        choosing(probe(35, sway=0, final=12), 12, 3, deal(12, 2, "tidy")),
    ),
)
task.check("the protocol for any candidates", Drawn(draw_choosing, 6))
task.check("the lesson's choice", Lesson(lesson_contests, lesson_figures))
common.add_data_mistakes(task)
task.once_shows("fitted-on-test-rows", common.FITTED_ON_TEST, lambda run: run.about == "leak")


def picks(mistake: str, advice: str, *merits: Callable[..., Array]) -> None:
    """Name a mistake when the chosen candidate always has the highest `merit(*case)`."""

    def follows(run: Run, merit: Callable[..., Array]) -> bool:
        return bool(tied_best(run.of(merit))[list(run["candidates"]).index(run.value[0])])

    def evidence(runs: list[Run]) -> list[Run]:
        matches = any(all(follows(run, merit) for run in runs) for merit in merits)
        misled = any(run.value[0] not in run.of(winners) for run in runs)
        return [run for run in runs if run.failed and matches and misled]

    task.proven_by(mistake, advice, evidence)


def scored_on(splits: Callable[[Splits, int, int], Splits]) -> Callable[..., Array]:
    return lambda world, n, candidates, given: by_fold(
        world, n, candidates, splits(given, n, len(world.y))
    ).mean(axis=1)


picks(
    "chosen-by-test-set",
    "The test set chooses the winner. Its score is then the best of several tries, which flatters. "
    "Choose by cross-validation, and open the test set afterwards.",
    scored_on(lambda splits, n, rows: [(np.arange(n), np.arange(n, rows))]),
)
picks(
    "scored-on-training-rows",
    common.MISREADINGS["scored-on-training-rows"][0],
    scored_on(lambda splits, n, rows: [(np.arange(n), np.arange(n))]),
    scored_on(lambda splits, n, rows: [(train, train) for train, _ in splits]),
)
picks("minimised", common.MINIMISED, lambda *case: -by_fold(*case).mean(axis=1))
picks(
    "names-compared",
    "The names are compared, not their scores. max of a dict looks at its keys unless you tell it "
    "what to go by.",
    lambda world, n, candidates, splits: np.argsort(np.argsort(list(candidates))),
)
for mistake, (advice, averages) in common.MISAVERAGES.items():
    picks(
        mistake,
        advice,
        *(
            lambda *case, average=average: average(by_fold(*case), common.fold_sizes(case[-1]))
            for average in averages
        ),
    )
picks(
    "spread-penalised",
    "A candidate is marked down for its bad folds. That is another rule than this one, in which "
    "the mean over the splits alone decides.",
    lambda *case: by_fold(*case).mean(axis=1) - by_fold(*case).std(axis=1),
    lambda *case: by_fold(*case).mean(axis=1) - by_fold(*case).std(axis=1, ddof=1),
    lambda *case: by_fold(*case).min(axis=1),
)
task.always_shows(
    "wrong-model-tested",
    "The model that is tested is not the one that is named. After a loop, its variable holds the "
    "last candidate: look the winner up by its name.",
    lambda run: run.about == "peeked" and run.value[0] not in dict(on_test_set(run)),
)
task.always_shows(
    "losers-see-test-set",
    "More than one candidate sees the test set. Even to break a tie, or just to look, that spends "
    "it. Finish choosing first, then test the winner alone.",
    lambda run: run.about == "peeked",
)
task.always_shows("no-refit", common.NO_REFIT, lambda run: run.about == "partial-fit")
task.always_shows(
    "cv-score-returned",
    "The cross-validated score is returned. It chose the winner, so it flatters. Report the "
    "accuracy on the test set.",
    lambda run: same(run.value[1], run.of(by_fold).mean(axis=1).max()),
)
task.always_shows(
    "training-score-returned",
    "The winner's accuracy on its training rows is returned. That measures memory. Report the "
    "accuracy on the test set.",
    lambda run: (
        run.about == "value"
        and not on_test_set(run)
        and any(len(fitted) == run["n"] and fitted == asked for _, fitted, asked in Log(run).uses)
    ),
)
