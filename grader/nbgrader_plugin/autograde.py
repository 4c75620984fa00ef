"""Foldwise's steps in nbgrader's own commands. They leave every other assignment alone."""

import weakref
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.preprocessors import AssignLatePenalties, ClearSolutions, Execute, SaveAutoGrades
from nbgrader.utils import is_solution
from traitlets import Bool

from grader.authoring.stubs import make_stub
from grader.classroom import config
from grader.classroom.nbgrader import ASSIGNMENT, NOTEBOOK, folders, marks
from grader.classroom.nbgrader.repair import grade_id
from grader.doors import choose_course
from grader.errors import GraderFault, UsageError
from grader.sandbox.launcher import why_unconfined
from grader.session import Session


def accept_any_name(assignment: str, student: str, notebooks: list[str]) -> None:
    """nbgrader skips a renamed notebook. The exporter reads the whole folder, whatever the name."""
    folder = Path(notebooks[0]).parent
    if ASSIGNMENT in (assignment, folder.name):
        notebooks[:] = [str(folder / NOTEBOOK)]


class Engine(Execute):  # type: ignore[misc]
    """Runs the confined engine in place of the kernel."""

    unconfined = Bool(False, help="Go on where students' code cannot be confined.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        if not _is_ours(resources):
            return super().preprocess(nb, resources)
        session, directory = self.parent.session, self.parent.directory
        student = resources["nbgrader"]["student"]
        try:
            result = session.grade(folders.read_student(session.course, directory, student))
        except (UsageError, GraderFault) as error:
            result = session.refusal(str(error))
        for problem in marks.add_outputs(nb, result):
            self.log.warning("%s: %s", student, problem)
        marks.add_receipts(folders.autograded(directory, student))
        return nb, resources


class SaveMarks(SaveAutoGrades):  # type: ignore[misc]
    """nbgrader's own step has no way to leave a test without a mark."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        if not _is_ours(resources):
            return super().preprocess(nb, resources)
        with Gradebook(resources["nbgrader"]["db_url"]) as gradebook:
            marks.save_marks(gradebook, resources["nbgrader"]["student"], nb)
        return nb, resources


class ClearAnswers(ClearSolutions):  # type: ignore[misc]
    """An answer becomes `name = None`: the usual stub would raise, and hide the name."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        task = choose_course().tasks.get(grade_id(cell) or "")
        if _is_ours(resources) and is_solution(cell) and task and task.kind == "question":
            stub = make_stub(cell.source)
            if stub != cell.source:
                cell.source = stub
                return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


_IN_PLACE_OF = {
    Execute: Engine,
    SaveAutoGrades: SaveMarks,
    AssignLatePenalties: marks.LatePenalties,
    ClearSolutions: ClearAnswers,
}


class Exporter(NotebookExporter):
    """Swaps our steps in, and repairs a submission before nbgrader can stumble on it."""

    def __init__(self, parent: Any, **settings: Any) -> None:
        self.directory = parent.coursedir
        self.is_needed = fnmatch(ASSIGNMENT, self.directory.assignment_id)
        super().__init__(parent=parent, **settings)  # type: ignore[no-untyped-call]
        if not (self.is_needed and isinstance(parent, Autograde)):
            return
        # Here, so that a refusal comes before --force has removed anything.
        try:
            self.release = folders.read_release(self.directory)
            self.session = self._open_session()
        except (UsageError, GraderFault) as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from error
        weakref.finalize(self, self.session.close)

    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        if self.is_needed and isinstance(preprocessor, type):
            preprocessor = _IN_PLACE_OF.get(preprocessor, preprocessor)
        return super().register_preprocessor(preprocessor, enabled)  # type: ignore[no-untyped-call]

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        student = resources["nbgrader"]["student"]
        handed_in = Path(filename).parent == folders.submitted(self.directory, student)
        if not (handed_in and _is_ours(resources)):
            return super().from_filename(filename, resources, **options)
        notebook = folders.students_notebook(
            self.session.course, self.directory, student, self.release
        )
        return self.from_notebook_node(notebook, resources, **options)  # type: ignore[no-untyped-call]

    def _open_session(self) -> Session:
        reason = why_unconfined()
        if reason and not Engine(parent=self).unconfined:
            raise UsageError(
                f"Students' code cannot be confined here: {reason}. To run it with your own "
                "rights, set c.Engine.unconfined = True in nbgrader_config.py."
            )
        if reason:
            self.log.warning("Students' code is not confined: %s.", reason)
        root = Path(self.directory.root)
        chosen = config.load(choose_course(), config.find(root))
        chosen.course.data_digest(chosen.edition)  # without its data, nobody can be graded
        return Session(chosen.settings(confined=not reason, secrets=[root]))


def _is_ours(resources: Any) -> bool:
    return bool(resources["nbgrader"]["assignment"] == ASSIGNMENT)
