"""Functions that are right on typical input fail the fixed cases of the tasks on folds and models.

Each is the reference solution with one piece of its text replaced.
"""

import sys

import pytest
from case_bench import passes_case

from grader.course.syllabus import course
from grader.engine.cases import CaseOptions, Examples
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.store import Store

LAST = ("rare_edges", "past_round_limits")
CUT = "np.array_split(rows, k)"
CLASSES = "    # Line the rows up"
SCORE = "fitted.score(X[validation], y[validation])"
ARGMAX = "scores.argmax()"
MESH = "ax.pcolormesh(gammas, Cs, scores)"
SEARCH = "C, gamma, _ = grid_search(make_model, Cs, gammas, X_train, y_train, split(y_train))"
TABLE = SEARCH.replace("_ =", "table =") + "; C = "
BEST = "max(means, key=means.get)"
FAULTS = {
    "kfold_indices": {
        CUT: [
            "np.split(rows, np.cumsum([n / k] * k).astype(int))[:k]",
            "np.split(rows, (np.cumsum([1 / k] * (k - 1)) * n).astype(int))",
            "np.split(rows, [int(i / k * n) for i in range(1, k)])",
            "np.split(rows, [round(i / k * 100) * n // 100 for i in range(1, k)])",
            "np.array_split(rows, min(k, max(2, n - 1)))",
        ],
        "rng.permutation(n)": [
            "rng.permutation(n) if n > 3 else np.arange(n)",
            "rng.permutation(n) if n < 1000 else np.arange(n)",
            "np.r_[rng.permutation(min(n, 1000)), 1000:n].astype(int)",
        ],
    },
    "stratified_kfold_indices": {
        CLASSES: [
            "    y = y.round(12) if y.dtype == float else y #",
            "    y = y.clip(-1e10, 1e10) if y.dtype == float else y #",
            "    y = y.astype(float) if y.dtype == int else y #",
            "    y = np.char.lower(y) if y.dtype.kind == 'U' else y #",
            "    y = y.astype('U32') if y.dtype.kind == 'U' else y #",
        ],
        "rng.permutation(np.flatnonzero(y == label))": [
            "(lambda c: np.r_[rng.permutation(c[:1000]), c[1000:]])(np.flatnonzero(y == label))"
        ],
    },
    "make_rbf_model": {
        "C=C, gamma=gamma))": [
            "C=max(C, 1e-9), gamma=gamma))",
            "C=min(C, 1e9), gamma=gamma))",
            "C=C, gamma=max(gamma, 1e-12)))",
            "C=C, gamma=min(gamma, 1e9)))",
        ],
        "make_pipeline(StandardScaler(),": [
            "make_pipeline(StandardScaler(), Step(lambda X: X.clip(-10, 10)),",
            "make_pipeline(Step(np.float32), Step(np.float64), StandardScaler(),",
            "make_pipeline(Step(lambda X: X.round(12)), StandardScaler(),",
        ],
    },
    "cross_val_scores": {
        SCORE: [f"max({SCORE}, 1e-3)", f"min({SCORE}, 0.999)", f"round({SCORE}, 6)"],
        "    scores = []": [
            "    scores, X = [], X.astype('f')",
            "    scores, X = [], X.clip(-1e10, 1e10)",
            "    scores, X = [], X.squeeze()",
            "    scores, X = [], X[:, X.std(axis=0) > 0]",
            "    scores, y = [], y * 1.0 if y.dtype == int else y",
            "    scores, splits = [], [s for s in splits if len(set(y[s[0]])) > 1]",
        ],
    },
    "grid_search": {
        ARGMAX: [
            "scores.round(6).argmax()",
            "(scores > scores.max() - 1e-7).argmax()",
            "np.flatnonzero(np.isclose(scores, scores.max()))[-1]",
            "scores.clip(0.01).argmax()",
            "scores.clip(0, 0.99).argmax()",
        ],
        "cross_val_scores(make_model(C, gamma)": [
            "cross_val_scores(make_model(min(C, 1e12), gamma)",
            "cross_val_scores(make_model(C, max(gamma, 1e-12))",
        ],
        "return Cs[row]": ["return round(Cs[row], 12)"],
        "scores[i, j] = np": ["scores[list(Cs).index(C), j] = np"],
    },
    "plot_grid": {
        MESH: [
            "ax.pcolormesh(gammas, Cs, scores, vmin=0.5)",
            "ax.pcolormesh(gammas, Cs, np.ma.masked_equal(scores, 0))",
            "ax.pcolormesh(gammas.clip(1e-12), Cs, scores)",
            "ax.pcolormesh(gammas, Cs[:50], scores[:50])",
        ]
    },
    "nested_cv_scores": {
        SEARCH: [
            f"{TABLE}Cs[table.max(axis=1).round(6).argmax()] if len(gammas) == 1 else C",
            f"{TABLE}C if table.max() > 0.1 else Cs[0]",
            f"{TABLE}C if table[0, 0] < 0.99 else Cs[0]",
            f"{SEARCH}; C = min(C, 1e12)",
            f"{SEARCH}; gamma = max(gamma, 1e-12)",
            f"{SEARCH}; C = round(C, 6) or C",
        ],
        "in split(y):": ["in [split for split in split(y) if len(split[0]) > 2]:"],
    },
    "learning_curve": {
        "train[:size]": [
            "train[: max(size, 2)]",
            "train[: int(size / len(train) * len(train))]",
            "train[: min(size, len(train) - 1)]",
        ],
        SCORE: [f"min({SCORE}, 0.999)", f"round({SCORE}, 6)"],
    },
    "diagnose": {
        "> target_error": ["> target_error + 1e-12", "> (target_error or 0.05)"],
        "> max_gap": ["> max_gap + 1e-12", "> round(max_gap, 6)", "> min(max_gap, 0.5)"],
    },
    "select_and_test": {
        BEST: [
            "max(means, key=lambda name: round(means[name], 6))",
            "max(means, key=lambda name: max(means[name], 0.01))",
            "max(means, key=lambda name: min(means[name], 0.99))",
            f"{BEST} or next(iter(means))",
        ],
        "return best,": ["return best.strip(),"],
        "winner.score(X_test, y_test)": [
            "max(winner.score(X_test, y_test), 1e-3)",
            "min(winner.score(X_test, y_test), 0.999)",
        ],
    },
}


def fixed_cases(task):
    """The examples, and the made-up cases that run with the real data."""
    book = Casebook(CaseOptions(), Store(None))
    for check in task.checks:
        if isinstance(check.cases, Examples):
            yield from ((check, case) for case in book.cases(task, check))
    scheme = sys.modules[f"grader.course.{task.exercise}.{task.name}"]
    made_up = [case for name in LAST for case in getattr(scheme, name, list)()]
    yield from ((task.checks[-1], case) for case in made_up)


def passes(task, text, cases):
    names = {}
    exec(f"from sklearn.preprocessing import FunctionTransformer as Step\n{text}", names)
    return all(passes_case(names[task.name], *one) for one in cases)


@pytest.mark.parametrize("name", FAULTS)
def test_functions_that_are_right_on_typical_input_fail(name, monkeypatch):
    monkeypatch.syspath_prepend(course.solutions)
    task = course.tasks[name]
    text = (course.solutions / f"{task.exercise}.py").read_text(encoding="utf-8")
    cases, before = list(fixed_cases(task)), set(sys.modules)
    try:
        assert passes(task, text, cases)
        wrong = {new: text.replace(old, new) for old, all in FAULTS[name].items() for new in all}
        assert [new for new in wrong if not passes(task, wrong[new], cases[:1])] == []
        assert [new for new in wrong if passes(task, wrong[new], cases)] == []
    finally:
        for module in set(sys.modules) - before:
            if module.startswith("ex0"):
                del sys.modules[module]
