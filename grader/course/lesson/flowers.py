"""The SVM lesson, first half: the band between two species of iris."""

from typing import Any

import numpy as np
from sklearn.svm import SVC

from grader.course import data
from grader.course.lesson.drawing import GREY, canvas, picture, scatter_classes
from grader.course.lesson.models import QuickSVM, linear_svm
from grader.course.lesson.part import Array, Bench, Findings, Lesson
from grader.course.questions.setups import EDGE_TOL

lesson = Lesson()
SPECIES = ("versicolor", "virginica")


def _boundary(bench: Bench, flowers: data.Split, C: float) -> dict[str, Any]:
    X, y, X_test, y_test = flowers
    svm = SVC(kernel="linear", C=C).fit(X, y)
    w, b = svm.coef_[0], float(svm.intercept_[0])
    return {
        "w": w,
        "b": b,
        "band": bench.own.margin_width(w),
        "held": np.flatnonzero(bench.own.support_vector_mask(w, b, X, y, EDGE_TOL)),
        "solver": len(svm.support_),
        "training": svm.score(X, y),
        "test": svm.score(X_test, y_test),
    }


@lesson.part(
    "The band as C moves",
    "margin_width support_vector_mask",
    "bands on_or_in_band solver_vectors band_test",
)
def band(bench: Bench) -> Findings:
    X, y, _, _ = flowers = data.holdout(*data.iris("petals"))
    fits = {C: _boundary(bench, flowers, C) for C in (0.01, 1.0, 100.0)}
    axes = canvas(3, (9, 3.3), sharex=True, sharey=True)
    lengths, widths = np.meshgrid([2.8, 7.2], [0.8, 2.7])
    for ax, (C, fit) in zip(axes, fits.items(), strict=True):
        f = fit["w"][0] * lengths + fit["w"][1] * widths + fit["b"]
        ax.contourf(lengths, widths, f, [-1, 1], colors="#ececec")
        ax.contour(lengths, widths, f, [-1, 0, 1], colors=GREY, linestyles=[":", "-", ":"])
        scatter_classes(ax, X[:, 0], X[:, 1], y, SPECIES, size=11)
        # No wider than the 0.1 cm between measurements, so that rings never cross.
        ax.scatter(*X[fit["held"]].T, s=17, fc="none", ec="black", lw=0.6, label="holds the band")
        title = f"C = {C:g}: {fit['band']:.2f} cm, {len(fit['held'])} flowers"
        ax.set(title=title, xlabel="petal length (cm)")
    axes[0].set_ylabel("petal width (cm)")
    axes[0].figure.legend(
        *axes[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=3,
        columnspacing=0.6,
        handletextpad=0,
    )
    return Findings(
        "A small C buys a wide band by letting flowers into it. Your mask rings those on its "
        "edge, inside it or on the wrong side: delete all the others, and the boundary stays. "
        "The solver may keep fewer, since a flower on the edge can have no weight.",
        {
            "bands": [fit["band"] for fit in fits.values()],
            "on_or_in_band": [len(fit["held"]) for fit in fits.values()],
            "solver_vectors": [fit["solver"] for fit in fits.values()],
            "band_test": [fit["test"] for fit in fits.values()],
        },
        [picture(axes[0], "The band and its support vectors at three values of C")],
    )


def _tuned_accuracy(bench: Bench, make_model: Any, Cs: Array, gammas: Array, seed: int) -> float:
    X, y, X_test, y_test = data.holdout(*data.iris("petals"), seed)
    _, _, scores = bench.own.grid_search(make_model, Cs, gammas, X, y, data.lesson_folds(y, seed))
    # Ties are common on 70 flowers. The lesson takes the first, as floating point sees them.
    row, column = np.unravel_index(np.argmax(scores), np.shape(scores))
    return float(make_model(Cs[row], gammas[column]).fit(X, y).score(X_test, y_test))


@lesson.part("Is RBF always better?", "grid_search", "iris_linear iris_rbf iris_duels", ties=True)
def linear_or_rbf(bench: Bench) -> Findings:
    linear, rbf = (
        np.array([_tuned_accuracy(bench, make_model, Cs, gammas, seed) for seed in range(20)])
        for make_model, Cs, gammas in (
            (linear_svm, np.logspace(-2, 2, 5), np.ones(1)),
            (QuickSVM, np.logspace(-1, 2, 4), np.logspace(-2, 1, 4)),
        )
    )
    return Findings(
        "Your grid_search tuned both kernels on 20 different splits of the flowers, taking the "
        "first of tied winners. Where a line will do, a more flexible kernel buys nothing.",
        {
            "iris_linear": linear.mean(),
            "iris_rbf": rbf.mean(),
            "iris_duels": [np.sum(rbf > linear), np.sum(rbf < linear), np.sum(rbf == linear)],
        },
    )
