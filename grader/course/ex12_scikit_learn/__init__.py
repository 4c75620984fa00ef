"""The tasks of ex12_scikit_learn.py, in order."""

from grader.course.ex12_scikit_learn import dna_model, nested_estimate, rbf_search, score_table
from grader.course.shared.rules import PART_TWO
from grader.scheme import Exercise

exercise = Exercise(
    "ex12_scikit_learn",
    "The same in scikit-learn",
    tasks=[rbf_search.task, score_table.task, nested_estimate.task, dna_model.task],
    part=PART_TWO,
)
