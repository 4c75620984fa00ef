"""make_rbf_model: an RBF SVM that scales its own input."""

import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import methodcaller
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Params
from grader.course.shared import stand_ins
from grader.course.shared.fits import scaled
from grader.course.shared.model_mistakes import Shared, each, raises
from grader.course.shared.stand_ins import fold_scores, synthetic
from grader.course.shared.svc_settings import changed_svc_settings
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
    as_numbers,
    describe,
    expect,
    numbers,
    require,
    show,
    varied,
)

PIPELINES = "grader.course.drivers.pipelines"
# The solver stops within 1e-3 of its optimum, so two right models can differ by about that.
SOLVER_SLACK = 5e-3


def fitting(C: float, gamma: float, classes: Any, unit: float = 1.0, salt: int = 0) -> Case:
    """A case with unbalanced classes, and features of very different spreads, one constant."""
    i = np.arange(20) + salt
    X = np.column_stack([i * 7 % 10, (i * i % 13) * 40 + 100, i * 0 + 3]) * unit
    y = synthetic(20, classes).y
    words = f"C={C}, gamma={gamma}; the model is fitted on 14 rows and asked about 6 others"
    return Case(words, C=C, gamma=gamma, X=X[:14], y=y[:14], rows=X[14:], labels=y[14:])


def sized(C: float, gamma: float, n: int, columns: int, noisy: bool = False) -> Case:
    """A case with n rows to fit on, and 6 to predict. Noisy labels take the solver long."""
    i = np.arange(n + 6)
    X = np.column_stack([(i * (7 + 4 * j) + j * i * i) % (101 + 2 * j) for j in range(columns)])
    y = (i * i // 7 + i // 3) % 2 if noisy else (X[:, 0] + i % 3 > 50).astype(int)
    words = f"C={C}, gamma={gamma}; the model is fitted on {n} rows of {columns} features"
    return Case(words, C=C, gamma=gamma, X=X[:n], y=y[:n], rows=X[n:], labels=y[n:])


def balanced(C: float, gamma: float, n: int = 8, unit: float = 1, offset: float = 0) -> Case:
    """Two classes of equal size, whose scores stay in proportion to a tiny C or gamma.

    Two new rows lie very near to fitted ones. One lies far out, and one off the constant feature.
    """
    i = np.arange(n)
    X = np.column_stack([i * 7 % 10, i * i % 13, i * 0]) * 10**5
    rows = X[[0, 1, 0, 1]] + [[3, 0, 0], [0, 4, 0], [10**7, 0, 0], [0, 0, 1]]
    X, rows = X * unit + offset, rows * unit + offset
    words = f"C={C:g}, gamma={gamma:g}; the model is fitted on {n} rows, such as {show(X[1])}"
    return Case(words, C=C, gamma=gamma, X=X, y=i % 2, rows=rows, labels=np.array([0, 1, 1, 1]))


def tied_votes() -> Case:
    """Three classes, and a new row on which each wins one of their three duels."""
    case = fitting(3.0, 1.0, [0, 1, 2], salt=2)
    case.args["rows"][0] = [1, 560, 3]
    return case


def library_scores(C: float, gamma: float, X: Array, y: Array, rows: Array, _: Array) -> Any:
    from sklearn.svm import SVC

    model = scaled(SVC(C=C, gamma=gamma)).fit(X, y)
    return model.decision_function(rows), model.predict(rows)


def slack(expected: Array) -> float:
    """How far a right model's scores may be from these. It is relative where all are tiny."""
    largest = float(abs(expected).max())
    return SOLVER_SLACK * (largest if largest < 1e-4 else 1)


def agrees(scores: Any, expected: Array) -> bool:
    got = as_numbers(scores)
    fits = got is not None and got.shape == expected.shape
    return fits and bool((abs(got - expected) <= slack(expected)).all())


def judge_scores(run: Run) -> None:
    require(run.seen, f"The result should be a model, but it is {describe(run.value)}.", "type")
    expected = run.case.truth[0]
    got = numbers(run.value, expected.shape, "The result of decision_function")
    if not agrees(got, expected):
        row = int(np.argmax(~(abs(got - expected) <= slack(expected)).reshape(len(got), -1).all(1)))
        raise Wrong(
            f"decision_function gives {show(got[row])} for new row {row}, where "
            f"StandardScaler followed by the SVC gives {show(expected[row])}."
        )


def judge_use(run: Run) -> None:
    judge_scores(run)
    scores, expected = run.case.truth
    require(run.seen["returns_itself"], "fit should return the model itself.", "fit")
    got = run.seen["predicted"]
    got = got.tolist() if isinstance(got, np.ndarray) else got
    sure = abs(scores).reshape(len(scores), -1).min(axis=1) > slack(scores)
    require(
        isinstance(got, list)
        and len(got) == len(expected)
        and [got[row] for row in np.flatnonzero(sure)] == expected[sure].tolist(),
        f"predict gives {show(got)[:200]}, but should give {show(expected)}.",
        "predict",
    )
    if sure.all():
        expect(run.seen["accuracy"], np.mean(expected == run["labels"]), "The result of score")


def judge_reuse(run: Run) -> None:
    require(not run.seen.get("fitted_already"), "The model is already fitted.", "shared")
    require(run.seen.get("new", True), "Two calls return the very same model.", "shared")
    judge_scores(run)
    for copy in ("clone", "deep copy"):
        message = f"A {copy} of the model gives other scores than the model."
        require(agrees(run.seen[copy], run.case.truth[0]), message, "copy")
    message = "Fitting a second model changed the scores of the first."
    require(agrees(run.seen["afterwards"], run.case.truth[0]), message, "shared")
    name, settings = run.seen["steps"][-1]
    changed = " and ".join(changed_svc_settings(settings)) if name == "SVC" else ""
    require(
        not changed, f"The SVC has {changed}, which gives another model on some data.", "setting"
    )


def draw_fitting(draw: Draw) -> Case:
    C, gamma = draw.choice([1.0, 0.03, 5.0, 300.0]), draw.choice([0.5, 0.002, 0.04, 7.0])
    case = fitting(C, gamma, draw.choice([[0, 1], [-1, 1]]), 0.01, draw.integer(0, 50))
    return case.knowing(case.of(library_scores))


def on_wine(options: CaseOptions) -> Iterator[Case]:
    X, y = data.wine()
    splits, gamma = data.lesson_folds(y), 1 / X.shape[1]
    scores = fold_scores(stand_ins.real(X, y), Params(1.0, gamma), splits)
    for number, ((fit, out), score) in enumerate(zip(splits, scores, strict=True), 1):
        rows = {"X": X[fit], "y": y[fit], "rows": X[out], "labels": y[out]}
        yield Case(f"the wines, in the lesson's fold {number}", C=1.0, gamma=gamma, **rows).knowing(
            score
        )


task = Task(
    "make_rbf_model",
    2,
    judge_use,
    driver=f"{PIPELINES}:use",
    invariant=lambda run: np.shape(run.value),
    hints=(
        "Scaling is learnt from data, so it has to be part of the model that gets fitted.",
        "scikit-learn's pipelines chain steps into one estimator, which fits them in turn.",
        "Return a new, unfitted pipeline: the scaler, then an RBF SVC given both C and gamma.",
    ),
)
task.check(
    "it predicts like a scaler and an SVC",
    Examples(
        fitting(10.0, 0.3, [-1, 1]),
        fitting(0.4, 2.0, ["ale", "gin", "rum"], unit=1),
        fitting(2000.0, 0.0004, [3, 8], unit=1e-5),
        sized(10000.0, 0.5, 60, 2, noisy=True),
        sized(1.0, 0.001, 14, 1030),
        sized(1.0, 0.5, 1050, 1),
        balanced(1 / 3, 1 / 7, n=2),
        balanced(1e-10 / 3, 1 / 700, unit=2.0**-60),
        balanced(1e11 / 3, 1e-12 / 7, unit=2.0**60),
        balanced(7 / 3, 1e11 / 7),
        balanced(7 / 3, 1 / 3, offset=-(10**13)),
        tied_votes(),
        truth=library_scores,
    ),
)
task.check("it does so for any C and gamma", Drawn(draw_fitting, 2))
task.check("it does so for any C and gamma", Drawn(draw_fitting, 3, extremes=False), hidden=True)
task.check(
    "each model is new, and can be refitted and copied",
    Examples(fitting(10.0, 0.3, [-1, 1]), truth=library_scores),
    judge_reuse,
    f"{PIPELINES}:reuse",
)
task.check(
    "its accuracy on the wines",
    RealData(on_wine, lambda scores: {"wine_scaled": float(np.mean(scores))}),
    lambda run: expect(run.value, run.case.truth, "The accuracy"),
    f"{PIPELINES}:accuracy",
)


def built(
    C: float,
    gamma: float,
    X: Array,
    y: Array,
    rows: Array,
    labels: Array,
    scaler: Callable[[Any], Any] = lambda kinds: kinds.StandardScaler(),
    passed: Callable[[float, float], dict[str, Any]] = lambda C, gamma: {"C": C, "gamma": gamma},
) -> Callable[[], Any] | None:
    """A function that gives this model's scores, or None where a fit would be slow."""

    @cache
    def scores() -> Any:
        from sklearn import preprocessing
        from sklearn.svm import SVC

        scale = scaler(preprocessing).fit(X).transform
        with warnings.catch_warnings(action="ignore"):
            svm = SVC(**passed(C, gamma), max_iter=2000).fit(scale(X), y)
        return svm.decision_function(scale(rows))

    return scores if X.size < 100 else None


def returns_parts(run: Run) -> bool:
    held = describe(run.value[-1]) if isinstance(run.value, list) else ""
    return run.flaw == "type" and ("SVC" in held or "Pipeline" in held)


like = partial(
    task.acts_like, fits=lambda run, scores: not run.unreadable and agrees(run.value, scores())
)
like(
    "no-scaling",
    "The features are not scaled.",
    "The RBF kernel measures distances, so the feature with the largest units drowns the others.",
    varied(built, scaler=lambda kinds: kinds.FunctionTransformer()),
    varied(built, scaler=lambda kinds: kinds.StandardScaler(with_std=False)),
    keeps=MISSED_IDEA,
    caps=True,
)
like(
    "other-scaler",
    "The features are scaled another way.",
    "Each should get mean 0 and standard deviation 1, since what a given gamma means depends on "
    "the scale.",
    *each(
        built,
        scaler=map(methodcaller, ["MinMaxScaler", "MaxAbsScaler", "RobustScaler", "Normalizer"]),
    ),
    varied(built, scaler=lambda kinds: kinds.MinMaxScaler((-1, 1))),
    keeps=CONVENTION,
)
like(
    "scaled-per-batch",
    "New rows are scaled by their own mean and spread.",
    "A row's prediction then depends on the rows that come with it. The scaler has to learn both "
    "in fit, and keep them.",
    varied(built, scaler=lambda kinds: kinds.FunctionTransformer(kinds.scale)),
    keeps=MISSED_IDEA,
    caps=True,
)
like(
    "parameter-not-passed",
    "C or gamma does not reach the SVC.",
    "It then falls back on its default, and a search over that parameter would find nothing.",
    varied(built, passed=lambda C, gamma: {"C": C}),
    varied(built, passed=lambda C, gamma: {"C": C, "gamma": "auto"}),
    varied(built, passed=lambda C, gamma: {"gamma": gamma}),
    varied(built, passed=lambda C, gamma: {}),
    keeps=CONVENTION,
)
like(
    "c-gamma-swapped",
    "C and gamma are swapped.",
    "C is the price of a violation, and gamma the reach of the kernel.",
    varied(built, passed=lambda C, gamma: {"C": gamma, "gamma": C}),
    keeps=CONVENTION,
)
OTHER_SETTINGS = Shared(
    "other-svc-settings",
    "The SVC has a setting that was not asked for.",
    "Give it the RBF kernel, C and gamma, and leave the rest at their defaults.",
    CONVENTION,
)
OTHER_SETTINGS.declare(
    like,
    *(
        varied(built, passed=lambda C, gamma, more=more: {"C": C, "gamma": gamma, **more})
        for more in [
            {"class_weight": "balanced"},
            {"decision_function_shape": "ovo"},
            *({"kernel": kernel} for kernel in ("linear", "poly", "sigmoid")),
        ]
    ),
)
task.once_shows(
    "solver-cut-short",
    "The solver is stopped before it has converged.",
    "A hard problem takes tens of thousands of steps: leave max_iter at its default, which sets "
    "no limit.",
    lambda run: run.wrong and run.seen.get("unconverged"),
    keeps=SLIP,
    explains=lambda run: run.check.driver != task.driver and run.flaw in ("value", "setting"),
)
OTHER_SETTINGS.declare(
    task.proven_by,
    lambda runs: (
        all(run.flaw in ("setting", "predict") for run in runs if run.failed)
        and [run for run in runs if run.flaw == "setting"]
    ),
    explains=lambda run: run.flaw == "predict",
)
task.once_shows(
    "shared-state",
    "The models share their parts.",
    "Fitting one then changes another. Build every step inside the function, anew on each call.",
    lambda run: run.flaw == "shared",
    keeps=CONVENTION,
    independent=True,
)
task.always_shows(
    "not-one-model",
    "A tuple or a list is returned in place of one model.",
    "A pipeline joins the steps into a single estimator. Return just that, with no comma after it.",
    returns_parts,
    keeps=CONVENTION,
)
task.always_shows(
    "class-for-step",
    "A step of the pipeline is a class, not an object.",
    "StandardScaler names a kind of scaler, and StandardScaler() builds one.",
    lambda run: run.raised(
        "fit_transform() missing 1 required",
        "fit() missing 1 required",
        "got estimator class",
        "'numpy.ndarray' object has no attribute 'fit'",
    ),
    keeps=SLIP,
)
task.always_shows(
    "steps-misgiven",
    "The steps are not given in the form that the pipeline takes.",
    "make_pipeline takes the steps themselves, one after another. Pipeline takes one list of "
    "(name, step) pairs.",
    raises(
        "TypeError",
        "Pipeline.__init__() takes",
        "Last step of Pipeline should implement fit",
        "'StandardScaler' object is not",
        "'SVC' object is not",
        "non-iterable StandardScaler",
    ),
    keeps=SLIP,
)
