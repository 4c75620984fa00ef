"""The tasks of ex01_folds.py, in order."""

from grader.course.ex01_folds import kfold_indices, stratified_kfold_indices
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex01_folds",
    "Folds",
    bans=FROM_SCRATCH,
    tasks=[kfold_indices.task, stratified_kfold_indices.task],
)
