"""The tasks of ex04_nested_cv.py, in order."""

from grader.course.ex04_nested_cv import nested_cv_scores
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex04_nested_cv", "Nested cross-validation", bans=FROM_SCRATCH, tasks=[nested_cv_scores.task]
)
