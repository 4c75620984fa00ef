"""rbf_features: random features whose dot products estimate the RBF kernel."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.drivers.features import WIDE
from grader.course.ex10_kernels.common import DRIVERS, rbf, scaled_wines, squared_distances
from grader.course.shared.large import VERY_MANY, made_up
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Evidence,
    Examples,
    RealData,
    Run,
    Task,
    Wrong,
    numbers,
    require,
    same,
)

# False alarms. With paired sines and cosines, or with random phases, a dot product is a mean of
# independent terms that has a variance of at most 1/MANY, and no term moves it by more than 4/MANY.
# By Bernstein's inequality it strays past SLACK with a chance of at most
# 2·exp(-MANY·SLACK² / (2 + 8·SLACK/3)) < 2e-10, and the checks read 31 of them.
MANY, SLACK = 14_000, 0.06


def random_features(run: Run, value: Any, rows: int | None = None) -> Array:
    return numbers(value, (rows or len(run["X"]), run["n_features"]))


def estimate(run: Run) -> Array:
    """The dot products between all the rows of the student's features."""
    features = random_features(run, run.value)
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


def judge_fresh_frequencies(run: Run) -> None:
    """Judge the estimate, and whether all the columns add to it. The rows must not be round."""
    judge_estimate(run)
    # A method may pair each frequency with its opposite, and so give every column twice.
    times = Counter(map(bytes, abs(random_features(run, run.value)).T.copy()))
    require(
        {*times.values()} in ({1}, {2}),
        f"Only {len(times)} of the {run['n_features']} features differ. Those that repeat others "
        "add nothing, so the error stops falling as n_features grows.",
        "repeats",
    )


def judge_map(run: Run) -> None:
    first, seed = random_features(run, run.value), run["seed"]
    require(np.isfinite(first).all(), "Some of the features are NaN or infinite.")
    if run["X"].shape[1] > WIDE:
        message = "X[0] and X[1] differ in their last column, but get the same features."
        require((first[0] != first[1]).any(), message)
        return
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


def estimates(kernels: Callable[..., Any], any_scale: bool = False) -> Evidence:
    """Evidence that the features always estimate one of the matrices `kernels(*case)`.

    Estimates that are all near 0 or 1 would fit many distributions, as would a single failure.
    """

    def fits(got: Array, kernel: Array) -> bool:
        return near(got * (kernel.trace() / got.trace() if any_scale else 1), kernel)

    def evidence(runs: list[Run]) -> list[Run]:
        large = [(run, estimate(run)) for run in runs if run["n_features"] >= MANY]
        holds = all(any(fits(got, one) for one in run.of(kernels)) for run, got in large)
        telling = any((abs(got / got.diagonal().mean() - 0.5) < 0.42).any() for _, got in large)
        failing = [run for run, _ in large if run.failed]
        return failing if holds and telling and len(failing) > 1 else []

    return evidence


def of_any_gamma(X: Array, gamma: float, *_: Any) -> Array:
    gammas = gamma * np.geomspace(1e-3, 1e3, 200)
    return np.asarray(np.exp(-gammas[:, None, None] * squared_distances(X, X)))


def with_mirror(*shares: float) -> Callable[..., list[Array]]:
    """The kernels that add each of these shares of the kernel between x and -z."""
    return lambda X, gamma, *_: [rbf(X, X, gamma) + one * rbf(X, -X, gamma) for one in shares]


def of_uniform_frequencies(X: Array, gamma: float, *_: Any) -> Array:
    """The kernels of frequencies from [-width/2, width/2] and from [0, width], for many widths."""
    steps = np.multiply.outer(np.sqrt(gamma) * np.geomspace(0.1, 20, 200), X[:, None] - X) / 2
    centred = np.sinc(steps / np.pi).prod(axis=-1)
    return np.concatenate([centred, centred * np.cos(steps.sum(axis=-1))])


other_gamma = estimates(of_any_gamma, any_scale=True)
UNEVEN_PHASES = [estimates(with_mirror(share)) for share in np.linspace(-1, 1, 41)]


def in_waves(flaw: str) -> Evidence:
    """Evidence of this flaw, if the features look like cosines and sines and not like noise."""

    def evidence(runs: list[Run]) -> list[Run]:
        large = [run for run in runs if run["n_features"] >= MANY]
        squares = [random_features(run, run.value) ** 2 for run in large if run.failed]
        # The mean square of a wave is half that of its peak.
        waves = all(0.45 < np.mean(square / square.max()) < 0.75 for square in squares)
        return [run for run in runs if run.flaw == flaw] if waves or other_gamma(runs) else []

    return evidence


def fixed_map(runs: list[Run]) -> list[Run]:
    """The runs with two seeds, if the seed never matters but the map estimates a kernel."""
    large = [run for run in runs if run["n_features"] >= MANY]
    estimating = not any(run.failed for run in large) or other_gamma(runs)
    seeded = [run for run in runs if "other" in run.seen]
    return seeded if estimating and all(run.flaw == "frozen" for run in seeded) else []


def lifted(X: Any, gamma: float, n_features: int, seed: int = 0) -> Case:
    return Case(X=np.array(X), gamma=gamma, n_features=n_features, seed=seed)


def made_up_lift(X: Array) -> Case:
    return Case(f"made-up X of shape {X.shape}, gamma=0.1, n_features=2", **lifted(X, 0.1, 2).args)


def wide_lift(columns: int) -> Case:
    X = np.ones((2, columns))
    X[1, -1] = 2
    return made_up_lift(X)


def draw_lift(draw: Draw) -> Case:
    # No huge values: the rounding of a huge angle would differ from call to call.
    X = draw.numbers(draw.integer(2, 4), draw.integer(1, 4), units=(1.0, 1, 0.37))
    X[0, 0] = X[0, 0] or 1  # a row of zeros may have the same features under every seed
    return lifted(X, draw.choice([0.1, 1.0, 7.5]), 2 * draw.integer(1, 6), draw.integer(0, 99))


task = Task(
    "rbf_features",
    3,
    judge_estimate,
    kind="bonus",
    driver=f"{DRIVERS}:lift",
    own_randomness=True,
    invariant=lambda run: np.shape(run.value),
    hints=(
        "The kernel is a mean of cos(ω·x - ω·z) over random ω. A dot product is a sum, so let "
        "each ω contribute its share.",
        "cos(a - b) = cos a·cos b + sin a·sin b, so one ω gives two features. Draw the ω once, "
        "for all the rows, and remember that rng.normal takes a standard deviation.",
        "Draw n_features / 2 vectors ω, and put the cosines and sines of every ω·x side by side. "
        "Scale them so that a row's dot product with itself is 1.",
    ),
)
task.check(
    "dot products close to the kernel",
    Examples(
        lifted([[0.0], [0.3], [0.6], [1.3]], 3.0, MANY),
        lifted([[1, 0, 2], [2, -1, 3], [1, 3, 0]], 0.1, MANY + 2, seed=1),
        lifted([[-5e19], [5e19]], 7e-41, MANY, seed=2),
        lifted([[0.0], [-1e-20]], 7e39, MANY, seed=3),
        lifted([[1e9], [1e9 + 0.6]], 3.0, MANY, seed=4),
    ),
)
task.check(
    "one map for each seed",
    Examples(
        lifted([[1.0, 2.0], [0.5, -1.0], [3.0, 0.0]], 0.1, 6),
        lifted([[1], [2]], 3.0, 2),
        lifted([[1.0, -1.0], [1.0, -1.0], [-2.0, 2.0], [0.5, 1.0]], 0.5, 4),
        lifted([[1e6], [1e6 + 2]], 0.5, 4),
        made_up_lift(made_up(1100, 1)),
        wide_lift(VERY_MANY),
    ),
    judge_map,
    f"{DRIVERS}:lift_again",
)
task.check("one map for any rows", Drawn(draw_lift, 4), judge_map, f"{DRIVERS}:lift_again")
task.check(
    "the kernel of wines, estimated",
    RealData(
        lambda options: [
            Case(
                f"3 scaled wines, gamma=0.03, n_features={MANY}, seed=0",
                **lifted(scaled_wines()[[0, 1, 70]], 0.03, MANY).args,
            )
        ]
    ),
    judge_fresh_frequencies,
)
task.always_shows(
    "wrong-feature-count",
    "The features are miscounted.",
    "A frequency that gives a cosine and a sine fills two of the n_features columns.",
    lambda run: (
        len(run.value[0]) / run["n_features"] in (0.5, 2) and len(run.value) == len(run["X"])
    ),
    keeps=CONVENTION,
)
task.proven_by(
    "unseeded-generator",
    "The map does not come from rng alone.",
    "A generator made without a seed gives training and test rows different maps. Draw from the "
    "one that is passed in.",
    in_waves("repeat"),
    follows_from=("global-randomness",),
    keeps=SLIP,
)
task.proven_by(
    "depends-on-other-rows",
    "A sample's features depend on the other rows of the call.",
    "All rows share one set of frequencies, and nothing about the map may depend on their values "
    "or their number.",
    in_waves("rows"),
    keeps=MISSED_IDEA,
    caps=True,
)
task.proven_by(
    "fixed-seed",
    "The map ignores rng.",
    "Draw the frequencies from the generator that is passed in, so that another seed gives "
    "another map.",
    fixed_map,
    follows_from=("global-randomness",),
    keeps=SLIP,
)
task.proven_by(
    "wrong-scale",
    "The dot products are all off by one factor.",
    "They should be a mean over the frequencies, and both rows bring their scale to it: a row "
    "with itself must give about 1.",
    estimates(with_mirror(0), any_scale=True),
    keeps=CONVENTION,
)
task.proven_by(
    "wrong-spread",
    "The features estimate the kernel of another gamma.",
    "The frequencies need the variance 2·gamma. Check that product, and that rng.normal gets its "
    "root.",
    other_gamma,
    keeps=CONVENTION,
)
task.proven_by(
    "cosines-only",
    "The features also measure x + z.",
    "Cosines alone do that, as do sines alone: they need their partners, or a random phase over a "
    "whole turn.",
    estimates(with_mirror(1, -1), any_scale=True),
    keeps=CONVENTION,
)
task.proven_by(
    "uniform-frequencies",
    "The frequencies are uniform, not normal.",
    "Their distribution decides which kernel is estimated, and only the normal one gives the RBF "
    "kernel.",
    estimates(of_uniform_frequencies),
    keeps=CONVENTION,
)
task.proven_by(
    "narrow-phases",
    "The phases do not cover the circle evenly.",
    "Only then does the part that measures x + z average out: draw them uniformly over a whole "
    "turn, in radians.",
    lambda runs: next(filter(None, (evidence(runs) for evidence in UNEVEN_PHASES)), []),
    keeps=CONVENTION,
)
