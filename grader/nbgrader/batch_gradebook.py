"""Fill nbgrader's gradebook and autograded/ in a run of `foldwise grade`."""

import contextlib
import os
import shlex
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.utils import rmtree
from sqlalchemy.exc import SQLAlchemyError

from grader.classroom.batch.outside_gradebook import Totals
from grader.classroom.roster import Student
from grader.errors import UsageError
from grader.intake.names import listed
from grader.nbgrader import autograded_folder, cell_marks, stale_feedback
from grader.nbgrader.decision_records import Record, delete_record, read_record
from grader.nbgrader.entering import Entering
from grader.nbgrader.handouts import Handout, is_ours
from grader.nbgrader.imported_handouts import ImportedHandout
from grader.nbgrader.lateness import publish_deadline
from grader.nbgrader.own_tests import OwnTests
from grader.nbgrader.totals import Total, unmarked
from grader.report.final_marks import FinalMarks

TOTAL_COLUMN = "nbgrader total"


class BatchGradebook:
    """nbgrader's gradebook, as the `OutsideGradebook` of one run. What a person entered stays."""

    def __init__(self, entering: Entering) -> None:
        self._entering, self._handout = entering, entering.handout
        self.terms = {"nbgrader": [self._handout.assignment, *self._handout.other_files]}
        self._has_kernel = bool(self._handout.directory.config.get("Engine", {}).get("unconfined"))
        self._own = OwnTests(self._handout, lambda course: entering.config, self._has_kernel)
        self._scores: dict[str, float | None] = {}
        self._other_marks: dict[str, dict[str, float | None]] = {}  # by column, then student
        self._students_by_note: dict[str, list[str]] = {}

    def enter(self, student: Student, final: FinalMarks) -> FinalMarks:
        """Enter one student's marks. Returns them with the gradebook's decisions added."""
        name, author = student.id, student.owner or student.id
        self._scores[name] = None
        if not self._has_place(name, author, final):
            self._note(name, ["Left out, as no folder in submitted/ has exactly this name."])
            return final
        with self._opened() as gradebook:
            final = self._save(gradebook, name, author, final)
            total = self._entering.close_entry(gradebook, name)
            final = self._entering.with_formgrader(gradebook, name, final)
            self._keep_other_marks(gradebook, name, final)
            if stale_feedback.remove_if_stale(gradebook, self._handout, name):
                self._note(name, [stale_feedback.REMOVED])
        self._scores[name] = total.score
        self._note(name, _notes_on(total, final))
        return final

    def more_columns(self) -> dict[str, dict[str, float | None]]:
        """The marks of the cells that are no task's, and the total with them. Empty if none."""
        others = dict(sorted(self._other_marks.items()))
        return others | {TOTAL_COLUMN: self._scores} if others else {}

    def finish(self) -> Totals:
        """The totals of the students who were entered, with the notes on them."""
        handout = self._handout
        with self._opened() as gradebook:
            notes = publish_deadline(self._entering.config, gradebook, handout)
            self._drop_former_entries(gradebook)
            max_score = round(gradebook.find_assignment(handout.assignment).max_score, 6)
            gradebook.close()
        for note, students in self._students_by_note.items():
            notes.append(f"nbgrader, {listed(sorted(students), 30)}: {note}")
        if unread := [f"{one}.ipynb" for one in handout.others if not self._own.can_grade(one)]:
            notes.append(
                f"Not graded, as source/ has no copy in Python: {listed(unread)}. Mark that in "
                "formgrader. Or, to run it with your own rights, set c.Engine.unconfined = True "
                f"and run `nbgrader autograde {shlex.quote(handout.assignment)} --force`."
            )
        return Totals(self._scores, max_score, notes)

    @cached_property
    def _gradebook(self) -> Gradebook:
        return Gradebook(self._handout.directory.db_url, self._handout.directory.course_id)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Gradebook]:
        """The gradebook, which is locked for one student at a time, as formgrader may be in use."""
        try:
            with contextlib.closing(self._gradebook.db):
                yield self._gradebook
        except SQLAlchemyError as error:
            cause = getattr(error, "orig", error)
            message = f"nbgrader's gradebook is not filled: {cause}. Run this again."
            raise UsageError(message) from error

    def _keep_other_marks(self, gradebook: Gradebook, student: str, final: FinalMarks) -> None:
        tasks = {one.notebook: one.cells_of(final.result.tasks) for one in self._handout.with_tasks}
        for entry in gradebook.find_submission(self._handout.assignment, student).notebooks:
            for grade in entry.grades:
                if grade.max_score and grade.name not in tasks.get(entry.name, ()):
                    column = self._other_marks.setdefault(f"{entry.name}/{grade.name}", {})
                    column[student] = None if unmarked([grade]) else grade.score

    def _note(self, student: str, notes: list[str]) -> None:
        for note in notes:
            self._students_by_note.setdefault(note, []).append(student)

    def _has_place(self, student: str, author: str, final: FinalMarks) -> bool:
        """Whether the student can be entered: they have a folder, or a decision and no work."""
        are_names = all(Path(name).name == name and name != ".." for name in (student, author))
        has_folder = are_names and os.path.lexists(self._handout.submitted(author))
        return has_folder or bool(are_names and final.result.refusal)

    def _save(
        self, gradebook: Gradebook, student: str, author: str, final: FinalMarks
    ) -> FinalMarks:
        """Save the automatic marks, and write the files. Returns `final` with its lateness."""
        handout, entering = self._handout, self._entering
        late = final.decisions.lateness
        free_days = late.free_days + late.free_days_left if late else None
        record, unknown_time = entering.open_entry(
            gradebook, student, Record(author, final.decisions), free_days
        )
        final = FinalMarks(final.result, record.decisions)
        autograded_folder.clear_if_resubmitted(handout, student)
        notebooks, problems = {}, list(unknown_time)
        with_tasks = {one.notebook: one for one in handout.with_tasks}
        for name in (handout.notebook, *handout.others):
            one = with_tasks.get(name) or handout.neighbour(name)
            if name in with_tasks:
                notebooks[one] = one.students_notebook(entering.config.course, author)
                tasks = one.cells_of(final.result.tasks)
                own = {} if isinstance(one, ImportedHandout) else self._own.results(name, author)
                problems += cell_marks.add_outputs(notebooks[one], final, tasks, own)
            elif self._is_ours_to_grade(one, student):
                notebooks[one] = self._own.students_copy(one, author)
                own = self._own.results(name, author)
                problems += cell_marks.add_own_outputs(notebooks[one], own)
        self._note(student, problems)
        for one, content in notebooks.items():
            entry = gradebook.find_submission_notebook(one.notebook, one.assignment, student)
            cell_marks.save_marks(entry, content)
        gradebook.db.commit()
        # The files come last: `nbgrader autograde` takes them as the sign of a finished student.
        for one, content in notebooks.items():
            autograded_folder.write_notebook(one, student, content)
        autograded_folder.copy_files(handout, student, author)
        autograded_folder.write_receipts(handout, student)
        return final

    def _is_ours_to_grade(self, other: Handout, student: str) -> bool:
        """Whether a second notebook is to be graded now, and has no marks from elsewhere."""
        if not (other.autograded(student) / other.filename).exists():
            return True
        is_marked_elsewhere = self._has_kernel or is_ours(other.release)
        return self._own.can_grade(other.notebook) and not is_marked_elsewhere

    def _drop_former_entries(self, gradebook: Gradebook) -> None:
        """Remove those who were entered only for an adjustment that has since been deleted."""
        handout = self._handout
        entries = gradebook.assignment_submissions(handout.assignment)
        for student in [entry.student.id for entry in entries]:
            if student in self._scores or os.path.lexists(handout.submitted(student)):
                continue
            decided = read_record(handout, student).decisions
            if decided.partner or decided.excused or decided.hand_marks:
                gradebook.remove_submission(handout.assignment, student)
                delete_record(handout, student)
                for folder in (handout.autograded(student), handout.feedback(student)):
                    if folder.exists():
                        rmtree(str(folder))


def _notes_on(total: Total, final: FinalMarks) -> list[str]:
    """Why the gradebook's total is blank, or is not the score in grades.csv."""
    if total.score is None:
        return [f"No total. {total.why_blank}"] * (not final.decisions.excused)
    if final.score is not None and abs(total.score - final.score) < 0.005:
        return []
    return [
        "The score in grades.csv adds up Foldwise's tasks. The whole total, with the reflection "
        f"and your own cells, is under {TOTAL_COLUMN!r}, in uploads and in `nbgrader export`."
    ]
