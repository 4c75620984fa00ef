"""`nbgrader export` with its usual columns, and a blank where nbgrader would invent a 0."""

import csv
import io
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin

from grader.classroom.nbgrader import ASSIGNMENT, folders
from grader.classroom.tables import spreadsheet_text
from grader.files import write_atomically

_COLUMNS = (
    "assignment,duedate,timestamp,student_id,last_name,first_name,email,"
    "raw_score,late_submission_penalty,score,max_score"
)


class ExportWithBlanks(ExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Gradebook) -> None:
        course = self.parent.coursedir
        names = {s.id: [s.last_name, s.first_name, s.email] for s in gradebook.students}
        # nbgrader never hears of a student who handed in no notebook.
        unseen = {
            path.name: [None] * 3
            for path in Path(course.root, course.submitted_directory).glob("*")
            if path.name not in names and folders.submitted(course, path.name).exists()
        }
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow(_COLUMNS.split(","))
        for assignment in gradebook.assignments:
            if self.assignment and assignment.name not in map(str, self.assignment):
                continue
            students = names | unseen if assignment.name == ASSIGNMENT else names
            for student, details in students.items():
                if self.student and student not in map(str, self.student):
                    continue
                timestamp, *scores = self._marks(gradebook, assignment.name, student)
                row = [assignment.name, assignment.duedate, timestamp, student, *details, *scores]
                row.append(round(assignment.max_score, 6))
                table.writerow("" if cell is None else spreadsheet_text(str(cell)) for cell in row)
        self.log.info("Exporting grades to %s", self.to or "grades.csv")
        write_atomically(Path(self.to or "grades.csv"), text.getvalue())

    def _marks(self, gradebook: Gradebook, assignment: str, student: str) -> list[Any]:
        """The timestamp, the raw score, the late penalty and the score."""
        try:
            submission = gradebook.find_submission(assignment, student)
        except MissingEntry:
            handed_in = folders.submitted(self.parent.coursedir, student).exists()
            if not (assignment == ASSIGNMENT and handed_in):
                return [None, 0.0, 0.0, 0.0]
            return self._blank(student, None)
        grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
        if assignment == ASSIGNMENT and any(map(_lacks_mark, grades)):
            return self._blank(student, submission.timestamp)
        raw, penalty = submission.score, submission.late_submission_penalty
        scores = raw, penalty, max(0.0, raw - penalty)
        return [submission.timestamp, *(round(score, 6) for score in scores)]

    def _blank(self, student: str, timestamp: Any) -> list[Any]:
        self.log.warning("%s handed in work that has no grade yet: the score is blank.", student)
        return [timestamp, None, None, None]


def _lacks_mark(grade: Any) -> bool:
    unmarked = grade.auto_score is None and grade.manual_score is None
    return bool(unmarked and grade.cell_type == "code" and grade.max_score > 0)
