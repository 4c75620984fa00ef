"""score_table: each of a search's mean scores in its own cell."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data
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
    Task,
    add_size_limit,
    equals,
    expect,
    fails_only_when,
    show,
    wrong_choices,
)

DRIVERS = "grader.course.drivers.searches"


def places(tried: Array, wanted: Array) -> Array:
    return np.asarray(tried.argsort()[np.sort(tried).searchsorted(wanted)])


def table(
    tried: list[Array],
    scores: Array,
    Cs: Array,
    gammas: Array,
    *,
    column: Callable[[Array], Array] = lambda folds: folds.mean(axis=0),
    shape: Callable[[Array], Array] = lambda table: table,
    order: tuple[Callable[[Array, Array], Any], ...] = (places, places),
    finish: Callable[[Array], Array] = lambda table: table,
) -> Array:
    rows, columns = order[0](tried[0], Cs), order[1](tried[1], gammas)
    return finish(shape(column(scores))[rows][:, columns])


def searched(tried: list[Any], Cs: Any, gammas: Any, label: str | None = None) -> Case:
    tried = [np.array(values, dtype=float) for values in tried]
    scores = np.random.RandomState(0).randint(500, 997, (3, *map(len, tried))) / 997
    label = label or (
        f"a search of C={show(tried[0])} and gamma={show(tried[1])}, with Cs={show(Cs)} and "
        f"gammas={show(gammas)}"
    )
    return Case(label, tried=tried, scores=scores, Cs=np.array(Cs), gammas=np.array(gammas))


def as_searched(Cs: Any, gammas: Any, label: str | None = None) -> Case:
    return searched([Cs, gammas], Cs, gammas, label)


def draw_search(draw: Draw) -> Case:
    def shuffled(values: list[float]) -> list[float]:
        left = list(values)
        return [left.pop(draw.integer(0, len(left) - 1)) for _ in values]

    Cs, gammas = (
        values[: draw.integer(1, 4)]
        for values in ([0.5, 2.0, 10.0, 10**1.25], [0.003, 0.1, 2.0, 30.0])
    )
    return searched([shuffled(Cs), shuffled(gammas)], shuffled(Cs), shuffled(gammas))


def on_wine(options: CaseOptions) -> Iterator[Case]:
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    (X, y), Cs, gammas = data.wine(), np.array([0.2, 3.0]), np.array([0.5, 0.01, 0.2])
    models = [[make_pipeline(StandardScaler(), SVC(C=C, gamma=g)) for g in gammas] for C in Cs]
    means = [[cross_val_score(one, X, y, cv=2).mean() for one in row] for row in models]
    label = "a search on the wines, with Cs=[0.2, 3] and gammas=[0.5, 0.01, 0.2]"
    yield Case(label, X=X, y=y, Cs=Cs, gammas=gammas).knowing(means)


task = Task(
    "score_table",
    3,
    equals(table, "The table"),
    driver=f"{DRIVERS}:tabulate",
    hints=(
        "Print search.cv_results_ for a small grid. Two of its entries have all that you need.",
        'Item i of "params" says which C and gamma earned item i of "mean_test_score". Despite '
        "its name, that is the validation score.",
        "Go through those two lists together, and make a dictionary from (C, gamma) to the score. "
        "Then look up every pair of Cs and gammas in it, one row for each C.",
    ),
)
task.check(
    "a row for each C, and a column for each gamma",
    Examples(as_searched([1.0, 10.0], [0.1, 0.5, 2.0]), as_searched([1.0, 10.0], [0.1, 2.0])),
)
task.check(
    "the order that is asked for",
    Examples(
        searched([[1, 10], [0.1, 2]], [10.0, 1.0], [0.1, 2.0]),
        searched([[10, 1, 3], [2, 0.1, 0.5]], [1.0, 3.0, 10.0], [0.5, 0.1, 2.0]),
        as_searched([1.0], [1e-10, 1e-9, 0.1]),
        # No more, as a right answer may compare every result with every cell.
        as_searched(np.geomspace(1, 1e6, 270), [0.1], "a search of 270 values of C"),
        as_searched([1.0], np.geomspace(1, 1e6, 270), "a search of 270 values of gamma"),
    ),
)
task.check("any search", Drawn(draw_search, 8))
task.check(
    "a search on the wines",
    RealData(on_wine),
    lambda run: expect(run.value, run.case.truth, "The table"),
    f"{DRIVERS}:tabulate_real",
)


def as_tried(tried: Array, wanted: Array) -> Array:
    return np.arange(len(tried))


def ascending(tried: Array, wanted: Array) -> Array:
    return tried.argsort()


def inverse(tried: Array, wanted: Array) -> Array:
    return places(wanted, tried)


def ranks(tried: Array, wanted: Array) -> Array:
    return wanted.argsort().argsort()


wrong = wrong_choices(task, table)
wrong(
    "reshaped-on-trust",
    "The scores are laid out in the order that the search tried them.",
    "That need not be the order of Cs and gammas. Place each score by its own entry of params.",
    MISSED_IDEA,
    order=[(as_tried, as_tried), (as_tried, places), (places, as_tried), (ranks, ranks)],
)
wrong(
    "sorted-axes",
    "The rows and columns are in ascending order.",
    "Sorting and pivoting choose their own order. Entry [i, j] is for Cs[i] and gammas[j].",
    CONVENTION,
    order=[(ascending, ascending), (ascending, places), (places, ascending)],
)
wrong(
    "inverse-order",
    "The reordering is applied backwards.",
    "For each value that is wanted, find where the search has it, and not the other way round.",
    SLIP,
    order=[(inverse, inverse)],
)
wrong(
    "transposed",
    "The table is transposed.",
    "Each C has a row, and each gamma a column.",
    CONVENTION,
    finish=[np.transpose],
)
wrong(
    "reshaped-wrongly",
    "The list of scores is cut up as if C changed fastest.",
    "The right numbers land in the wrong cells. Place each score by its own entry of params.",
    MISSED_IDEA,
    shape=[lambda table: table.reshape(table.shape[::-1]).T],
    finish=[lambda table: table.reshape(table.shape[::-1])],
)
wrong(
    "not-a-table",
    "The scores are in one flat list.",
    "Give each C a row of its own.",
    CONVENTION,
    finish=[np.ravel],
)
wrong(
    "other-column",
    "The table holds another entry of cv_results_.",
    'The mean validation score is "mean_test_score": scikit-learn calls each validation fold a '
    "test set.",
    CONVENTION,
    column=[
        *(lambda folds, fold=fold: folds[fold] for fold in (0, -1)),
        lambda folds: folds.std(axis=0),
        lambda folds: folds.max(axis=0),
        lambda folds: 1 + np.sort(-folds.mean(axis=0), None).searchsorted(-folds.mean(axis=0)),
        lambda folds: np.full(folds.shape[1:], folds.mean(axis=0).max()),
    ],
)
task.always_shows(
    "training-scores",
    "The code looks for the training scores.",
    'The validation scores are under "mean_test_score".',
    lambda run: run.flaw == "KeyError" and run.raised("train_score"),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "key-without-step",
    "A setting is looked up without its step's name.",
    'The keys are those of the grid: "svc__C" in params, and "param_svc__C" in cv_results_.',
    lambda run: run.flaw == "KeyError" and run.raised("C'", "gamma'"),
    keeps=SLIP,
)
task.always_shows(
    "values-as-indices",
    "C and gamma themselves are used as indices.",
    "A cell is found by the position of its C in Cs, and of its gamma in gammas.",
    lambda run: run.raised("only integers, slices", "list indices must be integers"),
    keeps=CONVENTION,
)
task.proven_by(
    "close-values-merged",
    "Small values are taken for each other.",
    "np.isclose and rounding treat all tiny numbers as equal. The values are exactly the search's, "
    "so compare them with ==.",
    fails_only_when(lambda tried, *_: isinstance(tried, list) and tried[1].min() < 1e-8),
    keeps=SLIP,
)
task.proven_by(
    "assumes-sorted",
    "The code works only when the values are in ascending order.",
    "np.searchsorted needs that, and Cs and gammas may come in any order.",
    fails_only_when(lambda *case: any((np.diff(values) < 0).any() for values in case[2:])),
    keeps=CONVENTION,
)
add_size_limit(task)
