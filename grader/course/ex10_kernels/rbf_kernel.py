"""rbf_kernel: a similarity that falls with the squared distance."""

from collections.abc import Callable

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    made_up_samples,
    on_real_rows,
    rbf,
    samples,
    squared_distances,
)
from grader.course.shared.hidden_cases import changed, some_rows
from grader.scheme import (
    CONVENTION,
    SLIP,
    Array,
    Drawn,
    Examples,
    Run,
    Task,
    close,
    equals,
)


def with_distances(squared: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    """A wrong model that takes `squared(X, Z)` for the squared distances."""
    return lambda X, Z, gamma: np.exp(-gamma * squared(X, Z))


task = Task(
    "rbf_kernel",
    2,
    equals(rbf, "The kernel"),
    bans=(f"{PAIRWISE}.rbf_kernel", f"{PAIRWISE}.pairwise_kernels"),
    hints=(
        "Each entry depends only on how far apart two samples are.",
        "First build the (n, m) matrix of squared distances: for each pair of rows, square the "
        "differences and add them up over the columns.",
        "Subtract one row of X from all of Z at a time, or broadcast. No root is needed. Multiply "
        "the squared distances by minus gamma, and take np.exp of that.",
    ),
)
task.check(
    "the kernel of simple samples",
    Examples(
        samples([[0.0, 0.0], [1.0, 2.0]], [[0.0, 0.0], [3.0, -1.0]], gamma=0.1),
        samples([[0, 0]], [[0, 0], [3, 4]], gamma=0.04),
        samples([[2], [-1], [0]], [[0.25], [1.5]], gamma=3.0),
        samples([[0.5, -1.0, 2.0]], [[0.51, -1.02, 2.0]], gamma=1000.0),
        samples([[1000.1, 20.0]], [[1000.4, 21.0], [900.0, 0.0]], gamma=0.5),
        samples([[3e40, -1e40]], [[-2e40, 0.0], [3e40, 1e40]], gamma=1.23456e-81),
        samples([[3e-40, -1e-40]], [[-2e-40, 0.0], [3e-40, 1e-40]], gamma=1.23456e79),
        samples([[1e-12], [0.0]], [[3e-12], [-1e-12]], gamma=1e23),
        samples([[1.0]], [[1.000008]], gamma=1e6),
        samples([[1, -1], [0, 0], [1, -1]], [[-1, 1], [1, -1]], gamma=0.123456),
        samples([[60000]], [[-10000]], gamma=3e-10),
        samples([[0.0]], [[24e10]], gamma=1e-20),
        samples([[1000.0], [1001.0]], [[1000.005], [1001.005]], gamma=1.0),  # Z is nearly X
        samples([[0.25], [1.5]], [[2], [-1], [0]], gamma=0.3),
    ),
)
task.check(
    "the kernel of any samples",
    Drawn(lambda draw: draw_samples(draw, gamma=draw.choice([0.1, 0.01, 0.003, 1.0, 2.5]))),
)
task.check(
    "the kernel of wines and sequences",
    on_real_rows(10, made_up_samples(1, 2, 1100, gamma=0.01), gamma=0.01),
)
task.check(task.checks[-1].title, changed(task.checks[-1].cases, some_rows), hidden=True)
add_matrix_mistakes(task, rbf)
task.acts_like(
    "distance-not-squared",
    "The distance is not squared.",
    "A norm has already taken the root, and the kernel needs what was under it. Distances of 0 "
    "and 1 hide this.",
    with_distances(lambda X, Z: np.sqrt(squared_distances(X, Z))),
    keeps=CONVENTION,
)
task.acts_like(
    "gamma-as-sigma",
    "Gamma enters the exponent in another form.",
    "Other texts write this kernel with a width σ, which divides, or with a factor of 2. Here "
    "gamma multiplies the squared distance, and nothing else does.",
    lambda X, Z, gamma: rbf(X, Z, 1 / (2 * gamma**2)),
    lambda X, Z, gamma: rbf(X, Z, 1 / (2 * gamma)),
    lambda X, Z, gamma: rbf(X, Z, 1 / gamma),
    lambda X, Z, gamma: rbf(X, Z, gamma / 2),
    keeps=CONVENTION,
)
task.acts_like(
    "gamma-squared",
    "Gamma is squared too.",
    "Square the distance first, and then multiply.",
    lambda X, Z, gamma: rbf(X, Z, gamma**2),
    keeps=CONVENTION,
)
task.acts_like(
    "norms-on-one-axis",
    "The squared lengths are added along the wrong axis.",
    "Those of X belong to the rows of the matrix and those of Z to its columns, but a flat array "
    "always broadcasts as a row.",
    with_distances(lambda X, Z: (X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T),
    keeps=SLIP,
)
task.acts_like(
    "no-minus",
    "The exponent has the wrong sign.",
    "A similarity falls as the distance grows, and never exceeds 1.",
    lambda X, Z, gamma: rbf(X, Z, -gamma),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-distance",
    "The distance is not the Euclidean one.",
    "Square each column's difference first, and then add the squares up.",
    with_distances(lambda X, Z: abs(X[:, None] - Z).sum(axis=2)),
    with_distances(lambda X, Z: (X[:, None] - Z).sum(axis=2) ** 2),
    with_distances(lambda X, Z: squared_distances(X, Z) / X.shape[1]),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-expansion",
    "x·z has the wrong weight in the squared distance.",
    "A sample must be at distance 0 from itself. Square x - z, and not x + z. Multiplied out, "
    "that has the middle term -2·x·z.",
    with_distances(lambda X, Z: squared_distances(X, Z) + X @ Z.T),
    with_distances(lambda X, Z: squared_distances(X, -Z)),
    keeps=SLIP,
)
task.acts_like(
    "no-exponential",
    "The exponential function is missing, or has another base.",
    "The last step is np.exp, which turns a distance of 0 into a similarity of 1.",
    lambda X, Z, gamma: -gamma * squared_distances(X, Z),
    lambda X, Z, gamma: 2 ** (-gamma * squared_distances(X, Z)),
    keeps=CONVENTION,
)
task.acts_like(
    "diagonal-forced",
    "The diagonal is set to 1.",
    "That holds only when Z is X: in general, X[i] and Z[i] are two different samples.",
    lambda X, Z, gamma: np.where(np.eye(len(X), len(Z)), 1, rbf(X, Z, gamma)),
    lambda X, Z, gamma: rbf(X, Z, gamma).clip(min=np.eye(len(X), len(Z)) * (len(X) == len(Z))),
    keeps=CONVENTION,
)


def overflows(runs: list[Run]) -> list[Run]:
    """The runs with nan or inf, if the first case passes and every wrong entry is that or 0."""
    failing = [run for run in runs if run.failed]
    wrong = [np.array(run.value)[~close(run.value, run.of(rbf))] for run in failing]
    if runs[0].failed or any(np.nan_to_num(entries, posinf=0).any() for entries in wrong):
        return []
    return [run for run in failing if not np.isfinite(run.value).all()]


task.proven_by(
    "not-finite",
    "The formula is right on paper, but gives nan or inf in floats.",
    "exp of a large number overflows, and rounding can put a negative number under a root. Finish "
    "the squared distance first, and take one exp of it.",
    overflows,
    explains=lambda run: True,
    keeps=SLIP,
)
add_input_mistakes(task)
