"""The tasks of ex09_margins.py, in order."""

from grader.course.ex09_margins import (
    hinge_losses,
    margin_width,
    support_vector_mask,
    svm_objective,
)
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex09_margins",
    "Margins",
    bans=FROM_SCRATCH,
    tasks=[margin_width.task, hinge_losses.task, svm_objective.task, support_vector_mask.task],
)
