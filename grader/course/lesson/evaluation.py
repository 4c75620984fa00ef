"""The model selection lesson, second half: judging a model that has been chosen."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from grader.course import data
from grader.course.figures import BEST_C, BEST_GAMMA, BEST_LINEAR_C, SIZES
from grader.course.lesson.drawing import BLUE, GREY, ORANGE, canvas, picture
from grader.course.lesson.models import QuickSVM
from grader.course.lesson.part import Array, Bench, Findings, Lesson
from grader.course.shared.fits import scaled

lesson = Lesson()
MAX_FPR, TARGET_ERROR, MAX_GAP = 0.01, 0.1, 0.1


def _test_scores(bench: Bench, C: float, gamma: float | None = None) -> Array:
    X, y, X_test, _ = bench.splice
    return QuickSVM(C, gamma).fit(X, y).decision_function(X_test)


def _rates(y: Array, flagged: Array) -> tuple[float, float]:
    return float(flagged[y != 1].mean()), float(flagged[y == 1].mean())


@lesson.part(
    "The confusion matrix",
    "confusion_matrix precision_recall_f1",
    "confusion_matrix precision recall f1",
)
def confusion(bench: Bench) -> Findings:
    y = bench.splice.y_test
    predicted = np.where(_test_scores(bench, BEST_C, BEST_GAMMA) > 0, 1, -1)
    counts = np.rint(bench.own.confusion_matrix(y, predicted)).astype(int)
    precision, recall, f1 = bench.own.precision_recall_f1(y, predicted)
    ax = canvas(size=(4.6, 3.6))
    ax.imshow(counts, cmap="Blues", vmin=0)
    kinds = ("true negatives", "false positives", "false negatives", "true positives")
    for ((row, column), count), kind in zip(np.ndenumerate(counts), kinds, strict=True):
        colour = "white" if count > counts.max() / 2 else "black"
        ax.text(column, row, f"{count}\n{kind}", ha="center", va="center", color=colour)
    ax.set_xticks([0, 1], ["−1: boundary", "+1: none"])
    ax.set_yticks([0, 1], ["−1: boundary", "+1: none"], rotation=90, va="center")
    ax.set(xlabel="predicted", ylabel="true")
    return Findings(
        f"The tuned RBF model (C = {BEST_C:.3g}, γ = {BEST_GAMMA:.3g}) on the {len(y)} test "
        "sequences. Precision reads down the right column, and recall along the bottom row. Both "
        "describe the class +1, which in these files means no boundary.",
        {"confusion_matrix": counts, "precision": precision, "recall": recall, "f1": f1},
        [picture(ax, f"The confusion matrix: {counts.tolist()}")],
    )


def _roc_axes(ax: Any, **settings: Any) -> None:
    ax.set(xlabel="false positive rate", ylabel="recall (true positive rate)", **settings)
    ax.legend(loc="lower right")


@lesson.part("ROC curves", "roc_curve roc_auc", "auc")
def roc(bench: Bench) -> Findings:
    y, ax, areas = bench.splice.y_test, canvas(size=(4.8, 4.2)), {}
    models = {"RBF": (BEST_C, BEST_GAMMA), "linear": (BEST_LINEAR_C, None)}
    for (name, settings), colour in zip(models.items(), (BLUE, ORANGE), strict=True):
        scores = _test_scores(bench, *settings)
        areas[name] = bench.own.roc_auc(y, scores)
        label = f"{name}, AUC {areas[name]:.3f}"
        ax.plot(*bench.own.roc_curve(y, scores), color=colour, label=label)
        ax.plot(*_rates(y, scores > 0), "o", color=colour, mec="black")
    ax.plot([], [], "o", color="white", mec="black", label="the default threshold, 0")
    ax.plot([0, 1], [0, 1], ":", color=GREY, label="guessing")
    _roc_axes(ax)
    return Findings(
        "The two tuned models on the test set. Each threshold gives one point of a curve, "
        "and predict() uses only the marked one. The area judges the ranking, whatever the "
        "threshold.",
        {"auc": areas["RBF"]},
        [picture(ax, "ROC curves of the RBF and the linear model, with the default thresholds")],
    )


@lesson.part("Spam: at most 1% false alarms", "roc_curve evaluate_at_fpr")
def threshold(bench: Bench) -> Findings:
    X, y, X_test, y_test = spam = data.spam()
    model = scaled(LogisticRegression(max_iter=1000))
    chosen, recall, fpr = bench.own.evaluate_at_fpr(model, *spam, data.lesson_folds(y), MAX_FPR)
    scores = model.fit(X, y).decision_function(X_test)
    default = _rates(y_test, scores > 0)
    ax = canvas(size=(6, 3.8))
    ax.plot(*bench.own.roc_curve(y_test, scores), color=BLUE)
    ax.axvline(MAX_FPR, color=GREY, ls=":", label="the 1% budget")
    ax.plot(*default, "o", color=BLUE, mec="black", label="the default threshold, 0")
    ax.plot(fpr, recall, "D", color=ORANGE, mec="black", label=f"your threshold, {chosen:.2f}")
    _roc_axes(ax, xlim=(0, 0.12), ylim=(0, 1), title="The left edge of the test ROC curve")
    return Findings(
        f"Scaled logistic regression catches {default[1]:.1%} of spam by default, and flags "
        f"{default[0]:.1%} of legitimate mail. Your threshold, set on out-of-fold scores, catches "
        f"{recall:.1%} and flags {fpr:.2%}. A budget that is met in training can be missed on "
        "new mail, which is what the bonus task safe_threshold is for.",
        pictures=[picture(ax, "The ROC curve on spam, with the default and the 1% threshold")],
    )


@lesson.part("Learning curves", "learning_curve diagnose", "linear_curve overfit_curve")
def learning_curves(bench: Bench) -> Findings:
    X, y, _, _ = bench.splice
    models = {
        "linear_curve": (f"Linear, C = {BEST_LINEAR_C:g}", QuickSVM(BEST_LINEAR_C)),
        "overfit_curve": ("RBF, C = 10, γ = 1", QuickSVM(10.0, 1.0)),
    }
    axes, ends = canvas(2, sharey=True), {}
    for ax, (figure, (name, model)) in zip(axes, models.items(), strict=True):
        curves = np.asarray(bench.own.learning_curve(model, X, y, data.lesson_folds(y), SIZES))
        means, spreads = curves.mean(axis=2), curves.std(axis=2)
        lines = zip(means, spreads, ("training", "validation"), (ORANGE, BLUE), "so", strict=True)
        for mean, spread, label, colour, marker in lines:
            ax.plot(SIZES, mean, marker=marker, ms=4, color=colour, label=label)
            ax.fill_between(SIZES, mean - spread, mean + spread, color=colour, alpha=0.15, lw=0)
        ends[figure] = means[:, -1]
        verdict = bench.own.diagnose(*(1 - ends[figure]).tolist(), TARGET_ERROR, MAX_GAP)
        ax.set(title=f"{name}: {verdict}", xlabel="training rows")
    axes[0].set_ylabel("accuracy")
    axes[0].legend(loc="lower right")
    return Findings(
        f"The titles are the verdicts of your diagnose, for a target error of {TARGET_ERROR:.0%} "
        f"and a gap of at most {MAX_GAP:.0%}. Curves that meet too low call for a richer model. "
        "A wide gap calls for more data or more regularisation.",
        ends,
        [picture(axes[0], "Training and validation accuracy as the training set grows")],
    )


@lesson.part("The protocol: choose, refit, test once", "select_and_test", "protocol_test")
def protocol(bench: Bench) -> Findings:
    candidates = {
        "linear": QuickSVM(BEST_LINEAR_C),
        "RBF": QuickSVM(BEST_C, BEST_GAMMA),
    }
    splits = data.lesson_folds(bench.splice.y_train)
    name, accuracy = bench.own.select_and_test(candidates, *bench.splice, splits)
    return Findings(
        f"Of the tuned linear and RBF models, your protocol chose the {name} one by "
        "cross-validation. Only that one saw the test set. Both take the letters as numbers: "
        "page 11 of the course shows how one-hot encoding overturns this verdict.",
        {"protocol_test": accuracy},
    )
