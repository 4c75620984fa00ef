"""The tasks of ex13_hard_data.py, in order."""

from grader.course.ex13_hard_data import (
    average_precision,
    forward_splits,
    group_kfold_indices,
    selected_cv_scores,
)
from grader.course.shared.rules import FROM_SCRATCH, PART_TWO
from grader.scheme import Exercise

exercise = Exercise(
    "ex13_hard_data",
    "Hard data",
    bans=FROM_SCRATCH,
    tasks=[
        selected_cv_scores.task,
        group_kfold_indices.task,
        forward_splits.task,
        average_precision.task,
    ],
    part=PART_TWO,
)
