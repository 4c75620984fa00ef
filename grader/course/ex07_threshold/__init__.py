"""The tasks of ex07_threshold.py, in order."""

from grader.course.ex07_threshold import evaluate_at_fpr, safe_threshold, threshold_at_fpr
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex07_threshold",
    "Choosing a threshold",
    bans=FROM_SCRATCH,
    tasks=[threshold_at_fpr.task, evaluate_at_fpr.task, safe_threshold.task],
)
