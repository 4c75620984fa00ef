"""Turns results and decisions into the files of `--out`. It runs no student code.

`foldwise grade` and `foldwise review` both write through it, so their files cannot differ.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.classroom.batch.lms_uploads import Exports
from grader.classroom.batch.output import Output
from grader.classroom.batch.outside_gradebook import OutsideGradebook
from grader.classroom.batch.remembered_decisions import RememberedDecisions
from grader.classroom.batch.tally import Change, Tally
from grader.classroom.config import Config
from grader.classroom.decisions import DecidedClass
from grader.classroom.lms.sheet import Sheet
from grader.classroom.overview.pages import write_class_report
from grader.classroom.overview.records import ClassRecords
from grader.classroom.roster import Student
from grader.classroom.term.free_days import FreeDays
from grader.classroom.term.week import keep_week, week_of_run
from grader.engine.result import Result
from grader.report.final_marks import FinalMarks
from grader.session import Session


@dataclass(frozen=True)
class Destination:
    """Where a class's marks go: the folder, the LMS's sheets, and perhaps nbgrader's gradebook."""

    output: Output
    exports: Exports
    sheets: Sequence[Sheet]
    gradebook: OutsideGradebook | None


class Publication:
    """One writing of a class's files. Add each student, then write the grades and the report.

    The caller holds the folder's lock, and closes this afterwards. `notes` are for the instructor.
    """

    def __init__(
        self,
        destination: Destination,
        config: Config,
        session: Session,
        decided: DecidedClass,
        remembered: RememberedDecisions,
    ) -> None:
        self._to, self._config, self._decided = destination, config, decided
        self._remembered = remembered
        self._free_days = FreeDays(config, destination.output.folder, decided.roster)
        self._records = ClassRecords(session.tasks, session.optional)
        self.tally = Tally(session.tasks)
        self.changes: list[Change] = []
        self.notes: list[str] = []

    def close(self) -> None:
        self._records.close()

    def final_marks(self, student: Student, result: Result) -> FinalMarks:
        """The student's marks after the decisions, as entered in any outside gradebook."""
        decisions = self._free_days.spend(student.id, self._decided.decisions[student.id])
        final = FinalMarks(result, decisions)
        return self._to.gradebook.enter(student, final) if self._to.gradebook else final

    def add(self, student: Student, final: FinalMarks, author: str) -> None:
        """Count a student whose own files are written. `author` is one id for a whole team."""
        accepted = self._decided.accepted(student.id, final.result)
        self.tally.add(student, final, accepted)
        self._records.add(student.id, final, author, accepted)

    def write_grades(
        self, notes: Sequence[str], earlier_marks: Mapping[str, Any], has_tables: bool
    ) -> None:
        """Write grades.csv, the uploads, and changes.csv against `earlier_marks`."""
        output, roster, tally = self._to.output, self._decided.roster, self.tally
        self.notes = [*roster.notes, *tally.note_on_late_work(), *notes, *self._remember()]
        if not output.terms["confined"]:
            self.notes.append("Student code ran without confinement.")
        if gone := output.strangers(roster.students):
            self.notes.append(f"No longer among the submissions, so not graded: {', '.join(gone)}.")
        self.changes = list(tally.changes(earlier_marks))
        more = self._to.gradebook.more_columns() if self._to.gradebook else {}
        with_decisions = has_tables or bool(self._config.deadline)
        output.write_table("grades.csv", tally.grade_rows(with_decisions, more))
        output.write_table("changes.csv", [Change._fields, *self.changes])
        self.notes += self._send_marks()

    def write_report(self) -> None:
        """Write class.html and the pages behind it."""
        config = self._config
        data = f", {config.edition} edition of the data" * bool(config.edition)
        write_class_report(
            self._to.output.folder,
            config.course,
            self.tally,
            self._records,
            title=": ".join(filter(None, ["Foldwise class report", config.assignment])),
            changes=self.changes,
            notes=self.notes,
            footer=f"Foldwise {self._to.output.terms['build']['course version']}{data}.",
        )

    def _remember(self) -> list[str]:
        """Store what the decisions were about, and return notes on those that are out of date."""
        digests = {one.student.id: one.digest for one in self.tally.summaries}
        for student_id in set(self._remembered.added_students()) - digests.keys():
            self._to.output.remove_student(student_id)  # a former partner's page has another's work
        written = [task.name for task in self.tally.tasks if task.writing]
        return self._remembered.end_run(self._decided, digests, written)

    def _send_marks(self) -> Iterator[str]:
        """Write the uploads and the term's totals, from the outside gradebook if there is one."""
        to, totals, max_score = self._to, None, self.tally.max_score
        week = week_of_run(to.output, self._config, self._decided.roster, self.tally)
        if to.gradebook:
            totals, max_score, notes = to.gradebook.finish()
            week = week.with_nbgraders_totals(totals, max_score)
            yield from notes
        keep_week(to.output, week)
        yield from self._free_days.finish(week)
        yield from to.exports.write(to.output, to.sheets, self._decided.roster, max_score, totals)


def author_among(students: Sequence[Student]) -> str:
    """The id of the one who handed in, of some students who share a submission."""
    return min(students, key=lambda student: bool(student.owner)).id
