"""Kernels, continued: the bonus task, whose dot products only estimate the kernel."""

from typing import Any

import numpy as np

from grader.course.ex10_kernels import DRIVERS, exercise, scaled_wines
from grader.course.judges import features
from grader.course.judges.features import MANY, estimates, rbf, with_mirror
from grader.engine.cases import Case, Drawn, Examples, Lesson
from grader.engine.draw import Draw


def lifted(X: Any, gamma: float, n_features: int, seed: int = 0) -> Case:
    return Case(X=np.array(X), gamma=gamma, n_features=n_features, seed=seed)


def draw_lift(draw: Draw) -> Case:
    X = draw.numbers(draw.integer(2, 4), draw.integer(1, 4))
    X[0, 0] = X[0, 0] or 1  # a row of zeros may have the same features under every seed
    return lifted(X, draw.choice([0.1, 1.0, 7.5]), 2 * draw.integer(1, 6), draw.integer(0, 99))


task = exercise.task(
    "rbf_features",
    3,
    features.judge_estimate,
    kind="bonus",
    driver=f"{DRIVERS}:lift",
    own_randomness=True,
    essence=lambda run: np.shape(run.value),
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
    ),
)
task.check(
    "one map for each seed",
    Examples(lifted([[1.0, 2.0], [0.5, -1.0], [3.0, 0.0]], 0.1, 6), lifted([[1], [2]], 3.0, 2)),
    features.judge_map,
    f"{DRIVERS}:lift_again",
)
task.check("one map for any rows", Drawn(draw_lift, 4), features.judge_map, f"{DRIVERS}:lift_again")
task.check(
    "the kernel of wines, estimated",
    Lesson(
        lambda variant: [
            Case(
                f"3 scaled wines, gamma=0.03, n_features={MANY}, seed=0",
                **lifted(scaled_wines()[[0, 1, 70]], 0.03, MANY).args,
            )
        ]
    ),
)
task.always_shows(
    "wrong-feature-count",
    "The features are miscounted. A frequency that gives a cosine and a sine fills two of the "
    "n_features columns.",
    lambda run: (
        len(run.value[0]) / run["n_features"] in (0.5, 2) and len(run.value) == len(run["X"])
    ),
)
task.once_shows(
    "unseeded-generator",
    "The map does not come from rng alone. A generator made without a seed gives training and "
    "test rows different maps. Draw from the one that is passed in.",
    lambda run: run.about == "repeat",
)
task.once_shows(
    "depends-on-other-rows",
    "A sample's features depend on the other rows of the call. All rows share one set of "
    "frequencies, and nothing about the map may depend on their values or their number.",
    lambda run: run.about == "rows",
)
task.once_shows(
    "fixed-seed",
    "The map ignores rng. Draw the frequencies from the generator that is passed in, so that "
    "another seed gives another map.",
    lambda run: run.about == "frozen" and np.ptp(run.value) > 0,
)
task.proven_by(
    "wrong-scale",
    "The dot products are all off by one factor. They should be a mean over the frequencies, and "
    "both rows bring their scale to it: a row with itself must give about 1.",
    estimates(lambda got, X, gamma: features.scaled_like(got, rbf(X, X, gamma))),
)
task.proven_by(
    "wrong-spread",
    "The features estimate the kernel of another gamma. The frequencies need the variance "
    "2·gamma, and rng.normal asks for a standard deviation.",
    estimates(features.other_gamma),
)
task.proven_by(
    "cosines-only",
    "Only half of cos(a - b) is there. Cosines alone, like sines alone, also measure x + z: they "
    "need their partners, or a random phase.",
    estimates(
        lambda got, X, gamma: any(
            features.scaled_like(got, rbf(X, X, gamma) + sign * rbf(X, -X, gamma))
            for sign in (1, -1)
        )
    ),
)
task.proven_by(
    "uniform-frequencies",
    "The frequencies are uniform, not normal. Their distribution decides which kernel is "
    "estimated, and only the normal one gives the RBF kernel.",
    estimates(features.uniform_frequencies),
)
task.proven_by(
    "narrow-phases",
    "The phases do not cover the circle evenly. Only then does the part that measures x + z "
    "average out: draw them uniformly over a whole turn, in radians.",
    lambda runs: next(
        filter(None, (estimates(with_mirror(share))(runs) for share in np.linspace(-1, 1, 41))), []
    ),
)
