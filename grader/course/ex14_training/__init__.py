"""The tasks of ex14_training.py, in order."""

from grader.course.ex14_training import (
    fit_kernel_svm,
    fit_linear_svm,
    kernel_scores,
    svm_subgradient,
)
from grader.course.shared.rules import FROM_SCRATCH, PART_TWO
from grader.scheme import Exercise

# By name, as watching all of scipy.optimize would add a tenth of a second to every start.
_SOLVERS = """
    minimize minimize_scalar fmin fmin_bfgs fmin_cg fmin_cobyla fmin_l_bfgs_b fmin_ncg fmin_powell
    fmin_slsqp fmin_tnc fminbound brent golden brute basinhopping differential_evolution direct
    dual_annealing shgo linprog milp nnls lsq_linear least_squares leastsq curve_fit line_search
    root root_scalar fsolve brentq brenth bisect newton ridder toms748 fixed_point
"""

exercise = Exercise(
    "ex14_training",
    "Training a support vector machine",
    bans=(
        *FROM_SCRATCH,
        "sklearn.svm",
        "sklearn.linear_model",
        *(f"scipy.optimize.{name}" for name in _SOLVERS.split()),
    ),
    tasks=[svm_subgradient.task, fit_linear_svm.task, kernel_scores.task, fit_kernel_svm.task],
    part=PART_TWO,
)
