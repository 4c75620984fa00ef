"""Students' files, in whatever shape they came, as text. Nothing here runs or writes them."""

from grader.intake.limits import Refused
from grader.intake.notebooks import notebook_sources
from grader.intake.reading import read_submission

__all__ = ["Refused", "notebook_sources", "read_submission"]
