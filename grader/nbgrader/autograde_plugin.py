"""Foldwise's steps in `nbgrader generate_assignment` and `nbgrader autograde`."""

import weakref
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.preprocessors import AssignLatePenalties, ClearSolutions, Execute, SaveAutoGrades
from nbgrader.utils import is_solution
from traitlets import Bool

from grader.classroom import config
from grader.classroom.secret_seed import note_on_seed
from grader.course_choice import choose_course
from grader.errors import GraderFault, UsageError
from grader.nbgrader import autograded_folder, cell_marks, checked_tasks, stale_feedback
from grader.nbgrader.assignment_seed import with_seed
from grader.nbgrader.decision_records import read_record
from grader.nbgrader.entering import Entering
from grader.nbgrader.handed_out_files import read_work
from grader.nbgrader.handouts import Handout, find_handouts, is_ours
from grader.nbgrader.late_days_left import earlier_handouts
from grader.nbgrader.lateness import (
    LatePlugin,
    as_stored,
    handed_in_at,
    publish_deadline,
    with_deadline,
)
from grader.nbgrader.own_tests import TO_ALLOW, OwnTests, own_configuration
from grader.nbgrader.regenerating import why_too_late
from grader.process.launcher import why_unconfined
from grader.report.final_marks import FinalMarks
from grader.session import Session
from grader.source.solution_markers import BEGIN, make_stub


class Engine(Execute):  # type: ignore[misc]
    """Grades notebooks confined. One that is not Foldwise's gets a kernel, if that is allowed."""

    unconfined = Bool(False, help="Run students' code that cannot be confined.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        place, entering = resources["nbgrader"], self.parent.entering(resources)
        if not entering and self.unconfined:
            return super().preprocess(nb, resources)
        student, own_tests = place["student"], self.parent.own_tests[place["assignment"]]
        own = own_tests.results(place["notebook"], self.parent.author(resources))
        if not entering:
            for problem in cell_marks.add_own_outputs(nb, own):
                self.log.warning("%s: %s", student, problem)
            return nb, resources
        handout = entering.handout
        session = self.parent.sessions[handout]
        with Gradebook(place["db_url"]) as gradebook:
            record, problems = entering.open_entry(
                gradebook, student, read_record(handout, student)
            )
        try:
            result = session.grade(read_work(handout, session.course, record.author))
        except (UsageError, GraderFault) as error:
            result = session.refusal(str(error))
        final, tasks = FinalMarks(result, record.decisions), handout.cells_of(result.tasks)
        for problem in problems + cell_marks.add_outputs(nb, final, tasks, own):
            self.log.warning("%s: %s", student, problem)
        return nb, resources


class SaveMarks(SaveAutoGrades):  # type: ignore[misc]
    """Saves the marks. Unlike nbgrader's own step, it can leave a test without a mark."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        if self.parent.allows_unconfined and not self.parent.entering(resources):
            return super().preprocess(nb, resources)
        place = resources["nbgrader"]
        with Gradebook(place["db_url"]) as gradebook:
            names = place["notebook"], place["assignment"], place["student"]
            cell_marks.save_marks(gradebook.find_submission_notebook(*names), nb)
            gradebook.db.commit()
        return nb, resources


class LatePenalties(AssignLatePenalties):  # type: ignore[misc]
    """Does nothing in Foldwise's assignments, where `Exporter` charges all notebooks at once."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        if self.parent.in_assignment(resources["nbgrader"]["assignment"]):
            return nb, resources
        return super().preprocess(nb, resources)


class ClearAnswers(ClearSolutions):  # type: ignore[misc]
    """Clears an answer to `name = None`. nbgrader's own stub would raise, and hide the name."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        self.is_ours = is_ours(nb)
        self.tasks = [name for cell in nb.cells for name in checked_tasks(cell.source)]
        return super().preprocess(nb, resources)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        if self.is_ours and is_solution(cell) and cell.source.startswith(f"### {BEGIN}"):
            with suppress(UsageError):  # an instructor's own cell, which is no `name = value`
                cell.source = make_stub(cell.source, variables=self.tasks)
                return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


_IN_PLACE_OF = {
    Execute: Engine,
    SaveAutoGrades: SaveMarks,
    AssignLatePenalties: LatePenalties,
    ClearSolutions: ClearAnswers,
}


class Exporter(NotebookExporter):
    """Puts Foldwise's steps in place of nbgrader's, and makes each submission safe for the rest.

    It refuses a run as soon as it is made, which is before --force has removed anything.
    """

    def __init__(self, parent: Any, **settings: Any) -> None:
        super().__init__(parent=parent, **settings)  # type: ignore[no-untyped-call]
        self.allows_unconfined = Engine(parent=self).unconfined
        self.sessions: dict[Handout, Session] = {}
        self.own_tests: dict[str, OwnTests] = {}  # by assignment
        self._others: dict[tuple[str, str], Handout] = {}  # by assignment and notebook
        self._enterings: list[Entering] = []
        try:
            if isinstance(parent, Autograde):
                self._prepare_grading(parent)
            elif isinstance(parent, GenerateAssignment) and parent.force:
                _require_same_cells(parent)
        except (UsageError, GraderFault) as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from error

    def in_assignment(self, name: str) -> list[Entering]:
        """The steps for each of Foldwise's notebooks in this assignment."""
        return [one for one in self._enterings if one.handout.assignment == name]

    def entering(self, resources: Any) -> Entering | None:
        """The steps for the notebook that nbgrader is working on, if it is Foldwise's."""
        place = resources["nbgrader"]
        found = self.in_assignment(place["assignment"])
        return next((one for one in found if one.handout.notebook == place["notebook"]), None)

    def author(self, resources: Any) -> str:
        """Whose files are graded for the student that nbgrader is working on: maybe a partner's."""
        place = resources["nbgrader"]
        ours = self.in_assignment(place["assignment"])
        return str(
            read_record(ours[0].handout, place["student"]).author if ours else place["student"]
        )

    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        if isinstance(preprocessor, type):
            preprocessor = _IN_PLACE_OF.get(preprocessor, preprocessor)
        return super().register_preprocessor(preprocessor, enabled)  # type: ignore[no-untyped-call]

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        place, entering = resources["nbgrader"], self.entering(resources)
        other = self._others.get((place["assignment"], place["notebook"]))
        handout, student = entering.handout if entering else other, place["student"]
        if not handout or Path(filename).parent != handout.submitted(student):
            return super().from_filename(filename, resources, **options)
        autograded_folder.make_writable(handout.autograded(student) / handout.filename)
        if entering:
            notebook = handout.students_notebook(entering.config.course, self.author(resources))
        else:
            notebook = self.own_tests[handout.assignment].students_copy(
                handout, self.author(resources)
            )
        return self.from_notebook_node(notebook, resources, **options)  # type: ignore[no-untyped-call]

    def _prepare_grading(self, autograde: Any) -> None:
        directory = autograde.coursedir
        # The folder's nbgrader_config.py is loaded after `directory` is made.
        directory.config.merge(self.config)
        with Gradebook(directory.db_url, directory.course_id) as gradebook:
            for handout in find_handouts(directory, gradebook):
                if fnmatch(handout.assignment, directory.assignment_id):
                    self._open(handout, gradebook)
            for assignment in gradebook.assignments:
                if fnmatch(assignment.name, directory.assignment_id):
                    names = [one.name for one in assignment.notebooks]
                    self._open_own_tests(directory, assignment.name, names)
            for one in self._enterings:
                for note in publish_deadline(one.config, gradebook, one.handout):
                    self.log.warning("%s", note)
                _include_everyone(autograde, one.handout)
            for handout in self._others.values():
                _include_everyone(autograde, handout)
        directory.get_existing_timestamp = partial(_timestamp, directory, self._enterings)
        _after_each_student(autograde, self._finish)

    def _open(self, handout: Handout, gradebook: Gradebook) -> None:
        reason = why_unconfined()
        if reason and not self.allows_unconfined:
            raise UsageError(f"Students' code cannot be confined here: {reason}. {TO_ALLOW}")
        root = Path(handout.directory.root)
        course = choose_course(near=root)
        chosen, notes = handout.load_config(course, config.find(root))
        chosen = with_seed(chosen, gradebook, handout)
        notes += note_on_seed(chosen)
        for note in notes + [f"Students' code is not confined: {reason}."] * bool(reason):
            self.log.warning("%s", note)
        course.data_digest(chosen.edition)  # without its data, nobody can be graded
        chosen = with_deadline(chosen, gradebook, handout)
        late_plugin = LatePlugin(self.config, str(root))
        earlier = earlier_handouts(chosen, gradebook, handout)
        self._enterings.append(Entering(handout, chosen, late_plugin, earlier))
        self.sessions[handout] = Session(chosen.settings(confined=not reason, secrets=[root]))
        weakref.finalize(self, self.sessions[handout].close)

    def _open_own_tests(self, directory: Any, assignment: str, notebooks: list[str]) -> None:
        """Prepare to grade the tests that are not Foldwise's, and say which will not be."""
        if not notebooks:
            return
        enterings, reason = self.in_assignment(assignment), why_unconfined()
        first = Handout(directory, assignment, notebooks[0], tuple(notebooks[1:]))
        own = self.own_tests[assignment] = OwnTests(
            first,
            lambda course: enterings[0].config if enterings else own_configuration(first, course),
            self.allows_unconfined,
        )
        for name in sorted(set(notebooks) - {one.handout.notebook for one in enterings}):
            problem = (
                f"{name}.ipynb cannot be confined: {reason or 'source/ has no copy in Python'}."
            )
            if self.allows_unconfined:
                self.log.warning("nbgrader runs %s.ipynb in a kernel, with your own rights.", name)
                continue
            if reason or not (enterings or any(map(own.can_grade, notebooks))):
                raise UsageError(f"{problem} {TO_ALLOW}")
            if not own.can_grade(name):
                self.log.warning("%s It is left to be marked by hand. %s", problem, TO_ALLOW)
            self._others[assignment, name] = first.neighbour(name)

    def _finish(self, assignment: str, student: str) -> None:
        """Settle the student's total, once all their notebooks are graded."""
        for entering in self.in_assignment(assignment):
            handout = entering.handout
            if not (handout.autograded(student) / handout.filename).exists():
                continue  # --notebook has named another
            autograded_folder.write_receipts(handout, student)
            with Gradebook(handout.directory.db_url) as gradebook:
                entering.close_entry(gradebook, student)
                if stale_feedback.remove_if_stale(gradebook, handout, student):
                    self.log.warning("%s: %s", student, stale_feedback.REMOVED)


def _after_each_student(autograde: Any, finish: Callable[[str, str], None]) -> None:
    """Call `finish(assignment, student)` once a student's notebooks are done.

    nbgrader's own hook is not told the student, and hides errors. Here an error fails the run,
    after the other students have been graded.
    """
    set_permissions, convert_notebooks = autograde.set_permissions, autograde.convert_notebooks
    errors = []

    def last_step(assignment: str, student: str) -> None:
        try:
            finish(assignment, student)
        except UsageError as error:
            autograde.log.error("%s", error)
            errors.append(str(error))
        set_permissions(assignment, student)

    def whole_run() -> None:
        convert_notebooks()
        if errors:
            raise NbGraderException(errors[0])

    autograde.set_permissions, autograde.convert_notebooks = last_step, whole_run


def _timestamp(directory: Any, enterings: list[Entering], path: str) -> datetime | None:
    """The time in a folder's timestamp.txt. nbgrader itself takes most letters for UTC."""
    ours = [one for one in enterings if one.handout.assignment == Path(path).name]
    if not ours:
        time: datetime | None = type(directory).get_existing_timestamp(directory, path)
        return time
    try:
        time = handed_in_at(ours[0].handout, ours[0].config, Path(path))
    except UsageError:
        return None  # `Engine` gives the reason
    return time and as_stored(time)


def _include_everyone(autograde: Any, handout: Handout) -> None:
    """Add the students whose work has another name. nbgrader would skip them, or give them 0."""
    for student in handout.students():
        path = handout.submitted(student) / handout.filename
        if fnmatch(student, handout.directory.student_id) and not path.exists():
            autograde.assignments.setdefault(str(path.parent), []).append(str(path))


def _require_same_cells(generate: Any) -> None:
    """Refuse to add or remove a cell of an assignment that students have handed in."""
    directory = generate.coursedir
    if generate.no_database:
        return
    with Gradebook(directory.db_url, directory.course_id) as gradebook:
        for handout in find_handouts(directory, gradebook):
            path = handout.source_folder / handout.filename
            if fnmatch(handout.assignment, directory.assignment_id) and path.exists():
                known = gradebook.find_notebook(handout.notebook, handout.assignment)
                given = {cell.name for cell in known.source_cells}
                if (known.submissions or handout.students()) and (
                    reason := why_too_late(handout.assignment, given, nbformat.read(path, 4))
                ):
                    raise UsageError(reason)
