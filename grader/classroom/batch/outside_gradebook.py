"""The hook through which a run shares its marks with another program's gradebook."""

from typing import Any, NamedTuple, Protocol

from grader.classroom.roster import Student
from grader.report.final_marks import FinalMarks


class Totals(NamedTuple):
    """Each student's total in that gradebook, which an upload then holds. None is a blank."""

    scores: dict[str, float | None]
    max_score: float
    notes: list[str]


class OutsideGradebook(Protocol):
    @property
    def terms(self) -> dict[str, Any]:
        """What to store with each result, so that an appeal finds the same files."""

    def enter(self, student: Student, final: FinalMarks) -> FinalMarks:
        """Enter one student's marks. Returns them with what a person has decided there."""

    def more_columns(self) -> dict[str, dict[str, float | None]]:
        """Columns for grades.csv, each by student: the marks that are no task's, and the total."""

    def finish(self) -> Totals:
        """Add up the totals, once every student has been entered."""
