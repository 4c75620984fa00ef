"""rbf_kernel: a similarity that falls with the squared distance."""

from collections.abc import Callable

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    laid_out,
    made_up_samples,
    on_real_rows,
    rbf,
    samples,
    squared_distances,
)
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Drawn,
    Examples,
    Run,
    Task,
    close,
    equals,
    varied,
)


@laid_out
def kernel(
    X: Array,
    Z: Array,
    gamma: float,
    distances: Callable[[Array, Array], Array] = squared_distances,
    rate: Callable[[float, int], float] = lambda gamma, columns: gamma,
    sign: int = -1,
    exp: Callable[[Array], Array] = np.exp,
) -> Array:
    """Each keyword is a choice that can go wrong."""
    return exp(sign * rate(gamma, X.shape[1]) * distances(X, Z))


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
add_matrix_mistakes(task, kernel)
task.acts_like(
    "distance-not-squared",
    "The distance is not squared.",
    "A norm has already taken the root, and the kernel needs what was under it. Distances of 0 "
    "and 1 hide this.",
    varied(kernel, distances=lambda X, Z: np.sqrt(squared_distances(X, Z))),
    # `* 2` for `** 2` is one fault, though it looks like another gamma too.
    varied(kernel, distances=lambda X, Z: 2 * np.sqrt(squared_distances(X, Z))),
    keeps=CONVENTION,
)
task.acts_like(
    "gamma-as-sigma",
    "Gamma enters the exponent in another form.",
    "Other texts write this kernel with a width σ, which divides, or with a factor of 2. Here "
    "gamma multiplies the squared distance, and nothing else does.",
    *(
        varied(kernel, rate=lambda gamma, columns, c=c, power=power: c * gamma**power)
        for c, power in [(0.5, -2), (1, -2), (0.5, -1), (1, -1), (0.5, 1), (2, 1), (0.5, 2)]
    ),
    keeps=CONVENTION,
)
task.acts_like(
    "gamma-squared",
    "Gamma is squared too.",
    "Square the distance first, and then multiply.",
    varied(kernel, rate=lambda gamma, columns: gamma**2),
    keeps=CONVENTION,
)
task.acts_like(
    "norms-on-one-axis",
    "The squared lengths are added along the wrong axis.",
    "Those of X belong to the rows of the matrix and those of Z to its columns, but a flat array "
    "always broadcasts as a row.",
    varied(kernel, distances=lambda X, Z: (X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T),
    keeps=SLIP,
)
task.acts_like(
    "no-minus",
    "The exponent has the wrong sign.",
    "A similarity falls as the distance grows, and never exceeds 1.",
    varied(kernel, sign=1),
    keeps=CONVENTION,
)
task.acts_like(
    "gamma-ignored",
    "Gamma has no effect.",
    "It sets how fast the similarity falls, so it belongs in the exponent.",
    varied(kernel, rate=lambda gamma, columns: 1),
    varied(kernel, rate=lambda gamma, columns: 1 / columns),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-distance",
    "The distance is not the Euclidean one.",
    "Square each column's difference first, and then add the squares up.",
    varied(kernel, distances=lambda X, Z: abs(X[:, None] - Z).sum(axis=2)),
    varied(kernel, distances=lambda X, Z: abs(X[:, None] - Z).sum(axis=2) ** 2),
    varied(kernel, distances=lambda X, Z: (X[:, None] - Z).sum(axis=2) ** 2),
    varied(kernel, distances=lambda X, Z: squared_distances(X, Z) / X.shape[1]),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-expansion",
    "x·z has the wrong weight in the squared distance.",
    "A sample must be at distance 0 from itself. Square x - z, and not x + z. Multiplied out, "
    "that has the middle term -2·x·z.",
    *(
        varied(kernel, distances=lambda X, Z, c=c: squared_distances(X, Z) + c * X @ Z.T)
        for c in (1, 2, 4)
    ),
    keeps=SLIP,
)
task.acts_like(
    "gamma-outside-exp",
    "Gamma multiplies the result.",
    "It belongs in the exponent: a sample's similarity to itself is 1 for any gamma.",
    lambda X, Z, gamma: gamma * rbf(X, Z, 1),
    keeps=CONVENTION,
)
task.acts_like(
    "squared-twice",
    "The distance is squared twice.",
    "A sum of squared differences is the squared distance already.",
    varied(kernel, distances=lambda X, Z: squared_distances(X, Z) ** 2),
    keeps=CONVENTION,
)
task.acts_like(
    "no-exponential",
    "The exponential function is missing, or has another base.",
    "The last step is np.exp, which turns a distance of 0 into a similarity of 1.",
    varied(kernel, exp=lambda exponent: exponent),
    varied(kernel, exp=np.exp2),
    keeps=CONVENTION,
)
task.acts_like(
    "one-distance",
    "There is one distance for the whole of X and Z.",
    "A sum or a norm with no axis runs over every entry. Each pair of rows needs its own, summed "
    "over the columns alone.",
    varied(kernel, distances=lambda X, Z: ((X - Z) ** 2).sum()),
    varied(kernel, distances=lambda X, Z: squared_distances(X, Z).sum()),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "wrong-axis",
    "The squares are summed along the wrong axis.",
    "The differences have one axis for X, one for Z and one for the columns: sum the last.",
    varied(kernel, distances=lambda X, Z: ((X[:, None] - Z) ** 2).sum(axis=1)),
    varied(kernel, distances=lambda X, Z: ((X[:, None] - Z) ** 2).sum(axis=0)),
    keeps=SLIP,
)
task.acts_like(
    "dot-product-for-distance",
    "A dot product stands in for the distance.",
    "This kernel depends on the difference x - z alone.",
    varied(kernel, distances=lambda X, Z: X @ Z.T),
    varied(kernel, distances=lambda X, Z: (X @ Z.T) ** 2),
    keeps=MISSED_IDEA,
)
task.always_shows(
    "diagonal-forced",
    "The diagonal is set to 1.",
    "That holds only when Z is X: in general, X[i] and Z[i] are two different samples.",
    lambda run: (
        run.flaw == "value"
        and close(run.value, np.where(np.eye(*np.shape(run.value)), 1, run.of(rbf))).all()
    ),
    keeps=CONVENTION,
)


def overflows(runs: list[Run]) -> list[Run]:
    """The plainest case is right, and each wrong entry is nan or inf, or has underflowed to 0."""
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
