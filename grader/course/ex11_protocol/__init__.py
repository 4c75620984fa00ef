"""The tasks of ex11_protocol.py, in order."""

from grader.course.ex11_protocol import select_and_test
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex11_protocol", "The protocol", bans=FROM_SCRATCH, tasks=[select_and_test.task]
)
