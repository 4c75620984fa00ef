"""The tasks of ex06_roc.py, in order."""

from grader.course.ex06_roc import roc_auc, roc_curve
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex06_roc", "ROC and AUC", bans=FROM_SCRATCH, tasks=[roc_curve.task, roc_auc.task]
)
