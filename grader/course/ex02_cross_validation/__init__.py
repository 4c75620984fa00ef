"""The tasks of ex02_cross_validation.py, in order."""

from grader.course.ex02_cross_validation import cross_val_scores, make_rbf_model
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex02_cross_validation",
    "Cross-validation",
    bans=FROM_SCRATCH,
    tasks=[make_rbf_model.task, cross_val_scores.task],
)
