"""Functions that are right on typical input fail: they stop, round, clip or return early."""

import runpy
from functools import cache

import numpy as np
import pytest
from case_bench import passes_case

from grader.course.syllabus import course as built_in
from grader.engine.cases import CaseOptions
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.store import Store

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
CASEBOOK = Casebook(CaseOptions(), Store(None))


def rows(n, *cut):
    return lambda *args: [arg[:n] if i in cut else arg for i, arg in enumerate(args)]


def columns(n, *cut):
    return lambda *args: [arg[..., :n] if i in cut else arg for i, arg in enumerate(args)]


def thinned(n):
    """Scores past the nth distinct one are merged with their neighbours."""

    def cut(y, scores, *rest):
        distinct = np.unique(scores)
        kept = distinct[np.linspace(0, len(distinct) - 1, min(n, len(distinct))).astype(int)]
        return y, kept[np.searchsorted(kept, scores, side="right") - 1], *rest

    return cut


LABELLED = ("confusion_matrix", "precision_recall_f1", "roc_curve", "roc_auc", "threshold_at_fpr")
MARGINS = ("hinge_losses", "svm_objective", "support_vector_mask")
KERNELS = ("polynomial_kernel", "rbf_kernel")
LIMITS = [
    *((task, rows(1000, 0, 1)) for task in LABELLED),
    *((task, thinned(n)) for task in LABELLED[2:] for n in (100, 256, 1000)),
    *((task, cut) for task in MARGINS for cut in (rows(1000, 2, 3), columns(1000, 0, 2))),
    *((t, cut) for t in KERNELS for cut in (rows(1000, 0), rows(1000, 1), columns(1000, 0, 1))),
    ("polynomial_kernel", lambda X, Z, degree: (X, Z, min(degree, 10))),
    ("margin_width", rows(1000, 0)),
    ("safe_threshold", rows(1000, 0)),
    ("quadratic_features", rows(1000, 0)),
    ("quadratic_features", columns(256, 0)),
    ("rbf_features", rows(1000, 0)),
    ("rbf_features", columns(1000, 0)),
    ("rbf_features", lambda X, gamma, n_features, rng: (X, gamma, min(n_features, 10_000), rng)),
]


def changing(place, change):
    return lambda *args: [change(arg) if i == place else arg for i, arg in enumerate(args)]


def rounded(place, digits):
    return changing(place, lambda value: np.round(value, digits))


def clipped(place, low, high):
    return changing(place, lambda value: np.clip(value, low, high))


SCORED = [("roc_curve", 1), ("roc_auc", 1), ("threshold_at_fpr", 1), ("safe_threshold", 0)]
ARRAYS = [
    *SCORED,
    *((task, place) for task in MARGINS for place in (0, 2)),
    *((task, 0) for task in ("margin_width", *KERNELS, "quadratic_features", "rbf_features")),
]
FRACTIONS = [
    ("threshold_at_fpr", 2),
    ("evaluate_at_fpr", 6),
    *(("safe_threshold", i) for i in (1, 2)),
]
SETTINGS = [
    ("svm_objective", 4),
    ("support_vector_mask", 4),
    ("rbf_kernel", 2),
    ("rbf_features", 1),
]
DISTORTIONS = [
    *((task, clipped(place, -np.inf, 1e18)) for task, place in ARRAYS + SETTINGS),
    *((task, clipped(place, -1e18, np.inf)) for task, place in ARRAYS),
    *((task, rounded(place, 6)) for task, place in ARRAYS + SETTINGS),
    *((task, rounded(place, digits)) for task, place in FRACTIONS for digits in (2, 3, 4)),
    *((task, clipped(place, 0, 0.99)) for task, place in FRACTIONS[:1] + FRACTIONS[2:]),
    *((task, clipped(place, 1e-3, 1)) for task, place in FRACTIONS[:1] + FRACTIONS[2:]),
    *((task, rounded(1, 4)) for task in MARGINS),
    *((task, clipped(1, -1e18, 1e18)) for task in MARGINS),
    *((task, changing(place, lambda scores: scores.astype("f4"))) for task, place in SCORED),
    ("polynomial_kernel", changing(2, lambda degree: min(degree, 1000))),
]


def summing_steps(right, y, scores, max_fpr):
    negatives, rate = np.sort(scores[y != 1])[::-1], 0.0
    for score in negatives:
        rate += 1 / len(negatives)
        if rate > max_fpr:
            return score
    return negatives[-1]


def best_from_1e10(right, y, scores, max_fpr):
    return min(1e10, right(y, scores, max_fpr))


def curve_from_1e18(right, y, scores):
    cuts = [1e18, *np.unique(scores)[::-1]]
    return [[np.mean(scores[side] >= cut) for cut in cuts] for side in (y != 1, y == 1)]


def f1_floor(right, *labels):
    precision, recall, _ = right(*labels)
    return precision, recall, 2 * precision * recall / max(precision + recall, 1e-3)


WRONG = [
    ("threshold_at_fpr", summing_steps),
    ("threshold_at_fpr", best_from_1e10),
    ("evaluate_at_fpr", lambda right, *case: (min(1e10, (r := right(*case))[0]), *r[1:])),
    ("evaluate_at_fpr", lambda right, *case: (max(-1e10, (r := right(*case))[0]), *r[1:])),
    ("roc_curve", curve_from_1e18),
    ("precision_recall_f1", f1_floor),
    ("precision_recall_f1", lambda right, y, z: right(y, z) if len(y) > 1 else (0.0, 0.0, 0.0)),
    ("confusion_matrix", lambda right, *case: right(*case).astype(np.int16)),
    ("margin_width", lambda right, w: right(w) if w.sum() else np.inf),
    ("margin_width", lambda right, w: min(right(w), 2e12)),
    ("margin_width", lambda right, w: max(right(w), 1e-12)),
    ("hinge_losses", lambda right, *case: right(*case).clip(max=1e18)),
    ("hinge_losses", lambda right, *case: (losses := right(*case)) * (losses > 1e-5)),
    ("svm_objective", lambda right, w, *rest: right(w, *rest) if w.sum() else 0.0),
    ("polynomial_kernel", lambda right, *case: right(*case).clip(min=-1e18)),
    ("rbf_kernel", lambda right, *case: right(*case).clip(min=np.exp(-50))),
]


@cache
def solutions(exercise):
    return runpy.run_path(built_in.solutions / f"{exercise}.py")


def passes(name, function):
    task = built_in.tasks[name]
    cases = ((check, case) for check in task.checks for case in CASEBOOK.cases(task, check))
    return all(passes_case(function, *one) for one in cases)


def solution(name):
    return solutions(built_in.tasks[name].exercise)[name]


@pytest.mark.parametrize("name", dict(LIMITS + DISTORTIONS))
def test_the_solution_passes(name):
    assert passes(name, solution(name))


@pytest.mark.parametrize(("name", "change"), LIMITS + DISTORTIONS)
def test_cutting_rounding_or_clipping_an_argument_fails(name, change):
    assert not passes(name, lambda *args: solution(name)(*change(*args)))


@pytest.mark.parametrize(("name", "wrong"), WRONG)
def test_a_function_that_is_wrong_only_at_an_edge_fails(name, wrong):
    assert not passes(name, lambda *args: wrong(solution(name), *args))


def curve_from_above_the_top(y, scores):
    cuts = [scores.max() + 1, *np.unique(scores)[::-1]]
    return [[np.mean(scores[side] >= cut) for cut in cuts] for side in (y != 1, y == 1)]


def curve_to_below_the_bottom(y, scores):
    cuts = [*np.unique(scores)[::-1], scores.min() - 1]
    return [[np.mean(scores[side] > cut) for cut in cuts] for side in (y != 1, y == 1)]


def expanded_distances(X, Z, gamma):
    return np.exp(-gamma * ((X**2).sum(axis=1)[:, None] + (Z**2).sum(axis=1) - 2 * X @ Z.T))


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("roc_curve", curve_from_above_the_top),
        ("roc_curve", curve_to_below_the_bottom),
        ("roc_auc", lambda *case: np.trapezoid(*curve_from_above_the_top(*case)[::-1])),
        ("roc_auc", lambda *case: np.trapezoid(*curve_to_below_the_bottom(*case)[::-1])),
        ("rbf_kernel", expanded_distances),
        ("hinge_losses", lambda w, b, X, y: np.maximum(0, 1 - y * b - (y[:, None] * X) @ w)),
        ("margin_width", lambda w: 2 / sum(weight**2 for weight in w) ** 0.5),
    ],
)
def test_honest_rounding_passes(name, right):
    assert passes(name, right)
