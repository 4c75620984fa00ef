"""make_rbf_model: an RBF SVM that scales its own input."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.drivers.datasets import Params
from grader.course.shared import stand_ins
from grader.course.shared.fits import scaled
from grader.course.shared.stand_ins import fold_scores, synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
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
)

PIPELINES = "grader.course.drivers.pipelines"
# The solver stops within 1e-3 of its optimum, so two right models can differ by about that.
SOLVER_SLACK = 5e-3


def fitting(C: float, gamma: float, classes: Any, unit: float = 1.0, salt: int = 0) -> Case:
    """Features of very different spreads, one of them constant, and unbalanced classes."""
    i = np.arange(20) + salt
    X = np.column_stack([i * 7 % 10, (i * i % 13) * 40 + 100, i * 0 + 3]) * unit
    y = synthetic(20, classes).y
    words = f"C={C}, gamma={gamma}; the model is fitted on 14 rows and asked about 6 others"
    return Case(words, C=C, gamma=gamma, X=X[:14], y=y[:14], rows=X[14:], labels=y[14:])


def library_scores(C: float, gamma: float, X: Array, y: Array, rows: Array, _: Array) -> Any:
    from sklearn.svm import SVC

    model = scaled(SVC(C=C, gamma=gamma)).fit(X, y)
    return model.decision_function(rows), model.predict(rows)


def agrees(scores: Any, expected: Array) -> bool:
    got = as_numbers(scores)
    fits = got is not None and got.shape == expected.shape
    return fits and bool((abs(got - expected) <= SOLVER_SLACK).all())


def judge_scores(run: Run) -> None:
    require(run.seen, f"The result should be a model, but it is {describe(run.value)}.", "type")
    expected = run.case.truth[0]
    got = numbers(run.value, expected.shape, "The result of decision_function")
    if not agrees(got, expected):
        row = int(np.argmax(~(abs(got - expected) <= SOLVER_SLACK).reshape(len(got), -1).all(1)))
        raise Wrong(
            f"decision_function gives {show(got[row].round(3))} for new row {row}, where "
            f"StandardScaler followed by the SVC gives {show(expected[row].round(3))}."
        )


def judge_use(run: Run) -> None:
    judge_scores(run)
    scores, expected = run.case.truth
    require(run.seen["returns_itself"], "fit should return the model itself.", "fit")
    got = run.seen["predicted"]
    got = got.tolist() if isinstance(got, np.ndarray) else got
    sure = abs(scores).reshape(len(scores), -1).min(axis=1) > SOLVER_SLACK
    require(
        isinstance(got, list)
        and len(got) == len(expected)
        and all(np.array_equal(got[row], expected[row]) for row in np.flatnonzero(sure)),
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


def draw_fitting(draw: Draw) -> Case:
    C, gamma = draw.choice([1.0, 0.03, 5.0, 300.0]), draw.choice([0.5, 0.002, 0.04, 7.0])
    case = fitting(C, gamma, draw.choice([[0, 1], [-1, 1]]), 0.01, draw.integer(0, 50))
    return case.knowing(case.of(library_scores))


def on_wine(options: CaseOptions) -> Iterator[Case]:
    X, y = data.wine()
    splits, gamma = data.lesson_folds(y), 1 / X.shape[1]
    case = Case("the wines, in the lesson's folds", C=1.0, gamma=gamma, X=X, y=y, splits=splits)
    yield case.knowing(fold_scores(stand_ins.real(X, y), Params(1.0, gamma), splits))


def built_as(*recipes: Any) -> Any:
    """The symptom of a model that scores like `recipe(C, gamma, svm, preprocessing)`."""

    def symptom(run: Run) -> bool:
        from sklearn import pipeline, preprocessing, svm

        if "splits" in run.case.args:
            return False
        C, gamma, X, y, rows, _ = run.case.args.values()
        models = [
            pipeline.make_pipeline(*recipe(C, gamma, svm.SVC, preprocessing)) for recipe in recipes
        ]
        return any(agrees(run.value, model.fit(X, y).decision_function(rows)) for model in models)

    return symptom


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
        truth=library_scores,
    ),
)
task.check("it does so for any C and gamma", Drawn(draw_fitting, 2))
task.check(
    "each model is new, and can be refitted and copied",
    Examples(fitting(10.0, 0.3, [-1, 1]), truth=library_scores),
    judge_reuse,
    f"{PIPELINES}:reuse",
)
task.check(
    "its accuracy on the wines",
    RealData(on_wine, lambda scores: {"wine_scaled": float(np.mean(scores))}),
    lambda run: expect(run.value, run.case.truth, "The accuracy on the five folds"),
    f"{PIPELINES}:cross_validate",
)
task.always_shows(
    "no-scaling",
    "The features are not scaled.",
    "The RBF kernel measures distances, so the feature with the largest units drowns the others.",
    built_as(
        lambda C, gamma, SVC, pre: [SVC(C=C, gamma=gamma)],
        lambda C, gamma, SVC, pre: [pre.StandardScaler(with_std=False), SVC(C=C, gamma=gamma)],
    ),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "other-scaler",
    "The features are scaled another way.",
    "Each should get mean 0 and standard deviation 1, since what a given gamma means depends on "
    "the scale.",
    built_as(
        *(
            lambda C, gamma, SVC, pre, name=name: [getattr(pre, name)(), SVC(C=C, gamma=gamma)]
            for name in ("MinMaxScaler", "MaxAbsScaler", "RobustScaler", "Normalizer")
        )
    ),
    keeps=CONVENTION,
)
task.always_shows(
    "scaled-per-batch",
    "New rows are scaled by their own mean and spread.",
    "A row's prediction then depends on the rows that come with it. The scaler has to learn both "
    "in fit, and keep them.",
    built_as(
        lambda C, gamma, SVC, pre: [pre.FunctionTransformer(pre.scale), SVC(C=C, gamma=gamma)]
    ),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "parameter-not-passed",
    "C or gamma does not reach the SVC.",
    "It then falls back on its default, and a search over that parameter would find nothing.",
    built_as(
        lambda C, gamma, SVC, pre: [pre.StandardScaler(), SVC(C=C)],
        lambda C, gamma, SVC, pre: [pre.StandardScaler(), SVC(gamma=gamma)],
    ),
    keeps=CONVENTION,
)
task.always_shows(
    "c-gamma-swapped",
    "C and gamma are swapped.",
    "C is the price of a violation, and gamma the reach of the kernel.",
    built_as(lambda C, gamma, SVC, pre: [pre.StandardScaler(), SVC(C=gamma, gamma=C)]),
    keeps=CONVENTION,
)
task.always_shows(
    "other-svc-settings",
    "The SVC has a setting that was not asked for.",
    "Give it the RBF kernel, C and gamma, and leave the rest at their defaults.",
    built_as(
        *(
            lambda C, gamma, SVC, pre, more=more: [
                pre.StandardScaler(),
                SVC(C=C, gamma=gamma, **more),
            ]
            for more in ({"class_weight": "balanced"}, {"kernel": "linear"}, {"kernel": "poly"})
        )
    ),
    keeps=CONVENTION,
)
task.once_shows(
    "shared-state",
    "The models share their parts.",
    "Fitting one then changes another. Build every step inside the function, anew on each call.",
    lambda run: run.flaw == "shared",
    keeps=CONVENTION,
)
