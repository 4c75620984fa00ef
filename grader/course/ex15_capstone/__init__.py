"""The task of ex15_capstone.py."""

from grader.course.ex15_capstone import choose_model
from grader.course.shared.rules import PART_TWO
from grader.scheme import Exercise

exercise = Exercise("ex15_capstone", "Capstone", tasks=[choose_model.task], part=PART_TWO)
