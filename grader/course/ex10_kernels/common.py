"""Feature maps are judged by their dot products, so that any choice of columns is right."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.fits import Array
from grader.engine.expect import Wrong, close, numbers, require, same
from grader.engine.show import count, show
from grader.engine.task import Run

Evidence = Callable[[list[Run]], list[Run]]

# False alarms. With paired sines and cosines, or with random phases, a dot product is a mean of
# independent terms that has a variance of at most 1/MANY, and no term moves it by more than 4/MANY.
# By Bernstein's inequality it strays past SLACK with a chance of at most
# 2·exp(-MANY·SLACK² / (2 + 8·SLACK/3)) < 1e-14, and the checks read fewer than 100 of them.
MANY, SLACK = 20_000, 0.06


def squared_distances(X: Array, Z: Array) -> Array:
    return np.asarray(((X[:, None] - Z) ** 2).sum(axis=2))


def rbf(X: Array, Z: Array, gamma: float) -> Array:
    return np.asarray(np.exp(-gamma * squared_distances(X, Z)))


def quadratic(constant: float, linear: float, square: float, mixed: float) -> Callable[..., Array]:
    """The dot products of the rows of X and Z when each kind of term has this weight."""

    def kernel(X: Array, Z: Array) -> Array:
        rows = np.vstack([X, Z])
        dots, squares = rows @ rows.T, rows**2 @ rows.T**2
        return np.asarray(
            constant + linear * dots + square * squares + mixed * (dots**2 - squares) / 2
        )

    return kernel


def quadratic_kernel(X: Array, Z: Array) -> Array:
    rows = np.vstack([X, Z])
    return np.asarray((rows @ rows.T + 1) ** 2)


def dot_products(run: Run) -> Array:
    """Between all the lifted rows: those of X, then those of Z."""
    first = numbers(run.value, (len(run["X"]), None), "The result for X")
    second = numbers(run.seen["Z"], (len(run["Z"]), None), "The result for Z")
    require(
        first.shape[1] == second.shape[1],
        f"A row of X gets {count(first.shape[1], 'feature')}, but a row of Z {second.shape[1]}.",
        "between calls",
    )
    lifted = np.vstack([first, second])
    with np.errstate(all="ignore"):
        return np.asarray(lifted @ lifted.T)


def judge_quadratic(run: Run) -> None:
    got, wanted, n = dot_products(run), run.of(quadratic_kernel), len(run["X"])
    agrees = close(got, wanted)
    if agrees.all():
        return
    # A pair from one call makes the plainer message.
    i, j = min(np.argwhere(~agrees).tolist(), key=lambda pair: (pair[0] < n) != (pair[1] < n))
    x, z = (f"X[{row}]" if row < n else f"Z[{row - n}]" for row in (i, j))
    separate = (i < n) != (j < n)
    raise Wrong(
        f"The features of x = {x} and z = {z}{', lifted in separate calls,' * separate} have the "
        f"dot product {show(got[i, j])}, but (x·z + 1)² is {show(wanted[i, j])}.",
        "between calls" if separate else "value",
    )


def fixed_columns(runs: list[Run]) -> list[Run]:
    """Right for one number of input columns, and no wider (or raising) for more."""
    for columns in (2, 1, 3):
        suited = [run for run in runs if run["X"].shape[1] == columns]
        wider = [run for run in runs if run["X"].shape[1] > columns]
        if not any(run.failed for run in suited) and all(
            run.error or len(run.value[0]) == len(suited[0].value[0]) for run in wider
        ):
            return [run for run in wider if run.failed]
    return []


def too_narrow(run: Run) -> bool:
    """From three columns on, there are fewer features than the kernel has distinct terms."""
    columns = run["X"].shape[1]
    return bool(columns > 2 and len(run.value[0]) < (columns + 1) * (columns + 2) / 2)


def truncated(run: Run) -> bool:
    lifts = ((run["X"], run.value), (run["Z"], run.seen["Z"]))
    return any(rows.dtype.kind == "i" and not np.any(np.mod(lift, 1)) for rows, lift in lifts)


def nearly_right(run: Run) -> bool:
    wanted = run.of(quadratic_kernel)
    return bool(abs(dot_products(run) - wanted).max() < 0.01 * wanted.max())


def mirrored(kernel: Array) -> list[Array]:
    """What comes of filling one triangle of a square kernel and copying it to the other."""
    return [np.triu(half) + np.triu(half, 1).T for half in (kernel, kernel.T)]


def rows_paired(kernel: Callable[..., Array]) -> Evidence:
    """Where X and Z are equally long, the result is the diagonal of the kernel."""

    def evidence(runs: list[Run]) -> list[Run]:
        square = [run for run in runs if len(run["X"]) == len(run["Z"]) > 1]
        paired = all(same(np.ravel(run.value), run.of(kernel).diagonal()) for run in square)
        return square if paired else []

    return evidence


def random_features(run: Run, value: Any, rows: int | None = None) -> Array:
    return numbers(value, (rows or len(run["X"]), run["n_features"]))


def estimate(run: Run) -> Array:
    features = random_features(run, run.value)
    with np.errstate(all="ignore"):
        return np.asarray(features @ features.T)


def own_rbf(X: Array, gamma: float, *others: Any) -> Array:
    return rbf(X, X, gamma)


def near(got: Array, wanted: Array) -> bool:
    return bool((abs(got - wanted) <= SLACK).all())


def judge_estimate(run: Run) -> None:
    got, wanted = estimate(run), run.of(own_rbf)
    if not near(got, wanted):
        i, j = np.unravel_index(abs(got - wanted).argmax(), got.shape)
        raise Wrong(
            f"The features of X[{i}] and X[{j}] have the dot product {got[i, j]:.3f}, but the "
            f"kernel is {wanted[i, j]:.3f}. With so many features, chance explains a gap of "
            f"{SLACK} at most.",
            "estimate",
        )


def judge_map(run: Run) -> None:
    first, seed = random_features(run, run.value), run["seed"]
    require(np.isfinite(first).all(), "Some of the features are NaN or infinite.")
    require(
        same(random_features(run, run.seen["again"]), first),
        f"Two calls with seed {seed} give different features.",
        "repeat",
    )
    require(
        same(random_features(run, run.seen["alone"], 1), first[-1:]),
        f"With the same seed, X[{len(first) - 1}] gets other features when it is lifted alone.",
        "rows",
    )
    # Frequencies are continuous, so two seeds all but never agree to the last bit.
    require(
        (random_features(run, run.seen["other"]) != first).any(),
        f"Seeds {seed} and {seed + 1} give the same features.",
        "frozen",
    )


def estimates(symptom: Callable[[Array, Array, float], object]) -> Evidence:
    """`symptom(dot products, X, gamma)` holds wherever there are many features."""

    def evidence(runs: list[Run]) -> list[Run]:
        large = [run for run in runs if run["n_features"] >= MANY]
        holds = all(symptom(estimate(run), run["X"], run["gamma"]) for run in large)
        return [run for run in large if run.failed] if holds else []

    return evidence


def scaled_like(got: Array, wanted: Array) -> bool:
    return near(got * wanted.trace() / got.trace(), wanted)


def with_mirror(share: float) -> Callable[[Array, Array, float], bool]:
    """The kernel, plus this share of the kernel between x and -z."""
    return lambda got, X, gamma: near(got, rbf(X, X, gamma) + share * rbf(X, -X, gamma))


def other_gamma(got: Array, X: Array, gamma: float) -> bool:
    distances = squared_distances(X, X)
    gammas = gamma * np.geomspace(1e-3, 1e3, 200)
    return any(near(got, np.exp(-other * distances)) for other in gammas)


def uniform_frequencies(got: Array, X: Array, gamma: float) -> bool:
    """Frequencies from [-width/2, width/2] or from [0, width], for some width."""
    for width in np.sqrt(gamma) * np.geomspace(0.1, 20, 200):
        steps = (X[:, None] - X) * width / 2
        centred = np.sinc(steps / np.pi).prod(axis=2)
        if near(got, centred) or near(got, centred * np.cos(steps.sum(axis=2))):
            return True
    return False
