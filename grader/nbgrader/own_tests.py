"""Grade the test cells that an instructor wrote themselves, as in an imported course."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from grader.classroom import config
from grader.classroom.config import Config
from grader.engine.notebooks.notebook_course import NotebookCourse
from grader.engine.notebooks.source_notebook import SourceCell, SourceNotebook
from grader.engine.result import TaskResult
from grader.errors import GraderFault, UsageError, inside
from grader.importing.gathering import data_beside
from grader.importing.nbgrader_settings import NbgraderSettings, settings_from
from grader.importing.nbgrader_source import read_source
from grader.importing.new_course import cell_seconds
from grader.importing.notebook_files import open_notebook
from grader.nbgrader.handouts import Handout, is_our_test
from grader.process.launcher import why_unconfined
from grader.session import Session, Settings

TO_ALLOW = "To run it with your own rights, set c.Engine.unconfined = True in nbgrader_config.py."


class OwnTests:
    """The tests in an assignment's source notebooks that are not Foldwise's.

    `handout` is any of its notebooks, and `configure` gives the limits and the rule of marking.
    """

    def __init__(
        self,
        handout: Handout,
        configure: Callable[[NotebookCourse], Config],
        may_run_unconfined: bool,
    ) -> None:
        self._handout, self._configure = handout, configure
        self._may_run_unconfined = may_run_unconfined
        self._sources = {Path(source.file).stem: source for source in _read_sources(handout)}
        self._latest: tuple[str, dict[str, TaskResult]] | None = None

    def can_grade(self, notebook: str) -> bool:
        """Whether the notebook is in source/, and is in Python."""
        return notebook in self._sources

    def results(self, notebook: str, student: str) -> dict[str, TaskResult]:
        """The result of each of the notebook's own tests, by the id of its cell."""
        source = self._sources.get(notebook)
        if not (source and source.questions):
            return {}
        if not (self._latest and self._latest[0] == student):
            self._latest = student, self._grade(student)
        named = self._course.questions.items()
        results = self._latest[1]
        return {asked.label: results[name] for name, (one, asked) in named if one is source}

    def students_copy(self, handout: Handout, student: str) -> NotebookNode:
        """The student's copy of one of the notebooks, with each graded cell as it was released."""
        return handout.copy_to_mark(student, [*self._sources.values()])

    @cached_property
    def _course(self) -> NotebookCourse:
        return NotebookCourse.of(self._handout.assignment, [*self._sources.values()])

    @cached_property
    def _session(self) -> Session:
        chosen, secrets = self._configure(self._course), (str(self._handout.directory.root),)
        settings = Settings(self._course, limits=chosen.limits, rule=chosen.rule, secrets=secrets)
        session = Session(replace(settings, confined=not why_unconfined()))
        weakref.finalize(self, session.close)
        return session

    def _grade(self, student: str) -> dict[str, TaskResult]:
        session = self._session
        try:
            if (reason := why_unconfined()) and not self._may_run_unconfined:
                raise UsageError(f"The code cannot be confined here: {reason}. {TO_ALLOW}")
            result = session.grade(self._handout.read_everything(student))
        except (UsageError, GraderFault) as error:
            result = session.refusal(error)
        return {
            task.task: replace(task, detail=result.refusal or task.detail) for task in result.tasks
        }


def own_configuration(handout: Handout, course: NotebookCourse) -> Config:
    """For an assignment without Foldwise's notebook: `marking` and the limits of foldwise.toml.

    A cell gets as long as nbgrader gives it, unless that file says otherwise.
    """
    path = config.find(Path(handout.directory.root))
    table = config.read_toml(path) if path else {}
    with inside(path):
        limits = {"data_call_seconds": cell_seconds(_settings(handout)), **table.get("limits", {})}
        chosen = {"marking": table.get("marking", "rubric"), "limits": limits}
        return config.parse(course, {"version": config.VERSION, **chosen})


def _settings(handout: Handout) -> NbgraderSettings:
    sections = handout.directory.config.items()
    return settings_from(
        {
            f"{section}.{key}": value
            for section, values in sections
            if isinstance(values, dict)
            for key, value in values.items()
            if isinstance(value, str | int | dict)
        }
    )


def _read_sources(handout: Handout) -> Iterator[SourceNotebook]:
    """The notebooks that can be read, with the files that were released. Only tests are marked."""
    files = data_beside(handout.source_folder).items()
    released = {name: file for name, file in files if (handout.release_folder / name).exists()}
    for name in sorted([handout.filename, *handout.other_files]):
        with suppress(UsageError):
            notebook = open_notebook(handout.source_folder / name)
            source = read_source(notebook, handout.assignment, released, _settings(handout))
            yield replace(source, cells=tuple(map(_only_own_test, source.cells)))


def _only_own_test(cell: SourceCell) -> SourceCell:
    is_own = cell.question and cell.question.cases and not is_our_test(cell.grade_id, cell.solved)
    return cell if is_own else replace(cell, question=None)
