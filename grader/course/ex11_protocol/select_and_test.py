"""select_and_test: choose by cross-validation, refit, and open the test set once."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.course import data, figures
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import model_mistakes, stand_ins
from grader.course.shared.fits import splice_of
from grader.course.shared.stand_ins import Log, fold_scores, params, synthetic, tied_best
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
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
    describe,
    expect,
    in_every_run,
    listing,
    parts,
    require,
    same,
    show,
)

NAMES = ("linear", "rbf", "forest", "tree", "neighbours")


def by_fold(dataset: Dataset, n: int, candidates: dict[str, Params], splits: Splits) -> Array:
    return np.array([fold_scores(dataset, model, splits) for model in candidates.values()])


def winners(dataset: Dataset, n: int, candidates: dict[str, Params], splits: Splits) -> Any:
    """The test accuracy of each tied winner."""
    tied = tied_best(by_fold(dataset, n, candidates, splits).mean(axis=1))
    return {
        name: dataset.accuracy(model, np.arange(n), np.arange(n, len(dataset.y)))
        for (name, model), wins in zip(candidates.items(), tied, strict=True)
        if wins
    }


def choosing(dataset: Dataset, n: int, rivals: int, splits: Splits) -> Case:
    candidates = {name: Params(kind=name) for name in NAMES[:rivals]}
    words = f"{n} training rows, {len(splits)} folds, {listing('candidate', candidates)}"
    return Case(words, dataset=dataset, n=n, candidates=candidates, splits=splits)


def draw_choosing(draw: Draw) -> Case:
    n = draw.integer(10, 40)
    dataset = stand_ins.draw_synthetic(draw, n + 23)
    return choosing(dataset, n, draw.integer(1, 5), stand_ins.draw_splits(draw, n))


def contest(words: str, split: data.Split, models: list[Params], seed: int = 0) -> Case:
    candidates = {f"{m.kind} C={m.C:g} gamma={m.gamma:g}": m for m in models}
    dataset, splits = stand_ins.real(*split), data.lesson_folds(split.y_train, seed)
    case = Case(words, dataset=dataset, n=len(split.y_train), candidates=candidates, splits=splits)
    return stand_ins.prepared(case, winners)


def lesson_contests(options: CaseOptions) -> Iterator[Case]:
    best = [
        params(figures.BEST_LINEAR_C, kind="linear"),
        params(figures.BEST_C, figures.BEST_GAMMA),
    ]
    yield contest("linear against RBF on splice", splice_of(options), best)
    if not options.full:
        return
    linear = [params(C, kind="linear") for C in figures.LINEAR_CS]
    yield contest("the linear models on splice", splice_of(options), linear)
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
    stand_ins.require_own_rows(run)
    n, candidates = run["n"], run["candidates"]
    stand_ins.require_no_fit_on_test_rows(run)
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


task = Task(
    "select_and_test",
    6,
    judge,
    driver=f"{stand_ins.DRIVERS}:select",
    invariant=lambda run: run.value if len(run.of(winners)) == 1 else None,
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
        choosing(synthetic(35, salt=1), 12, 2, deal(12, 2, "tidy")),
        # With these salts, no two ways to sum up the folds always pick the same winner.
        *(
            choosing(synthetic(53, [-1, 1], salt), 30, 5, deal(30, 3, "sparse"))
            for salt in (405, 43, 0)
        ),
        choosing(synthetic(35, skill=0, final=12), 12, 2, deal(12, 2, "sparse")),
        *(
            choosing(synthetic(623, salt=salt, sway=0.01, final=600), 600, 4, deal(600, 2, "tidy"))
            for salt in range(2)
        ),
    ),
)
task.check(
    "only the refitted winner sees the test set",
    Examples(
        choosing(synthetic(35, ["a", "b", "c"]), 12, 1, deal(12, 3, "sparse")),
        choosing(synthetic(35, sway=0, final=12), 12, 3, deal(12, 2, "tidy")),
    ),
)
task.check("the protocol for any candidates", Drawn(draw_choosing, 6))
task.check("the lesson's choice", RealData(lesson_contests, lesson_figures))
model_mistakes.add_data_mistakes(task)
task.once_shows(
    "fitted-on-test-rows",
    *model_mistakes.FITTED_ON_TEST,
    lambda run: run.flaw == "leak",
    keeps=MISSED_IDEA,
)


def picks(*merits: Callable[..., Array]) -> Evidence:
    """The chosen candidate always has the highest `merit(*case)`, and is not always a winner."""

    def follows(merit: Callable[..., Array], run: Run) -> bool:
        return bool(tied_best(run.of(merit))[list(run["candidates"]).index(run.value[0])])

    proof = in_every_run(*(partial(follows, merit) for merit in merits))
    return lambda runs: proof(runs) * any(run.value[0] not in run.of(winners) for run in runs)


def scored_on(splits: Callable[[Splits, int, int], Splits]) -> Callable[..., Array]:
    return lambda dataset, n, candidates, given: by_fold(
        dataset, n, candidates, splits(given, n, len(dataset.y))
    ).mean(axis=1)


task.proven_by(
    "chosen-by-test-set",
    "The test set chooses the winner.",
    "Its score is then the best of several tries, which flatters. Choose by cross-validation, and "
    "open the test set afterwards.",
    picks(scored_on(lambda splits, n, rows: [(np.arange(n), np.arange(n, rows))])),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "scored-on-training-rows",
    *model_mistakes.MISREADINGS["scored-on-training-rows"][:2],
    picks(
        scored_on(lambda splits, n, rows: [(np.arange(n), np.arange(n))]),
        scored_on(lambda splits, n, rows: [(train, train) for train, _ in splits]),
    ),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "minimised",
    *model_mistakes.MINIMISED,
    picks(lambda *case: -by_fold(*case).mean(axis=1)),
    keeps=CONVENTION,
)
task.proven_by(
    "names-compared",
    "The names are compared, not their scores.",
    "max of a dict looks at its keys unless you tell it what to go by.",
    picks(lambda dataset, n, candidates, splits: np.argsort(np.argsort(list(candidates)))),
    keeps=MISSED_IDEA,
)
for mistake, (headline, advice, averages, keeps) in model_mistakes.MISAVERAGES.items():
    task.proven_by(
        mistake,
        headline,
        advice,
        picks(
            *(
                lambda *case, average=average: average(
                    by_fold(*case), model_mistakes.fold_sizes(case[-1])
                )
                for average in averages
            )
        ),
        keeps=keeps,
    )
task.proven_by(
    "spread-penalised",
    "A candidate is marked down for its bad folds.",
    "That is another rule than this one, in which the mean over the splits alone decides.",
    picks(
        lambda *case: by_fold(*case).mean(axis=1) - by_fold(*case).std(axis=1),
        lambda *case: by_fold(*case).mean(axis=1) - by_fold(*case).std(axis=1, ddof=1),
        lambda *case: by_fold(*case).min(axis=1),
    ),
    keeps=CONVENTION,
)
task.always_shows(
    "wrong-model-tested",
    "The model that is tested is not the one that is named.",
    "After a loop, its variable holds the last candidate: look the winner up by its name.",
    lambda run: run.flaw == "peeked" and run.value[0] not in dict(on_test_set(run)),
    keeps=CONVENTION,
)
task.always_shows(
    "losers-see-test-set",
    "More than one candidate sees the test set.",
    "Even to break a tie, or just to look, that spends it. Finish choosing first, then test the "
    "winner alone.",
    lambda run: run.flaw == "peeked",
    keeps=MISSED_IDEA,
)
task.always_shows(
    "no-refit", *model_mistakes.NO_REFIT, lambda run: run.flaw == "partial-fit", keeps=MISSED_IDEA
)
task.always_shows(
    "cv-score-returned",
    "The cross-validated score is returned.",
    "It chose the winner, so it flatters. Report the accuracy on the test set.",
    lambda run: same(run.value[1], run.of(by_fold).mean(axis=1).max()),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "training-score-returned",
    "The winner's accuracy on its training rows is returned.",
    "That measures memory. Report the accuracy on the test set.",
    lambda run: (
        run.flaw == "value"
        and not on_test_set(run)
        and any(len(fitted) == run["n"] and fitted == asked for _, fitted, asked in Log(run).uses)
    ),
    keeps=MISSED_IDEA,
)
