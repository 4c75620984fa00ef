"""dna_model: one-hot encoding, and then a linear SVM."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course.shared.fits import splice_of
from grader.course.shared.svc_settings import changed_svc_settings
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Examples,
    RealData,
    Run,
    Severity,
    Symptom,
    Task,
    Wrong,
    describe,
    numbers,
    require,
    same,
    show,
)

DRIVERS = "grader.course.drivers.estimators"
# The solver stops at 1e-3, so another order of the same columns may end a little elsewhere.
SOLVER_NOISE = 0.01
USUAL = {"min_frequency": None, "max_categories": None}


def right_answers(C: float, X: Array, y: Array, rows: Array, labels: Array) -> tuple[Array, Array]:
    """The scores and predictions. After one-hot encoding, x·z counts the letters that agree."""
    from sklearn.svm import SVC

    def agreements(some: Array) -> Array:
        return np.array([(row == X).sum(axis=1) for row in some], dtype=float)

    fitted, K = SVC(kernel="precomputed", C=C).fit(agreements(X), y), agreements(rows)
    return fitted.decision_function(K), fitted.predict(K)


def names(run: Run) -> list[str]:
    return [name for name, _ in run.seen["steps"]]


def changed_settings(run: Run) -> list[str]:
    """Those of a plain encoder and SVC that give another model on some data, if not on this."""
    if names(run) != ["OneHotEncoder", "SVC"]:
        return []
    (_, encoder), (_, svc) = run.seen["steps"]
    return changed_svc_settings(encoder | svc, C=run["C"], **USUAL)


def judge_scores(run: Run) -> None:
    found = describe(run.value)
    require("steps" in run.seen, f"The result should be a model, but it is {found}.", "type")
    require(not run.seen.get("fitted"), "The model is already fitted.", "used")
    require(not run.seen.get("shared"), "Two calls return the same object.", "used")
    expected, _ = run.case.truth
    scores = numbers(run.value, expected.shape, "The result of decision_function")
    errors = np.nan_to_num(abs(scores - expected), nan=np.inf).reshape(len(scores), -1).max(axis=1)
    if errors[row := errors.argmax()] > SOLVER_NOISE * min(1, abs(expected).max()):
        raise Wrong(
            f"For the new row {show(run['rows'][row][:12])}, decision_function gives "
            f"{show(scores[row])}, but should give {show(expected[row])}."
        )
    require(not changed_settings(run), f"The model has {' and '.join(changed_settings(run))}.")


def judge_model(run: Run) -> None:
    judge_scores(run)
    (scores, expected), predicted = run.case.truth, np.array(run.seen["predicted"])
    require(run.seen["returns_itself"], "fit does not return the model.", "fit")
    require(predicted.shape == expected.shape, "predict should give one label for each row.")
    # A row on a boundary may fall either way.
    sure = abs(scores) > SOLVER_NOISE if scores.ndim == 1 else np.ones(len(scores), bool)
    require((predicted == expected)[sure].all(), "predict does not agree with decision_function.")
    require(
        same(run.seen["accuracy"], np.mean(predicted == run["labels"])), "score is not accuracy."
    )


def words(C: float, train: str, y: list[Any], new: str) -> Case:
    X, rows = (np.array([list(word) for word in text.split()]) for text in (train, new))
    label = f"C={C}, fitted on {train} with the labels {show(y)}, and asked about {new}"
    return Case(
        label, C=C, X=X, y=np.array(y), rows=rows, labels=np.resize(sorted({*y}), len(rows))
    )


def coded(C: float, n: int, d: int, alphabet: Any, classes: Any = (-1, 1)) -> Case:
    rng = np.random.RandomState(n)
    X, y = rng.choice(alphabet, (n, d)), np.resize([*classes, classes[0]], n)
    X[: len(alphabet), 0] = alphabet[:n]
    rows = np.column_stack([rng.permutation(column)[:40] for column in X.T])
    label = (
        f"C={C:g}, {n} x {d} letters from an alphabet of {len(alphabet)}, {len(classes)} classes"
    )
    return Case(label, C=C, X=X, y=y, rows=rows, labels=y[:40])


def asked_in_floats(case: Case) -> Case:
    rows = case.args["rows"].astype(float)
    return Case(f"{case.label}, asked about as floats", **case.args | {"rows": rows})


def large(options: CaseOptions) -> Iterator[Case]:
    X, y, rows, labels = (array[:300] for array in splice_of(options))
    for case in (
        Case("300 sequences of splice, C=0.01", C=0.01, X=X, y=y, rows=rows, labels=labels),
        coded(0.5, 300, 1, range(290)),
        coded(0.01, 8, 270, [1, 2]),
        coded(0.01, 1100, 1, [1, 2, 3]),
    ):
        yield case.knowing(case.of(right_answers))


TRAIN, LABELS = "AC GC TA GA CT AG", [1, -1, 1, -1, -1, -1]
task = Task(
    "dna_model",
    3,
    judge_model,
    driver=f"{DRIVERS}:read_letters",
    invariant=lambda run: None,
    hints=(
        "As with scaling, the encoding belongs inside the model: make a pipeline of two steps.",
        "OneHotEncoder learns each column's letters in fit. Read what it does, by default, with a "
        "letter that it has not learnt.",
        'Use make_pipeline on a OneHotEncoder with handle_unknown="ignore" and an SVC with the '
        "linear kernel and the C that is given.",
    ),
)
task.check(
    "letters, as text or as numbers",
    Examples(
        words(0.3, TRAIN, LABELS, "AA TC GT"),
        words(5.0, "xy xz wy wz xy", ["no", "yes", "no", "no", "no"], "xz wy"),
        coded(1.0, 16, 3, [1, 2, 3, 4]),
        coded(0.1, 21, 4, [-2.0, 0.5, 7.0], (2, 5, 7)),
        coded(1 / 3, 19, 2, [1.0, 1 + 1e-12, 0.0, 1e-30, -1e30, 1e30], (0, 10**12)),
        coded(1e3 / 7, 18, 2, ["a", "A", "a ", "ab", "", "1", "01"]),
        coded(0.7, 17, 2, [0, -1, 1, 257, 2**40, 2**40 + 1]),
        asked_in_floats(coded(1.0, 15, 2, [1, 2, 3])),
        words(1e-9, "AC GC TA GA", [1, -1, 1, -1], "AA TC GC"),
        words(1e15, "A C", [0, 1], "C A"),
        truth=right_answers,
    ),
)
task.check(
    "a letter that training never showed",
    Examples(words(2.0, TRAIN, LABELS, "AN NC NN"), truth=right_answers),
)
task.check(
    "a new model, which can be cloned and refitted",
    Examples(words(0.7, TRAIN, LABELS, "AA TC GC"), truth=right_answers),
    judge_scores,
    f"{DRIVERS}:reuse_letters",
)
task.check("splice, and other large sets", RealData(large))
task.check(
    task.checks[0].title,
    Examples(*(coded(n / 20, n, 3, [*"ACGT"]) for n in range(10, 15)), truth=right_answers),
    hidden=True,
)


def setting(run: Run, step: str, name: str) -> Any:
    return dict(run.seen["steps"])[step][name]


def built(mistake: str, headline: str, advice: str, keeps: Severity, symptom: Symptom) -> None:
    """Declare a mistake that the model's steps show, whatever else is wrong."""
    task.once_shows(
        mistake, headline, advice, symptom, keeps=keeps, independent=True, explains=lambda run: True
    )


SCALERS = {"StandardScaler", "MinMaxScaler", "Normalizer", "RobustScaler", "MaxAbsScaler"}
built(
    "letters-as-numbers",
    "The letters are not one-hot encoded.",
    "One number for each letter gives them an order and distances that they do not have. Each "
    "needs a 0/1 column of its own.",
    MISSED_IDEA,
    lambda run: {*names(run)} - SCALERS - {"OrdinalEncoder"} in ({"SVC"}, {"LinearSVC"}),
)
built(
    "not-linear",
    "The kernel is not linear.",
    'SVC uses the RBF kernel unless it is told kernel="linear".',
    CONVENTION,
    lambda run: setting(run, "SVC", "kernel") not in ("linear", "precomputed"),
)
built(
    "other-classifier",
    "The classifier is not SVC.",
    "LinearSVC squares the hinge and shrinks the intercept, and other linear models have losses of "
    "their own, so their boundaries differ.",
    CONVENTION,
    lambda run: names(run)[-1] in ("LinearSVC", "LogisticRegression", "SGDClassifier", "SVR"),
)
built(
    "setting-changed",
    "A setting of the encoder or the SVM is not the one that is asked for.",
    "Pass C on as it is. Every letter keeps its column, every row counts the same, and the solver "
    "runs to its end.",
    SLIP,
    changed_settings,
)
built(
    "scaled",
    "The features are scaled.",
    "0/1 columns already share one scale. Standardising them makes a rare letter count for more.",
    CONVENTION,
    lambda run: "OneHotEncoder" in names(run) and {"StandardScaler", "Normalizer"} & {*names(run)},
)
built(
    "letter-dropped",
    "One letter of a column is dropped.",
    "That helps a regression with no penalty. Here it makes that letter the same as an unseen one, "
    "and moves the boundary.",
    CONVENTION,
    lambda run: setting(run, "OneHotEncoder", "drop") is not None,
)
task.once_shows(
    "unseen-letter-raises",
    "A letter that training never showed raises an error.",
    "Sooner or later a validation fold has one. OneHotEncoder has a setting, handle_unknown, for "
    "this.",
    lambda run: (
        run.raised("unknown categories") and setting(run, "OneHotEncoder", "categories") == "auto"
    ),
    independent=True,
    keeps=SLIP,
)
task.once_shows(
    "encoding-not-learnt",
    "New rows are encoded afresh, with columns of their own.",
    "The SVM needs the columns that it was trained on. Learn the letters in fit, as OneHotEncoder "
    "does, and keep them.",
    lambda run: run.raised("features, but SVC is expecting", "feature names should match"),
    explains=lambda run: True,
    keeps=MISSED_IDEA,
)
task.always_shows(
    "columns-left-out",
    "Not every column is encoded.",
    "The number of columns is known only in fit, and OneHotEncoder takes them all by itself.",
    lambda run: names(run)[0] == "ColumnTransformer" and (run.wrong or run.raised("0 feature")),
    keeps=SLIP,
)
task.always_shows(
    "class-for-instance",
    "A step is a class, not an object.",
    "Write OneHotEncoder(...) and SVC(...), with the brackets.",
    lambda run: run.raised(
        "missing 1 required positional argument", "instead of a class", "estimator class instead"
    ),
    keeps=SLIP,
)
