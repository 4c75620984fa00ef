"""The tasks of ex10_kernels.py, in order."""

from grader.course.ex10_kernels import (
    polynomial_kernel,
    quadratic_features,
    rbf_features,
    rbf_kernel,
)
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex10_kernels",
    "Kernels",
    bans=FROM_SCRATCH,
    tasks=[quadratic_features.task, polynomial_kernel.task, rbf_kernel.task, rbf_features.task],
)
