"""The SVM lesson, second half: a cultivar that no threshold on its flavanoids separates."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from grader.course import data
from grader.course.lesson.drawing import BLUE, GREY, ORANGE, canvas, picture, scatter_classes
from grader.course.lesson.part import Array, Bench, Findings, Lesson
from grader.course.questions.setups import FLAVANOIDS, WINE_GAMMAS, flavanoids
from grader.course.shared.fits import scaled

lesson = Lesson()
CULTIVARS = ("cultivars 1 and 3", "cultivar 2")
# Fine enough for the spikes of the largest gamma.
SWEEP = np.linspace(0.2, 5.2, 501)


def on_features(features: Callable[..., Any], C: float) -> Any:
    lift = FunctionTransformer(lambda X: np.asarray(features(X), float))
    return scaled(make_pipeline(lift, SVC(kernel="linear", C=C)))


def on_kernel(kernel: Callable[..., Any], setting: float, C: float) -> Any:
    return scaled(SVC(kernel=lambda X, Z: np.asarray(kernel(X, Z, setting), float), C=C))


def _measure(bench: Bench, model: Any) -> dict[str, Any]:
    X, y, _, _ = flavanoids()
    validation = np.mean(bench.own.cross_val_scores(model, X, y, data.lesson_folds(y)))
    model.fit(X, y)
    return {
        "curve": model.decision_function(SWEEP[:, None]),
        "training": model.score(X, y),
        "validation": validation,
    }


def _draw_decision(ax: Any, curve: Array) -> None:
    X, y, _, _ = flavanoids()
    ax.fill_between(SWEEP, -2.4, 2.4, where=curve > 0, color=ORANGE, alpha=0.13, lw=0)
    ax.axhline(0, color=GREY, lw=0.6)
    ax.plot(SWEEP, curve, color="black", lw=1)
    scatter_classes(ax, X[:, 0], 2.0 * y, y, CULTIVARS)
    ax.set(xlabel="flavanoids", ylim=(-2.4, 2.4))


@lesson.part(
    "The wines on their parabola",
    "cross_val_scores quadratic_features polynomial_kernel",
    "flavanoids",
)
def parabola(bench: Bench) -> Findings:
    X, y, _, _ = flavanoids()
    alone = _measure(bench, scaled(SVC(kernel="linear")))
    features = _measure(bench, on_features(bench.own.quadratic_features, 1.0))
    kernel = _measure(bench, on_kernel(bench.own.polynomial_kernel, 2, 1.0))
    x, sweep = ((values - X.mean()) / X.std() for values in (X[:, 0], SWEEP))
    # Whichever basis the student's features use, the decision is a quadratic in x.
    square, slope, constant = np.polyfit(sweep, features["curve"], 2)
    line, lifted = canvas(2)
    scatter_classes(line, X[:, 0], y, y, CULTIVARS)
    line.set_yticks([-1, 1], ["1 and 3", "2"])
    line.set(title="On x alone, cultivar 2 is in the middle", xlabel="flavanoids", ylim=(-3, 3))
    line.set_ylabel("cultivar")
    lifted.plot(np.sqrt(2) * sweep, sweep**2, color=GREY, lw=0.5)
    boundary = -(slope * sweep + constant) / square
    lifted.plot(np.sqrt(2) * sweep, boundary, color="black", lw=1, label="the boundary")
    scatter_classes(lifted, np.sqrt(2) * x, x**2, y, CULTIVARS)
    lifted.set(title="Lifted, a line cuts most of it off", xlabel="√2·x (x is scaled)", ylabel="x²")
    lifted.set(xlim=(-2.8, 3), ylim=(-0.3, 4))
    lifted.legend(loc="upper center")
    wines, cultivar = data.wine()
    return Findings(
        f"Validation accuracy is {alone['validation']:.3f} on x alone, "
        f"{features['validation']:.3f} on your quadratic_features, and "
        f"{kernel['validation']:.3f} with your polynomial_kernel, which finds the same boundary "
        "without ever building the features. That is the kernel trick.",
        {"flavanoids": [wines[cultivar == label, FLAVANOIDS].mean() for label in range(3)]},
        [picture(line, "The wines by their flavanoids, and the same wines lifted onto a parabola")],
    )


@lesson.part("RBF as gamma grows", "cross_val_scores rbf_kernel")
def growing_gamma(bench: Bench) -> Findings:
    fits = {g: _measure(bench, on_kernel(bench.own.rbf_kernel, g, 1.0)) for g in WINE_GAMMAS}
    axes = canvas(3, (9, 2.8), sharey=True)
    for ax, gamma in zip(axes, (0.3, 10.0, 1000.0), strict=True):
        _draw_decision(ax, fits[gamma]["curve"])
        ax.set_title(f"γ = {gamma:g}")
    axes[0].set_ylabel("decision score")
    ax = canvas(size=(5.6, 3))
    for name, colour, marker in (("training", ORANGE, "s"), ("validation", BLUE, "o")):
        scores = [fit[name] for fit in fits.values()]
        ax.semilogx(WINE_GAMMAS, scores, marker=marker, ms=4, color=colour, label=name)
    ax.set(xlabel="γ", ylabel="accuracy")
    ax.legend()
    best, last = (
        max(WINE_GAMMAS, key=lambda gamma: fits[gamma]["validation"]),
        fits[WINE_GAMMAS[-1]],
    )
    return Findings(
        "The shaded stretches are called cultivar 2 (the triangles). With your rbf_kernel, "
        f"validation peaks at γ = {best:g}. At γ = {WINE_GAMMAS[-1]:g} each wine reaches only its "
        f"nearest neighbours: {last['training']:.3f} in training, but {last['validation']:.3f} "
        "in validation.",
        pictures=[
            picture(axes[0], "The decision score along the flavanoids at three values of γ"),
            picture(ax, "Training and validation accuracy as γ grows"),
        ],
    )


@lesson.part("RBF needs scaling", "cross_val_scores", "wine_raw wine_scaled")
def scaling(bench: Bench) -> Findings:
    X, y = data.wine()
    models = {"wine_raw": SVC(), "wine_scaled": scaled(SVC())}
    return Findings(
        "All three cultivars, from all 13 measurements. Unscaled, the one with the largest "
        "numbers (proline, in the hundreds) decides every distance.",
        {
            figure: np.mean(bench.own.cross_val_scores(model, X, y, data.lesson_folds(y)))
            for figure, model in models.items()
        },
    )
