"""The former name of `student_code`."""

from grader.sandbox.statements import Statement
from grader.sandbox.student_code import StudentCode as Program

__all__ = ["Program", "Statement"]
