"""Students' files, in whatever shape they came, as text. Nothing here runs or writes them."""

from grader.classroom.intake.layouts import find_students
from grader.classroom.intake.limits import Refused
from grader.classroom.intake.notebooks import notebook_sources
from grader.classroom.intake.reading import read_submission
from grader.classroom.intake.roster import Roster, Student, file_stem

__all__ = [
    "Refused",
    "Roster",
    "Student",
    "file_stem",
    "find_students",
    "notebook_sources",
    "read_submission",
]
