"""The tasks of ex08_learning_curves.py, in order."""

from grader.course.ex08_learning_curves import diagnose, learning_curve
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex08_learning_curves",
    "Learning curves",
    bans=FROM_SCRATCH,
    tasks=[learning_curve.task, diagnose.task],
)
