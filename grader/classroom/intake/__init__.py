"""Students' files, in whatever shape they came, as text. Nothing here runs or writes them."""

from grader.classroom.intake.limits import Refused
from grader.classroom.intake.notebooks import notebook_sources
from grader.classroom.intake.reading import read_submission

__all__ = ["Refused", "notebook_sources", "read_submission"]
