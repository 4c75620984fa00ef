"""The course as an nbgrader assignment: its notebook, its autograding and its gradebook."""

from grader.classroom.roster.layouts import ASSIGNMENT

__all__ = ["ASSIGNMENT", "NOTEBOOK", "TEST_PREFIX"]

NOTEBOOK = f"{ASSIGNMENT}.ipynb"
# The id of a test cell is this and its task's name.
TEST_PREFIX = "test-"
