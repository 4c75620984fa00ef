"""Kernels, continued: the matrices that compare every row of X with every row of Z."""

from collections.abc import Callable

import numpy as np

from grader.course.ex10_kernels import draw_samples, exercise, on_real_rows, samples
from grader.course.fits import Array
from grader.course.judges import features
from grader.course.judges.features import rbf, squared_distances
from grader.course.model_mistakes import ALIASED_ROWS
from grader.engine.cases import Drawn, Examples
from grader.engine.expect import close
from grader.engine.patterns import fails_only_when
from grader.engine.task import Run, Task, equals

PAIRWISE = "sklearn.metrics.pairwise"


def name_matrix_mistakes(task: Task, kernel: Callable[..., Array]) -> None:
    task.acts_like(
        "transposed",
        "The matrix is transposed. Its rows belong to X, and its columns to Z.",
        lambda *case: kernel(*case).T,
    )
    task.acts_like(
        "one-set-only",
        "One set of samples is compared with itself. To predict, a model compares new rows with "
        "its training rows, so X and Z are different sets.",
        lambda X, Z, setting: kernel(X, X, setting),
        lambda X, Z, setting: kernel(Z, Z, setting),
    )
    task.acts_like(
        "assumes-symmetry",
        "One half of the matrix is a mirror image of the other. That holds only when Z is X: in "
        "general, X[0] with Z[1] has nothing to do with X[1] with Z[0].",
        *(
            lambda X, Z, setting, half=half: (
                features.mirrored(kernel(X, Z, setting))[half] if len(X) == len(Z) else None
            )
            for half in (0, 1)
        ),
    )
    task.proven_by(
        "rows-paired",
        "Row i of X meets only row i of Z. The kernel needs every row of X with every row of Z, "
        "and the two may differ in length.",
        features.rows_paired(kernel),
    )
    task.acts_like(
        "aliased-rows", ALIASED_ROWS, lambda X, Z, setting: kernel(X, Z, setting)[[-1] * len(X)]
    )
    task.acts_like(
        "integer-array",
        "The values are cut to whole numbers. An array of integers, such as one that takes its "
        "type from X, drops the fraction of whatever is stored in it.",
        lambda *case: np.trunc(kernel(*case)),
        lambda X, Z, setting: kernel(X, Z, setting).astype(X.dtype),
        lambda X, Z, setting: kernel(X, Z, setting).astype(np.result_type(X, Z)),
    )


def name_input_mistakes(task: Task) -> None:
    """Code that is right, except on one kind of X and Z. Whatever is more specific comes first."""
    task.proven_by(
        "assumes-equal-lengths",
        "The code works only when X and Z have equally many rows. The matrix has a row for each "
        "sample of X and a column for each sample of Z, so take each length from its own array.",
        fails_only_when(
            lambda X, Z, _: len(X) != len(Z),
            lambda X, Z, _: len(X) < len(Z),
            lambda X, Z, _: len(X) > len(Z),
        ),
    )
    task.proven_by(
        "assumes-floats",
        "The code works only for arrays of floats. An array of integers drops fractions, and "
        "operators such as += and *= cannot turn it into floats. Convert the samples first.",
        fails_only_when(
            lambda X, Z, _: "i" in (X.dtype.kind, Z.dtype.kind),
            lambda X, Z, _: X.dtype.kind == Z.dtype.kind == "i",
        ),
    )


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    return np.array([[(float(x @ z) + 1) ** degree for z in Z] for x in X])


task = exercise.task(
    "polynomial_kernel",
    2,
    equals(polynomial, "The kernel"),
    bans=(f"{PAIRWISE}.polynomial_kernel", f"{PAIRWISE}.pairwise_kernels"),
    hints=(
        "No features are needed: each entry depends on one dot product of two samples.",
        "One matrix product gives the dot products of all rows of X with all rows of Z.",
        "Multiply X by the transpose of Z, add 1, and only then raise each entry to the power.",
    ),
)
task.check(
    "the kernel of simple samples",
    Examples(
        samples([[1.0, 2.0], [0.5, 0.0]], [[3.0, 1.0], [0.0, -2.0]], degree=3),
        samples([[1, 2]], [[3, 1], [0, -1]], degree=2),
        samples([[2], [-3], [0]], [[0.25], [1.5]], degree=1),
        samples([[0.5, -1.0, 2.0]], [[1.0, 2.0, -0.7]], degree=8),
        samples([[30, 1]], [[20, 5]], degree=4),
    ),
)
task.check(
    "the kernel of any samples", Drawn(lambda draw: draw_samples(draw, degree=draw.integer(1, 5)))
)
task.check("the kernel of wines and sequences", on_real_rows(10, degree=3))
name_matrix_mistakes(task, polynomial)
task.acts_like(
    "one-outside-power",
    "The 1 is added after the power. It belongs inside, where it brings in the terms of every "
    "lower degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree + 1,
)
task.acts_like(
    "no-constant",
    "The + 1 is missing. Without it the kernel has only the terms of the highest degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree,
)
task.acts_like(
    "degree-ignored",
    "The power is fixed. It has to follow the argument degree.",
    *(lambda X, Z, degree, fixed=fixed: polynomial(X, Z, fixed) for fixed in (1, 2, 3)),
)
task.acts_like(
    "scaled-dot-product",
    "The dot product is divided by the number of columns. That is scikit-learn's default, but "
    "this kernel takes x·z as it is.",
    lambda X, Z, degree: polynomial(X / X.shape[1], Z, degree),
)
task.acts_like(
    "repeated-squaring",
    "The result is squared again and again. Each step should multiply by x·z + 1 once more, not "
    "by the product so far.",
    lambda X, Z, degree: (X @ Z.T + 1.0) ** 2 ** (degree - 1),
    lambda X, Z, degree: (X @ Z.T + 1) ** 2 ** (degree - 1),  # integers overflow
)
task.acts_like(
    "negative-base-lost",
    "Negative values of x·z + 1 are lost. A whole power of a negative number is well defined, and "
    "this kernel may be negative.",
    lambda X, Z, degree: (X @ Z.T + 1).clip(min=0) ** degree,
    lambda X, Z, degree: abs(polynomial(X, Z, degree)),
)
task.acts_like(
    "one-per-column",
    "The 1 is added for every column. It is added once, after the products have been summed.",
    lambda X, Z, degree: (X @ Z.T + float(X.shape[1])) ** degree,
)
task.acts_like(
    "z-not-transposed",
    "Z is not transposed. A matrix product takes columns from its right side, and the samples of Z "
    "are rows. A reshape gives the right shape, but mixes the samples up.",
    lambda X, Z, degree: (X @ Z.reshape(Z.shape[::-1]) + 1.0) ** degree,
    lambda X, Z, degree: (X @ Z + 1.0) ** degree,
)
task.acts_like(
    "power-off-by-one",
    "The power is off by one. Count the factors: a product that starts from x·z + 1 has one "
    "already.",
    *(lambda X, Z, degree, by=by: polynomial(X, Z, degree + by) for by in (1, -1)),
)
task.acts_like(
    "matrix-power",
    "The matrix is multiplied by itself. The power applies to each entry on its own.",
    lambda X, Z, degree: np.linalg.matrix_power(X @ Z.T + 1, degree),
)
name_input_mistakes(task)

task = exercise.task(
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
name_matrix_mistakes(task, rbf)
task.acts_like(
    "distance-not-squared",
    "The distance is not squared. A norm has already taken the root, and the kernel needs what "
    "was under it. Distances of 0 and 1 hide this.",
    lambda X, Z, gamma: np.exp(-gamma * np.sqrt(squared_distances(X, Z))),
)
task.acts_like(
    "gamma-as-sigma",
    "Gamma is treated as a width. Other texts write this kernel with a width σ, which divides. "
    "Gamma multiplies the squared distance, with no other factor.",
    *(
        lambda X, Z, gamma, c=c, power=power: rbf(X, Z, c * gamma**power)
        for c, power in [(0.5, -2), (1, -2), (0.5, -1), (1, -1), (0.5, 1)]
    ),
)
task.acts_like(
    "gamma-squared",
    "Gamma is squared along with the distance. Square the distance first, and then multiply.",
    lambda X, Z, gamma: rbf(X, Z, gamma**2),
)
task.acts_like(
    "norms-on-one-axis",
    "The squared lengths are added along the wrong axis. Those of X belong to the rows of the "
    "matrix and those of Z to its columns, but a flat array always broadcasts as a row.",
    lambda X, Z, gamma: np.exp(-gamma * ((X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T)),
)
task.acts_like(
    "no-minus",
    "The minus sign is missing. A similarity falls as the distance grows, and never exceeds 1.",
    lambda X, Z, gamma: rbf(X, Z, -gamma),
)
task.acts_like(
    "gamma-ignored",
    "Gamma has no effect. It sets how fast the similarity falls, so it belongs in the exponent.",
    lambda X, Z, gamma: rbf(X, Z, 1),
    lambda X, Z, gamma: rbf(X, Z, 1 / X.shape[1]),
)
task.acts_like(
    "wrong-distance",
    "The distance is not the Euclidean one. Square each column's difference first, and then add "
    "the squares up.",
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2)),
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: np.exp(-gamma * (X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: rbf(X, Z, gamma / X.shape[1]),
)
task.acts_like(
    "wrong-expansion",
    "The square is multiplied out wrongly. Check the sign and the factor of the middle term: a "
    "sample must be at distance 0 from itself.",
    *(
        lambda X, Z, gamma, c=c: np.exp(-gamma * (squared_distances(X, Z) + c * X @ Z.T))
        for c in (1, 2, 4)
    ),
)
task.acts_like(
    "gamma-outside-exp",
    "Gamma multiplies the result. It belongs in the exponent: a sample's similarity to itself is 1 "
    "for any gamma.",
    lambda X, Z, gamma: gamma * rbf(X, Z, 1),
)
task.always_shows(
    "diagonal-forced",
    "The diagonal is set to 1. That holds only when Z is X: in general, X[i] and Z[i] are two "
    "different samples.",
    lambda run: (
        run.about == "value"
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
    "The formula is right on paper, but gives nan or inf in floats. exp of a large number "
    "overflows, and rounding can put a negative number under a root. Finish the squared distance "
    "first, and take one exp of it.",
    overflows,
)
name_input_mistakes(task)
