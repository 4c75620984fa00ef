"""The tasks of ex05_metrics.py, in order."""

from grader.course.ex05_metrics import confusion_matrix, precision_recall_f1
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex05_metrics",
    "Precision and recall",
    bans=FROM_SCRATCH,
    tasks=[confusion_matrix.task, precision_recall_f1.task],
)
