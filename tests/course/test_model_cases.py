"""The fixed cases of the tasks on folds and models expose every limit and every wrong model."""

import pkgutil
import sys
from functools import cache
from importlib import import_module

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from grader.calling.call import Call, StudentError
from grader.calling.protocol import Outcome
from grader.course.syllabus import course
from grader.engine.cases import CaseOptions, Examples
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.store import Store
from grader.engine.task import Run
from grader.engine.wrong_models import WrongModels

ALL = (5, 10, 64, 100, 256, 1000)
FEW, MOST = ALL[:2], ALL[:-1]  # where a result past the rest would be too large to read


def arguments(*places, cut=lambda value, limit: value[:limit]):
    """The solution sees only the start of the arguments at these places."""
    return lambda solve, limit: (
        lambda *args: solve(*(cut(a, limit) if at in places else a for at, a in enumerate(args)))
    )


def columns(*places):
    return arguments(*places, cut=lambda X, limit: X[:, :limit])


def trains(splits, limit):
    return [(train[:limit], validation) for train, validation in splits]


def validations(splits, limit):
    return [(train, validation[:limit]) for train, validation in splits]


def first(splits, limit):
    return splits[:limit]


def of_split(cut):
    return arguments(5, cut=lambda split, limit: lambda y: cut(split(y), limit))


def inner_splits(solve, limit):
    def limited(*args):
        *rest, y, split = args
        return solve(*rest, y, lambda labels: split(labels)[: None if labels is y else limit])

    return limited


def few_classes(y, limit):
    return np.unique(y, return_inverse=True)[1].clip(max=limit - 1)


def few_columns(solve, limit):
    return lambda C, gamma: make_pipeline(
        FunctionTransformer(lambda X: X[:, :limit]), solve(C, gamma)
    )


def few_rows(solve, limit):
    def make(C, gamma):
        model = solve(C, gamma)
        fit = model.fit
        model.fit = lambda X, y: fit(X[:limit], y[:limit])
        return model

    return make


def splits_at(place):
    return {
        "splits": (arguments(place), ALL),
        "training rows": (arguments(place, cut=trains), ALL),
        "validation rows": (arguments(place, cut=validations), ALL),
    }


DIMENSIONS = {
    "kfold_indices": {"n": (arguments(0, cut=min), ALL), "k": (arguments(1, cut=min), MOST)},
    "stratified_kfold_indices": {
        "rows": (arguments(0), ALL),
        "classes": (arguments(0, cut=few_classes), ALL),
        "k": (arguments(1, cut=min), MOST),
    },
    "make_rbf_model": {
        "rows": (few_rows, ALL),
        "columns": (few_columns, ALL),
        "steps": (
            lambda solve, limit: lambda C, gamma: solve(C, gamma).set_params(svc__max_iter=limit),
            (*ALL, 10_000),
        ),
    },
    "cross_val_scores": {
        **splits_at(3),
        "columns": (columns(1), ALL),
        "classes": (arguments(2, cut=few_classes), ALL),
    },
    "grid_search": {
        **splits_at(5),
        "Cs": (arguments(1), ALL),
        "gammas": (arguments(2), ALL),
        "columns": (columns(3), ALL),
    },
    "plot_grid": {
        "both": (arguments(1, 2, 3, cut=lambda a, limit: a[(slice(limit),) * a.ndim]), FEW)
    },
    "nested_cv_scores": {
        "splits": (of_split(first), ALL),
        "inner splits": (inner_splits, ALL),
        "training rows": (of_split(trains), ALL),
        "validation rows": (of_split(validations), ALL),
        "Cs": (arguments(1), ALL),
        "gammas": (arguments(2), ALL),
        "columns": (columns(3), ALL),
    },
    "evaluate_at_fpr": {
        "splits": (arguments(5), ALL),
        "training rows": (arguments(1, 2), ALL),
        "test rows": (arguments(3, 4), ALL),
        "columns": (columns(1, 3), ALL),
    },
    "learning_curve": {**splits_at(3), "sizes": (arguments(4), ALL), "columns": (columns(1), ALL)},
    "select_and_test": {
        "splits": (arguments(5), ALL),
        "candidates": (arguments(0, cut=lambda all, limit: dict([*all.items()][:limit])), ALL),
        "training rows": (arguments(1, 2), ALL),
        "test rows": (arguments(3, 4), ALL),
        "columns": (columns(1, 3), ALL),
    },
}


@pytest.fixture
def solution(monkeypatch):
    monkeypatch.syspath_prepend(course.solutions)
    before = set(sys.modules)
    yield lambda task: getattr(import_module(task.exercise), task.name)
    for name in set(sys.modules) - before:
        if name.startswith("ex") and name[2:4].isdigit():
            del sys.modules[name]


@cache
def made_up_cases(task):
    """The fixed cases, without those that need fits on real data."""
    book = Casebook(CaseOptions(), Store(None))
    steps = [
        (check, case)
        for check in task.checks
        if isinstance(check.cases, Examples)
        for case in book.cases(task, check)
    ]
    scheme = sys.modules[f"grader.course.{task.exercise}.{task.name}"]
    large = getattr(scheme, "past_round_limits", list)()
    return [*((task.checks[-1], case) for case in large), *steps[::-1]]


def runs_of(task, function):
    for check, case in made_up_cases(task):
        call = Call(function)
        yield Run(
            check, case, Outcome(pkgutil.resolve_name(check.driver)(call, **case.args), call.seen)
        )


def passes(task, function):
    try:
        return not any(run.failed for run in runs_of(task, function))
    except StudentError:
        return False


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", DIMENSIONS)
def test_no_dimension_can_be_cut_short(name, solution):
    task = course.tasks[name]
    solve = solution(task)
    assert passes(task, solve)
    holes = [
        (dimension, limit)
        for dimension, (limited, limits) in DIMENSIONS[name].items()
        for limit in limits
        if passes(task, limited(solve, limit))
    ]
    assert holes == []


@pytest.mark.parametrize("name", [*DIMENSIONS, "diagnose"])
def test_no_wrong_model_agrees_with_the_solution(name, solution):
    """One that did would pass unseen, and be named for failures that are not its doing."""
    task = course.tasks[name]
    runs = [run for run in runs_of(task, solution(task)) if isinstance(run.check.cases, Examples)]
    unseen = [
        (mistake.id, number)
        for mistake in task.mistakes
        if isinstance(mistake.evidence, WrongModels)
        for number, model in enumerate(mistake.evidence.models)
        if not any(mistake.evidence.agrees(run, model) is False for run in runs[::-1])
    ]
    assert unseen == []
