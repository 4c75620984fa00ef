"""rbf_kernel: a similarity that falls with the squared distance."""

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    on_real_rows,
    rbf,
    samples,
    squared_distances,
)
from grader.scheme import Drawn, Examples, Run, Task, close, equals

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
task.check("the kernel of wines and sequences", on_real_rows(10, gamma=0.01))
add_matrix_mistakes(task, rbf)
task.acts_like(
    "distance-not-squared",
    "The distance is not squared.",
    "A norm has already taken the root, and the kernel needs what was under it. Distances of 0 "
    "and 1 hide this.",
    lambda X, Z, gamma: np.exp(-gamma * np.sqrt(squared_distances(X, Z))),
)
task.acts_like(
    "gamma-as-sigma",
    "Gamma is treated as a width.",
    "Other texts write this kernel with a width σ, which divides. Gamma multiplies the squared "
    "distance, with no other factor.",
    *(
        lambda X, Z, gamma, c=c, power=power: rbf(X, Z, c * gamma**power)
        for c, power in [(0.5, -2), (1, -2), (0.5, -1), (1, -1), (0.5, 1)]
    ),
)
task.acts_like(
    "gamma-squared",
    "Gamma is squared along with the distance.",
    "Square the distance first, and then multiply.",
    lambda X, Z, gamma: rbf(X, Z, gamma**2),
)
task.acts_like(
    "norms-on-one-axis",
    "The squared lengths are added along the wrong axis.",
    "Those of X belong to the rows of the matrix and those of Z to its columns, but a flat array "
    "always broadcasts as a row.",
    lambda X, Z, gamma: np.exp(-gamma * ((X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T)),
)
task.acts_like(
    "no-minus",
    "The minus sign is missing.",
    "A similarity falls as the distance grows, and never exceeds 1.",
    lambda X, Z, gamma: rbf(X, Z, -gamma),
)
task.acts_like(
    "gamma-ignored",
    "Gamma has no effect.",
    "It sets how fast the similarity falls, so it belongs in the exponent.",
    lambda X, Z, gamma: rbf(X, Z, 1),
    lambda X, Z, gamma: rbf(X, Z, 1 / X.shape[1]),
)
task.acts_like(
    "wrong-distance",
    "The distance is not the Euclidean one.",
    "Square each column's difference first, and then add the squares up.",
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2)),
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: np.exp(-gamma * (X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: rbf(X, Z, gamma / X.shape[1]),
)
task.acts_like(
    "wrong-expansion",
    "The square is multiplied out wrongly.",
    "Check the sign and the factor of the middle term: a sample must be at distance 0 from itself.",
    *(
        lambda X, Z, gamma, c=c: np.exp(-gamma * (squared_distances(X, Z) + c * X @ Z.T))
        for c in (1, 2, 4)
    ),
)
task.acts_like(
    "gamma-outside-exp",
    "Gamma multiplies the result.",
    "It belongs in the exponent: a sample's similarity to itself is 1 for any gamma.",
    lambda X, Z, gamma: gamma * rbf(X, Z, 1),
)
task.always_shows(
    "diagonal-forced",
    "The diagonal is set to 1.",
    "That holds only when Z is X: in general, X[i] and Z[i] are two different samples.",
    lambda run: (
        run.flaw == "value"
        and close(run.value, np.where(np.eye(*np.shape(run.value)), 1, run.of(rbf))).all()
    ),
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
)
add_input_mistakes(task)
