"""The model selection lesson, first half: folds and grids."""

from functools import partial

import numpy as np
from matplotlib.cm import ScalarMappable

from grader.course import data
from grader.course import figures as printed
from grader.course.lesson.drawing import BLUE, GREEN, ORANGE, canvas, picture
from grader.course.lesson.models import QuickSVM, linear_svm
from grader.course.lesson.part import Array, Bench, Findings, Lesson

lesson = Lesson()
FOLDS = np.arange(1, 6)


@lesson.part("Folds and a rare class", "kfold_indices stratified_kfold_indices", "positive_share")
def rare_class(bench: Bench) -> Findings:
    y = (np.arange(1000) < 20).astype(int)
    rng = np.random.default_rng(0)
    deals = {
        "kfold_indices": partial(bench.own.kfold_indices, len(y), 5, rng),
        "stratified_kfold_indices": partial(bench.own.stratified_kfold_indices, y, 5, rng),
    }
    axes, ranges = canvas(2, (9, 2.8), sharex=True, sharey=True), []
    for ax, (name, deal), colour in zip(axes, deals.items(), (BLUE, ORANGE), strict=True):
        counts = [y[np.asarray(rows, int)].sum() for _ in range(40) for _, rows in deal()]
        ax.bar(*np.unique(counts, return_counts=True), color=colour)
        ax.set(title=name, xlabel="positives in a validation fold")
        ax.locator_params(integer=True)
        ranges.append((min(counts), max(counts)))
    axes[0].set_ylabel("folds, of 200")
    return Findings(
        "With 20 positives in 1000 samples and 40 shuffles, your plain folds hold from "
        f"{ranges[0][0]} to {ranges[0][1]} positives, and your stratified folds always "
        f"{ranges[1][0]}. Splice, the data below, is nearly balanced, so there it matters little.",
        {"positive_share": [np.mean(bench.splice.y_train == 1), np.mean(bench.splice.y_test == 1)]},
        [picture(axes[0], "How many positives land in a fold, plain and stratified")],
    )


@lesson.part(
    "One split is too noisy",
    "make_rbf_model cross_val_scores",
    "cv_folds cv_mean cv_spread stratified_mean stratified_spread",
)
def fold_spread(bench: Bench) -> Findings:
    X, y, _, _ = bench.splice
    rows = np.random.default_rng(0).permutation(len(y))
    unstratified = [(np.setdiff1d(rows, fold), fold) for fold in np.array_split(rows, 5)]
    plain, stratified = (
        np.asarray(bench.own.cross_val_scores(bench.own.make_rbf_model(1.0, 0.01), X, y, splits))
        for splits in (unstratified, data.lesson_folds(y))
    )
    axes = canvas(2, (9, 3), sharey=True)
    for ax, name, scores in zip(axes, ("Plain", "Stratified"), (plain, stratified), strict=True):
        mean, spread = scores.mean(), scores.std()
        ax.axhspan(mean - spread, mean + spread, color=BLUE, alpha=0.12, lw=0)
        ax.axhline(mean, color=BLUE, lw=1)
        ax.plot(FOLDS, scores, "o", color=BLUE)
        ax.set(title=f"{name} folds: {mean:.3f} ± {spread:.3f}", xlabel="fold", xticks=FOLDS)
    axes[0].set_ylabel("validation accuracy")
    return Findings(
        f"The same model (C = 1, γ = 0.01) scores from {plain.min():.3f} to {plain.max():.3f}, "
        "depending only on which rows are held out. Which "
        "of the two spreads is smaller is the luck of one seed.",
        {
            "cv_folds": plain,
            "cv_mean": plain.mean(),
            "cv_spread": plain.std(),
            "stratified_mean": stratified.mean(),
            "stratified_spread": stratified.std(),
        },
        [picture(axes[0], "The accuracy of each fold, with the mean and one standard deviation")],
    )


def _search(bench: Bench, Cs: Array, gammas: Array) -> tuple[float, float, Array]:
    X, y, _, _ = bench.splice
    C, gamma, scores = bench.own.grid_search(QuickSVM, Cs, gammas, X, y, data.lesson_folds(y))
    return float(C), float(gamma), np.asarray(scores, float)


def _grid(bench: Bench) -> tuple[Array, Array]:
    # Adjacent values: a heat map of a coarser grid loses its first row and column.
    return (printed.CS, printed.GAMMAS) if bench.full else (printed.CS[3:8], printed.GAMMAS[2:7])


@lesson.part(
    "Searching a grid",
    "grid_search",
    "grid_C grid_gamma grid_cv rbf_test linear_C linear_cv linear_test",
    on_grid=True,
)
def grid(bench: Bench) -> Findings:
    X, y, X_test, y_test = bench.splice
    C, gamma, scores = _search(bench, *_grid(bench))
    # A linear SVM with a large C is slow to converge.
    linear_Cs = printed.LINEAR_CS if bench.full else printed.LINEAR_CS[:5]
    linear_C, _, linear_scores = bench.own.grid_search(
        linear_svm, linear_Cs, np.ones(1), X, y, data.lesson_folds(y)
    )
    return Findings(
        f"Your search tried {len(scores)} × {scores.shape[1]} RBF models and {len(linear_Cs)} "
        "linear ones, each scaled inside its folds. Each winner was then refitted on the whole "
        "training set and tested once.",
        {
            "grid_C": C,
            "grid_gamma": gamma,
            "grid_cv": scores.max(),
            "rbf_test": QuickSVM(C, gamma).fit(X, y).score(X_test, y_test),
            "linear_C": linear_C,
            "linear_cv": np.max(linear_scores),
            "linear_test": QuickSVM(linear_C).fit(X, y).score(X_test, y_test),
        },
    )


@lesson.part("The grid as a heat map", "grid_search plot_grid", on_grid=True)
def heat_map(bench: Bench) -> Findings:
    Cs, gammas = _grid(bench)
    C, gamma, scores = _search(bench, Cs, gammas)
    ax = canvas(size=(5.6, 4))
    bench.own.plot_grid(ax, Cs, gammas, scores)
    # A colour bar is only added where it is sure to describe the cells.
    cells = [art for art in ax.collections if _shows(art, scores)]
    if cells and len(ax.figure.axes) == 1 and not ax.child_axes:
        ax.figure.colorbar(cells[0], ax=ax, label="cross-validated accuracy")
    ax.plot(gamma, C, "*", ms=18, mfc="white", mec="black", zorder=10, scalex=False, scaley=False)
    for axis, values in ((ax.xaxis, gammas), (ax.yaxis, Cs)):
        ticks = values[:: 1 + (len(values) > 7)]
        axis.set_ticks(ticks, [f"{value:.3g}" if value > 1 else f"{value:.2g}" for value in ticks])
    ax.minorticks_off()
    title = f"Best: C = {C:.3g}, γ = {gamma:.3g}, accuracy {scores.max():.3f}"
    ax.set(title=title, xlabel="γ", ylabel="C")
    return Findings(
        "Your plot_grid drew this, and the star marks your winner. A winner on the edge of the "
        "map would mean that the grid should be extended that way.",
        pictures=[picture(ax, f"Cross-validated accuracy over γ and C. {title}")],
    )


def _shows(art: ScalarMappable, scores: Array) -> bool:
    values = art.get_array()
    return values is not None and np.array_equal(np.sort(values, None), np.sort(scores, None))


@lesson.part(
    "Nested against plain cross-validation",
    "grid_search nested_cv_scores",
    "nested_mean",
    on_grid=True,
    ties=True,
)
def nested(bench: Bench) -> Findings:
    X, y, X_test, y_test = bench.splice
    Cs, gammas = _grid(bench) if bench.full else (printed.FEW_CS, printed.FEW_GAMMAS)
    C, gamma, scores = _search(bench, Cs, gammas)
    outer = np.asarray(bench.own.nested_cv_scores(QuickSVM, Cs, gammas, X, y, data.lesson_folds))
    test = QuickSVM(C, gamma).fit(X, y).score(X_test, y_test)
    ax = canvas(size=(6, 3.6))
    ax.plot(FOLDS, outer, "o", color=BLUE, label="nested: each outer fold")
    ax.axhline(outer.mean(), color=BLUE, label=f"nested: mean, {outer.mean():.3f}")
    ax.axhline(scores.max(), color=ORANGE, ls="--", label=f"plain: best cell, {scores.max():.3f}")
    ax.axhline(test, color=GREEN, ls=":", lw=2, label=f"test set, {test:.3f}")
    ax.set(xlabel="outer fold", ylabel="accuracy", xticks=FOLDS)
    ax.figure.legend(loc="outside lower center", ncols=2)
    return Findings(
        f"The best of {len(Cs)} × {len(gammas)} cells scores {scores.max():.3f} on the very folds "
        "that chose it, which flatters it on average. Nesting scores the whole search on rows "
        f"that it never saw: {outer.mean():.3f} ± {outer.std():.3f}. Compare the gap between "
        "the lines with the scatter of the folds.",
        {"nested_mean": outer.mean()},
        [picture(ax, "The nested scores, beside the grid's best score and the test accuracy")],
    )
