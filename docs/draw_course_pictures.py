"""Draw the course text's pictures from fits on the bundled data.

Run `python docs/draw_course_pictures.py [NAME]...`. No picture shows an experiment's set-up.
"""

import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from sklearn import metrics
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_predict, cross_val_score, learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from grader.course import data
from grader.course.figures import BEST_C, BEST_GAMMA, BEST_LINEAR_C, CS, GAMMAS, SIZES
from grader.course.questions import setups
from grader.course.questions.key import rbf_accuracies, rbf_grid
from grader.course.shared.fits import scaled
from grader.files import PACKAGE
from grader.scheme import Array

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"
X, y, X_test, y_test = data.splice("bundled")
PICTURES: dict[str, Callable[[], None]] = {}


def picture(draw: Callable[[], None]) -> None:
    PICTURES[draw.__name__] = draw


def panels(count: int = 1, width: float = 8.4, height: float = 3.0, **options: Any) -> Any:
    return plt.subplots(1, count, figsize=(width, height), layout="constrained", **options)[1]


def strips(ax: Any, samples: dict[str, Any], xlabel: str) -> None:
    """One row of dots for each sample, with a bar at its mean."""
    rng = np.random.default_rng(0)
    for row, (values, colour) in enumerate(zip(samples.values(), (ORANGE, BLUE), strict=True)):
        ax.scatter(values, row + rng.uniform(-0.2, 0.2, len(values)), s=18, color=colour)
        ax.vlines(np.mean(values), row - 0.33, row + 0.33, color="black")
    ax.set(yticks=[0, 1], yticklabels=list(samples), ylim=(1.6, -0.6), xlabel=xlabel)


def models() -> dict[str, Any]:
    return {
        "RBF": scaled(SVC(C=BEST_C, gamma=BEST_GAMMA)),
        "linear": scaled(SVC(kernel="linear", C=BEST_LINEAR_C)),
    }


@cache
def grid() -> Array:
    return rbf_grid(X, y, CS, GAMMAS)


@picture
def ex01_noise() -> None:
    left, right = panels(2, width_ratios=[2, 3], height=2.6)
    folds = np.array_split(np.random.default_rng(0).permutation(20), 5)
    cells = [np.isin(np.arange(20), fold) for fold in folds]
    left.pcolormesh(np.arange(20), np.arange(1, 6), cells, cmap="Blues", vmin=-0.2, ec="white")
    left.set(title="Each row validates once (dark)", xlabel="row", ylabel="fold", ylim=(5.5, 0.5))
    left.set_xticks([0, 5, 10, 15, 19])
    scores = [
        [rbf_accuracies(X[a], y[a], X[b], y[b], [1], [0.01]).item() for a, b in splits]
        for splits in (data.lesson_folds(y, seed) for seed in range(30))
    ]
    samples = {"one split": np.array(scores)[:, 0], "mean of\nfive folds": np.mean(scores, axis=1)}
    strips(right, samples, "validation accuracy")
    right.set_title("One model, 30 shuffles")


@picture
def ex02_leak() -> None:
    letters = np.hstack([X[:100] == letter for letter in (1, 2, 3, 4)]).astype(float)
    letters = letters[:, letters.std(axis=0) > 0]
    leaky, honest = [], []
    for seed in range(20):
        noise = np.random.default_rng(seed).permutation([-1, 1] * 50)
        folds, select = data.lesson_folds(noise), SelectKBest(k=20)
        chosen = select.fit_transform(letters, noise)
        leaky.append(cross_val_score(SVC(), chosen, noise, cv=folds).mean())
        honest.append(
            cross_val_score(make_pipeline(select, SVC()), letters, noise, cv=folds).mean()
        )
    ax = panels(height=2.3)
    samples = {"features picked\nbefore the folds": leaky, "features picked\nin each fold": honest}
    strips(ax, samples, "cross-validated accuracy (dashed: guessing)")
    ax.axvline(0.5, color=GREY, ls="--")
    ax.set_title("100 sequences with random labels, 20 times over")


def heat_map(ax: Any, scores: Array) -> Any:
    ax.set(xscale="log", yscale="log")
    return ax.pcolor(*(edges(values) for values in (GAMMAS, CS)), scores)


def edges(values: Array) -> Array:
    half_step = np.sqrt(values[1] / values[0])
    return np.append(values / half_step, values[-1] * half_step)


def mark_winner(ax: Any) -> None:
    i, j = np.unravel_index(grid().argmax(), grid().shape)
    ax.plot(GAMMAS[j], CS[i], "*", color="white", mec="black", ms=15, clip_on=False)
    ax.set(xlabel="γ", ylabel="C")


@picture
def ex03_grid() -> None:
    ax = panels(width=5.6, height=3.6)
    plt.colorbar(heat_map(ax, grid()), label="cross-validated accuracy")
    mark_winner(ax)


@picture
def ex03_wrong_maps() -> None:
    axes = panels(3, height=2.8)
    axes[0].imshow(grid(), extent=(*GAMMAS[[0, -1]], *CS[[0, -1]]), origin="lower", aspect="auto")
    heat_map(axes[1], grid()[::-1])
    heat_map(axes[2], grid().T.reshape(grid().shape))
    for ax, title in zip(axes, ("Linear extent", "C upside down", "Wrong reshape"), strict=True):
        mark_winner(ax)
        ax.set_title(title)


@picture
def ex04_optimism() -> None:
    rows, Cs, gammas = X[:100], CS[::3], GAMMAS[:7:2]
    best, nested = [], []
    for seed in range(20):
        noise = np.random.default_rng(seed).permutation([-1, 1] * 50)
        best.append(rbf_grid(rows, noise, Cs, gammas).max())
        outer = []
        for a, b in data.lesson_folds(noise):
            winner = rbf_grid(rows[a], noise[a], Cs, gammas).argmax()
            outer.append(
                rbf_accuracies(rows[a], noise[a], rows[b], noise[b], Cs, gammas).flat[winner]
            )
        nested.append(np.mean(outer))
    ax = panels(height=2.3)
    strips(
        ax, {"best of 16 cells": best, "nested": nested}, "estimated accuracy (dashed: guessing)"
    )
    ax.axvline(0.5, color=GREY, ls="--")
    ax.set_title("100 sequences with random labels, 20 times over")


@picture
def ex05_confusion() -> None:
    ax, names = panels(width=4.8, height=3.0), ["−1: boundary", "+1: none"]
    counts = metrics.confusion_matrix(y_test, models()["RBF"].fit(X, y).predict(X_test))
    ax.imshow(counts, cmap="Blues", vmin=0, vmax=2 * counts.max(), aspect="auto")
    for (i, j), name in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
        ax.text(j, i, f"{name}\n{counts[i, j]}", ha="center", va="center", size=13)
    ax.set(xticks=[0, 1], xticklabels=names, xlabel="predicted")
    ax.set(yticks=[0, 1], yticklabels=names, ylabel="true")


@picture
def ex06_roc() -> None:
    ax = panels(width=4.8, height=4.0)
    for (name, model), colour in zip(models().items(), (BLUE, ORANGE), strict=True):
        scores = model.fit(X, y).decision_function(X_test)
        fpr, tpr, _ = metrics.roc_curve(y_test, scores)
        ax.plot(fpr, tpr, color=colour, label=f"{name}, AUC {metrics.auc(fpr, tpr):.2f}")
        ax.plot(*(np.mean(scores[y_test == label] > 0) for label in (-1, 1)), "o", color=colour)
    ax.plot([0, 1], [0, 1], "--", color=GREY, label="guessing")
    ax.plot([], [], "o", color="black", label="threshold 0")
    ax.set(xlabel="false positive rate", ylabel="true positive rate (recall)")
    ax.legend(loc="lower right")


@picture
def ex07_threshold() -> None:
    ax, folds = panels(), data.lesson_folds(y)
    scores = cross_val_predict(models()["RBF"], X, y, cv=folds, method="decision_function")
    bins = np.linspace(scores.min(), scores.max(), 50)
    ax.hist(scores[y == -1], bins, color=BLUE, alpha=0.6, label="negatives")
    ax.hist(scores[y == 1], bins, color=ORANGE, alpha=0.6, label="positives")
    capped = np.quantile(scores[y == -1], 0.98, method="inverted_cdf")
    ax.axvline(0, color="black", ls=":", label="default threshold")
    ax.axvline(capped, color="black", label="at most 2% of negatives")
    ax.set(xlabel="out-of-fold score (flagged to the right of a threshold)", ylabel="sequences")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


@picture
def ex08_curves() -> None:
    cases = {"Linear: high bias": models()["linear"]}
    cases["RBF, C = 10, γ = 1: high variance"] = scaled(SVC(C=10, gamma=1))
    axes = panels(2, sharey=True)
    for ax, (title, model) in zip(axes, cases.items(), strict=True):
        _, *curves = learning_curve(model, X, y, train_sizes=SIZES, cv=data.lesson_folds(y))
        ax.plot(SIZES, curves[0].mean(axis=1), "s--", color=ORANGE, label="training")
        ax.plot(SIZES, curves[1].mean(axis=1), "o-", color=BLUE, label="validation")
        ax.set(title=title, xlabel="training rows")
    axes[0].set_ylabel("accuracy")
    axes[0].legend(loc="lower right")


@picture
def ex08_choice() -> None:
    """Invented curves: those that q_more_data states."""
    projects = {
        "A": ([0.83, 0.82, 0.81], [0.78, 0.80, 0.80]),
        "B": ([0.99, 0.98, 0.97], [0.76, 0.81, 0.86]),
        "C": ([1, 1, 1], [0.52, 0.52, 0.53]),
    }
    axes, sizes = panels(3, width=5.6, height=2.6, sharey=True), [200, 400, 800]
    for ax, (name, (training, validation)) in zip(axes, projects.items(), strict=True):
        ax.plot(sizes, training, "s--", color=ORANGE, label="training")
        ax.plot(sizes, validation, "o-", color=BLUE, label="validation")
        ax.set(title=name, xlabel="training rows", xticks=sizes)
    axes[0].set_ylabel("accuracy")
    axes[0].legend(loc="lower right")


def draw_band(ax: Any, flowers: Array, species: Array, C: float) -> Array:
    model = SVC(kernel="linear", C=C).fit(flowers, species)
    length, width = np.meshgrid([2.8, 7.1], [0.8, 2.7])
    f = model.decision_function(np.c_[length.ravel(), width.ravel()]).reshape(2, 2)
    ax.contourf(length, width, f, [-1, 1], colors=["#e6e6e6"])
    ax.contour(
        length, width, f, [-1, 0, 1], colors="black", linestyles=[":", "-", ":"], linewidths=1
    )
    ax.scatter(*flowers[species == -1].T, s=12, lw=0, color=BLUE, label="versicolor")
    ax.scatter(*flowers[species == 1].T, s=14, lw=0, color=ORANGE, marker="^", label="virginica")
    # No wider than the 0.1 cm between measurements, so that rings never cross.
    ax.scatter(*model.support_vectors_.T, s=17, fc="none", ec="black", lw=0.6)
    ax.set_xlabel("petal length (cm)")
    return np.array(model.support_)


@picture
def ex09_bands() -> None:
    flowers, species, _, _ = data.holdout(*data.iris("petals"))
    axes = panels(3, sharey=True)
    draw_band(axes[0], flowers, species, 0.03)
    kept = draw_band(axes[1], flowers, species, 3)
    draw_band(axes[2], flowers[kept], species[kept], 3)
    for ax, title in zip(axes, ("C = 0.03", "C = 3", "C = 3, only the ringed ones"), strict=True):
        ax.set_title(title)
    axes[0].set_ylabel("petal width (cm)")
    axes[2].legend(loc="lower left", fontsize=8, handletextpad=0)


@picture
def ex09_hinge() -> None:
    ax, margin = panels(width=5.6, height=2.5), np.linspace(-1.5, 2.5, 81)
    ax.axvspan(0, 1, color="#e6e6e6")
    ax.plot(margin, np.maximum(0, 1 - margin), color=BLUE, lw=2)
    for at, place in ((-0.6, "wrong side"), (0.5, "right side,\nin the band"), (1.8, "safe")):
        ax.text(at, 2.5, place, ha="center", va="top")
    ax.set(xlabel="y·f(x)", ylabel="hinge loss", xticks=[-1, 0, 1, 2])


def wines() -> tuple[Array, Array]:
    x, cultivar, _, _ = setups.flavanoids()
    return (x[:, 0] - x.mean()) / x.std(), cultivar


def draw_wines(ax: Any, across: Array, up: Array) -> None:
    two = wines()[1] == 1
    ax.scatter(across[~two], up[~two], s=12, color=BLUE, label="cultivars 1 and 3")
    ax.scatter(across[two], up[two], s=14, color=ORANGE, marker="^", label="cultivar 2")


@picture
def ex10_parabola() -> None:
    (x, cultivar), (left, right) = wines(), panels(2)
    draw_wines(left, x, np.random.default_rng(0).uniform(-1, 1, len(x)))
    left.set(title="On a line (spread out, to be seen)", xlabel="x", yticks=[], ylim=(-4, 6))
    left.legend()
    lifted = np.c_[np.sqrt(2) * x, x**2]
    model = SVC(kernel="linear").fit(lifted, cultivar)
    (a, b), ends = model.coef_[0], np.sqrt(2) * np.array([x.min(), x.max()])
    draw_wines(right, *lifted.T)
    right.plot(ends, -(a * ends + model.intercept_) / b, color="black", lw=1)
    right.set(title="Lifted, with the SVM's straight boundary", xlabel="√2·x", ylabel="x²")


@picture
def ex10_gamma() -> None:
    x, cultivar = wines()
    axes, line = panels(3, height=2.7, sharey=True), np.linspace(x.min(), x.max(), 1500)
    for ax, gamma in zip(axes, (0.02, 0.7, 500), strict=True):
        f = SVC(gamma=gamma).fit(x[:, None], cultivar).decision_function(line[:, None])
        ax.fill_between(line, -2.2, 2.2, where=f > 0, color="#f7dfcc", lw=0)
        ax.axhline(0, color=GREY, lw=0.6)
        ax.plot(line, f, color="black", lw=1)
        draw_wines(ax, x, 1.9 * cultivar)
        ax.set(title=f"γ = {gamma:g}", xlabel="x")
    axes[0].set_ylabel("score f(x)")


@picture
def ex11_peeking() -> None:
    cells = [(C, gamma) for C in CS[2::2] for gamma in GAMMAS[2:7]]
    right = (
        np.array([scaled(SVC(C=C, gamma=g)).fit(X, y).predict(X_test) for C, g in cells]) == y_test
    )
    claimed, true = [], []
    for seed in range(60):
        peeked, fresh = np.split(np.random.default_rng(seed).permutation(len(y_test)), [100])
        winner = right[right[:, peeked].mean(axis=1).argmax()]
        claimed.append(winner[peeked].mean())
        true.append(winner[fresh].mean())
    ax = panels(height=2.3)
    strips(ax, {"on the 100 rows\nthat chose it": claimed, "on fresh rows": true}, "accuracy")
    ax.set_title("The best of 25 models, picked by a small test set, 60 times over")


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PICTURES):
        sys.exit(f"No such picture: {', '.join(unknown)}. There are: {', '.join(PICTURES)}.")
    plt.switch_backend("agg")
    plt.rcParams.update(
        {"axes.spines.top": False, "axes.spines.right": False, "axes.titlesize": 11}
    )
    for name in names or PICTURES:
        PICTURES[name]()
        drawn = io.BytesIO()
        plt.savefig(drawn, dpi=100)
        plt.close()
        # A palette makes the files a third of the size.
        small = Image.open(drawn).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
        small.save(PACKAGE / "course" / "text" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
