"""Functions that are right on typical input fail one of part two's fixed cases."""

import runpy
from functools import cache, partial

import numpy as np
import pytest
from case_bench import passes_case

from grader.course.syllabus import course
from grader.engine.cases import CaseOptions, Drawn
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.store import Store


def tidy(values, digits=9):
    return np.array([float(f"{value:.{digits}g}") for value in values])


def tail_unshuffled(right, groups, k, rng):
    names = np.unique(groups)
    order = np.append(rng.permutation(names[:1000]), names[1000:])
    folds = [np.isin(groups, part) for part in np.array_split(order, k)]
    return [(np.flatnonzero(~fold), np.flatnonzero(fold)) for fold in folds]


def clipped(parts, bound):
    return [np.clip(part, -bound, bound) for part in parts]


# Each takes the solution, and then the task's arguments.
FLAWED = {
    "rbf_search": [
        lambda f, Cs, *rest: f(Cs.clip(1e-30, 1e30), *rest),
        lambda f, Cs, gammas, *rest: f(Cs, tidy(gammas, 11), *rest),
        lambda f, Cs, g, cv, scoring: f(Cs, g, min(cv, 1000) if type(cv) is int else cv, scoring),
        lambda f, *args: f(*args).set_params(estimator__svc__shrinking=False),
    ],
    "score_table": [
        lambda f, *args: f(*args).clip(-1e10, None),
        lambda f, *args: f(*args).clip(None, 1),
        lambda f, *args: f(*args).round(10),
        lambda f, *args: np.where(f(*args) == 0, np.nan, f(*args)),
        lambda f, *args: f(*args).squeeze() if f(*args).size == 1 else f(*args),
    ],
    "nested_estimate": [
        lambda f, *args: f(*args).clip(0.001, None),
        lambda f, *args: f(*args).clip(None, 0.999),
        lambda f, search, X, y, outer: f(search, X.astype(np.float32), y, outer),
        lambda f, search, X, y, outer: f(search, X.clip(-1e6, 1e6), y, outer),
    ],
    "dna_model": [
        lambda f, C: f(max(C, 1e-6)),
        lambda f, C: f(min(C, 1e10)),
        lambda f, C: f(C).set_params(svc__max_iter=100_000),
        lambda f, C: f(C).set_params(onehotencoder__max_categories=1000),
    ],
    "selected_cv_scores": [
        lambda f, *args: f(*args).clip(0.001, None),
        lambda f, *args: f(*args).clip(None, 0.999),
        lambda f, selector, model, X, *rest: f(selector, model, X.astype(np.float32), *rest),
        lambda f, *args: f(*args[:4], [split for split in args[4] if len(split[1]) > 1]),
        lambda f, *args: f(*args)[:1000],
        lambda f, selector, model, X, y, splits: f(selector, model, X, y.astype(int), splits),
        lambda f, selector, model, X, y, splits: f(selector, model, X, np.sort(y), splits),
    ],
    "group_kfold_indices": [
        tail_unshuffled,
        lambda f, g, k, rng: f(g, k, rng if len(g) > 3 else np.random.default_rng(0)),
        lambda f, g, k, rng: f(g.round(9) if g.dtype == float else g, k, rng),
        lambda f, g, k, rng: f(g.astype(float) if g.dtype.kind == "i" else g, k, rng),
        lambda f, g, k, rng: f(np.char.lower(g) if g.dtype.kind == "U" else g, k, rng),
    ],
    "forward_splits": [
        lambda f, *args: [[rows.astype(np.uint16) for rows in pair] for pair in f(*args)],
        lambda f, n, k, gap: f(n, k, min(gap, n // (k + 1))),
        lambda f, n, k, gap: f(n, k, gap) if int(n * (1 / (k + 1))) == n // (k + 1) else [],
    ],
    "average_precision": [
        lambda f, y, scores: f(y, scores.clip(-1e100, None)),
        lambda f, y, scores: f(y, scores.clip(None, 1e15 * 9)),
        lambda f, y, scores: f(y, tidy(scores, 13)),
        lambda f, y, scores: f(y, scores) if len(y) > 1 else 0.0,
        lambda f, y, scores: max(f(y, scores), 0.001),
        lambda f, y, scores: f(y, scores) if scores.any() else 0.0,
    ],
    "svm_subgradient": [
        lambda f, *args: clipped(f(*args), 1e15),
        lambda f, *args: [np.round(part, 12) for part in f(*args)],
        lambda f, w, b, X, y, C: f(w, b, X, y, max(C, 1e-12)),
        lambda f, w, b, X, y, C: f(w, b, X * (1 + 1e-9), y, C),
    ],
    "fit_linear_svm": [
        lambda f, X, y, C: clipped(f(X, y, C), 5),
        lambda f, X, y, C: f(X, y, round(C, 2)),
        lambda f, X, y, C: f(X, y, C) if len(y) > 2 else (np.zeros(1), 0.0),
    ],
    "kernel_scores": [
        lambda f, *args: f(*args).clip(-1e20, 1e20),
        lambda f, *args: f(*args).round(14),
        lambda f, alpha, *rest: f(np.where(alpha > 1e-15, alpha, 0), *rest),
        lambda f, alpha, *rest: f(alpha, *rest) * alpha.any(),
    ],
    "fit_kernel_svm": [
        lambda f, *args: ((fit := f(*args))[0], max(fit[1], -3)),
        lambda f, K, y, C: f(K, y, round(C, 2)),
        lambda f, K, y, C: f(K, y, C) if len(np.unique(K, axis=0)) == len(K) else (y * np.nan, 0),
        lambda f, K, y, C: f(K, y, C) if (y == 1).sum() > 1 or len(y) < 9 else (0 * y, -1),
    ],
}


@cache
def fixed_cases(name):
    task, book = course.tasks[name], Casebook(CaseOptions(), Store(None))
    checks = [check for check in task.checks if not isinstance(check.cases, Drawn)]
    return [(check, case) for check in checks for case in book.cases(task, check)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FLAWED)
def test_each_flaw_fails_a_case_that_the_solution_passes(name):
    right = runpy.run_path(course.solutions / f"{course.tasks[name].exercise}.py")[name]
    for number, flawed in enumerate(FLAWED[name]):
        failed = (one for one in fixed_cases(name) if not passes_case(partial(flawed, right), *one))
        case = next(failed, None)
        assert case and passes_case(right, *case), f"flaw {number}"
