"""select_and_test: choose by cross-validation, refit, and open the test set once."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.course import data, figures
from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.shared import edges, model_mistakes, stand_ins
from grader.course.shared.fits import splice_of
from grader.course.shared.large import VERY_MANY
from grader.course.shared.model_mistakes import (
    Average,
    Reading,
    Tied,
    accuracies,
    fold_sizes,
    plain_mean,
    unchanged,
)
from grader.course.shared.stand_ins import Log, fold_scores, params, rows_of, synthetic, tied_best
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
    close,
    describe,
    expect,
    listing,
    parts,
    require,
    show,
    varied,
)

NAMES = ("linear", "rbf", "forest", "tree", "neighbours")


def by_fold(dataset: Dataset, n: int, candidates: dict[str, Params], splits: Splits) -> Array:
    return np.array([fold_scores(dataset, model, splits) for model in candidates.values()])


def winners(dataset: Dataset, n: int, candidates: dict[str, Params], splits: Splits) -> Any:
    """The test accuracy of each tied winner, by name."""
    tied = tied_best(by_fold(dataset, n, candidates, splits).mean(axis=1))
    return {
        name: dataset.accuracy(model, np.arange(n), np.arange(n, len(dataset.y)))
        for (name, model), wins in zip(candidates.items(), tied, strict=True)
        if wins
    }


def choosing(dataset: Dataset, n: int, rivals: int, splits: Splits) -> Case:
    names = [*NAMES, *(f"model {number}" for number in range(len(NAMES), rivals))]
    candidates = {name: Params(kind=name) for name in names[:rivals]}
    words = f"{n} training rows, {len(splits)} folds, {listing('candidate', candidates)}"
    return Case(words, dataset=dataset, n=n, candidates=candidates, splits=splits)


def close_contests() -> list[Case]:
    dataset, rivals = synthetic(edges.ROWS + 23), [Params(kind=name) for name in NAMES[:2]]
    contests = edges.contests(dataset, np.arange(edges.ROWS), *rivals)
    return [choosing(dataset, edges.ROWS, 2, splits) for _, splits in contests]


def odd_names(salt: int) -> Case:
    candidates = {name: Params(kind=name) for name in (" SVM 1", "", " svm 1")}
    words, splits = f"the candidates {show(list(candidates))}", deal(12, 2, "tidy")
    return Case(words, dataset=synthetic(35, salt=salt), n=12, candidates=candidates, splits=splits)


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
    scores = [float(score) for name, score in results if " C=" in name]  # those of a contest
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
        # One other model in the winner's place is a mix-up. Several are a second look.
        raise Wrong(
            message, "peeked", keeps=MISSED_IDEA if len(dict(on_test_set(run))) > 1 else None
        )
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
        require(fitted == rows_of(run["dataset"].X[:n, 0]), message, "partial-fit")
    expect(accuracy, run.of(winners)[name], "The test accuracy")
    stand_ins.require_unrounded(accuracy, run.of(winners)[name])


def on_many_splits(n: int) -> Case:
    dataset, rivals = synthetic(39), [Params(kind=name) for name in NAMES[:2]]
    return choosing(dataset, 16, 2, stand_ins.decided_late(dataset, np.arange(16), rivals, n))


def rare_edges() -> list[Case]:
    """Repeated rows, of which one is in both the training set and the test set."""
    dataset, splits = edges.repeated_rows(37, test=23)
    return [choosing(dataset, 37, 3, splits)]


def past_round_limits() -> list[Case]:
    """The cases with more splits, rows, columns or other items than any round limit."""
    return [
        choosing(stand_ins.wide(35), 12, 2, deal(12, 2, "tidy")),
        on_many_splits(stand_ins.DOZEN),
        on_many_splits(VERY_MANY),
        # With these salts, the winner is among the last few.
        choosing(synthetic(83, salt=27), 60, VERY_MANY, deal(60, 2, "single")),
        choosing(stand_ins.large(300), 1050, 2, deal(1050, 2, "tidy")),
    ]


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
        *(choosing(synthetic(63, salt=salt), 40, 5, stand_ins.lopsided(40)) for salt in (11, 21)),
        choosing(synthetic(43), 20, 2, deal(20, 5, "tidy")),
        *close_contests(),
        *map(odd_names, (6, 0)),  # the first name wins, and then the second
    ),
)
task.check(
    "only the refitted winner sees the test set",
    Examples(
        choosing(synthetic(35, ["a", "b", "c"]), 12, 1, deal(12, 3, "sparse")),
        choosing(synthetic(35, sway=0, final=12), 12, 3, deal(12, 2, "tidy")),
        *(choosing(dataset, 13, 2, deal(13, 2, "shuffled")) for dataset in edges.odd_datasets(30)),
        # The fewest rows, and test accuracies of 0 and of 1.
        *(choosing(synthetic(3, skill=skill), 2, 2, deal(2, 2, "tidy")) for skill in (0, 1)),
    ),
)
task.check("the protocol for any candidates", Drawn(draw_choosing, 6))
task.check(
    "the lesson's choice",
    RealData(
        lambda options: [*lesson_contests(options), *rare_edges(), *past_round_limits()],
        lesson_figures,
    ),
)


def select(
    dataset: Dataset,
    n: int,
    candidates: dict[str, Params],
    splits: Splits,
    read: Reading = unchanged,
    average: Average = plain_mean,
    merit: Callable[[Array, list[str]], Array] = unchanged,
    tested: Callable[[str, list[str]], str] = unchanged,
    final: Callable[[Array, Array, Splits], Splits] | None = lambda train, test, splits: [
        (train, test)
    ],
    on_test: bool = False,
    unit: Callable[[Any], Any] = unchanged,
    digits: Callable[[Any], Any] = unchanged,
) -> Tied:
    """The name and its test accuracy. Each keyword is a step that a wrong model changes."""
    names, train, test = list(candidates), dataset.rows[:n], dataset.rows[n:]
    used = [(train, test)] if on_test else read(splits, n)
    means = average(accuracies(dataset, candidates.values(), used), fold_sizes(used))

    def reports(name: str) -> Array:
        if final is None:
            return np.asarray(digits(unit(means[names.index(name)])))
        model = candidates[tested(name, names)]
        return np.asarray(digits(unit(accuracies(dataset, [model], final(train, test, splits)))))

    best = [names[at] for at in np.flatnonzero(tied_best(merit(means, names)))]
    return Tied([best[0], reports(best[0]).flat[-1]], {name: reports(name) for name in best})


def fits(run: Run, predicted: Tied) -> bool:
    name, accuracy = run.value
    return bool(close(float(accuracy), predicted.allowed[name]).any())


def with_name(run: Run) -> Run:
    """The run with the winner's name in place of its model or its position."""
    winner, score = run.value
    names = list(run["candidates"])
    if isinstance(winner, int):
        return run.giving([names[winner], score])
    is_model = "StandIn" in describe(winner)
    return run.giving([on_test_set(run)[-1][0], score]) if is_model else run


def fitted_on_test_rows(run: Run) -> bool:
    return any(max(fitted) >= run["n"] for fitted in Log(run).fits)


like = partial(task.acts_like, fits=fits)
model_mistakes.add_data_mistakes(task)
model_mistakes.FITTED_ON_TEST.declare(task.once_shows, fitted_on_test_rows)
like(
    "chosen-by-test-set",
    "The test set chooses the winner.",
    "Its score is then the best of several tries, which flatters. Choose by cross-validation, and "
    "open the test set afterwards.",
    varied(select, on_test=True),
    keeps=MISSED_IDEA,
    caps=True,
)
model_mistakes.ON_TRAINING_ROWS.declare(
    like, varied(select, read=lambda splits, n: [(np.arange(n), np.arange(n))])
)
model_mistakes.MINIMISED.declare(like, varied(select, merit=lambda means, names: -means))
like(
    "names-compared",
    "The names are compared, not their scores.",
    "max of a dict looks at its keys unless you tell it what to go by.",
    varied(select, merit=lambda means, names: np.argsort(np.argsort(names))),
    varied(select, merit=lambda means, names: -np.argsort(np.argsort(names))),
    keeps=CONVENTION,
)
like(
    "place-decides",
    "The first or the last candidate always wins.",
    "Compare each mean with the best so far, and update that best together with its name.",
    varied(select, merit=lambda means, names: np.arange(len(names))),
    varied(select, merit=lambda means, names: np.arange(1, len(names) + 1) * (means > 0)),
    varied(select, merit=lambda means, names: -np.arange(len(names))),
    keeps=MISSED_IDEA,
)
model_mistakes.add_misaverages(like, select)
model_mistakes.add_misreadings(like, select)
like(
    "wrong-model-tested",
    "The model that is tested is not the one that is named.",
    "After a loop, its variable holds the last candidate: look the winner up by its name.",
    varied(select, tested=lambda name, names: names[-1]),
    varied(select, tested=lambda name, names: names[0]),
    keeps=CONVENTION,
)
model_mistakes.NO_REFIT.declare(
    like, varied(select, final=lambda train, test, splits: [(fit, test) for fit, _ in splits])
)
like(
    "cv-score-returned",
    "The cross-validated score is returned.",
    "It chose the winner, so it flatters. Report the accuracy on the test set.",
    varied(select, final=None),
    keeps=MISSED_IDEA,
    caps=True,
)
like(
    "training-score-returned",
    "The winner's accuracy on its training rows is returned.",
    "That measures memory. Report the accuracy on the test set.",
    varied(select, final=lambda train, test, splits: [(train, train)]),
    keeps=MISSED_IDEA,
    caps=True,
)
model_mistakes.add_misreports(task, like, select)
task.once_shows(
    "losers-see-test-set",
    "More than one candidate sees the test set.",
    "Even to break a tie, or just to look, that spends it. Finish choosing first, then test the "
    "winner alone.",
    lambda run: len(dict(on_test_set(run))) > 1,
    keeps=MISSED_IDEA,
    caps=True,
    independent=True,
    follows_from=("chosen-by-test-set", "fitted-on-test-rows"),
)
model_mistakes.NO_REFIT.declare(task.always_shows, lambda run: run.flaw == "partial-fit")
task.mended_by(
    "model-for-name",
    "The winner is not given by its name.",
    "Return its key in candidates, and not the model or its position.",
    with_name,
    keeps=CONVENTION,
)
model_mistakes.EXTRA_RESULTS.declare(task.mended_by, model_mistakes.without_extras(2))
task.once_shows(
    "names-for-models",
    "The candidates' names are used as if they were the models.",
    "A loop over a dict gives only its keys: candidates.items() gives each name with its model.",
    lambda run: run.raised("'str' object has no attribute 'fit'", "Cannot clone object ''"),
    keeps=SLIP,
)
model_mistakes.add_fixed_split_count(task)
