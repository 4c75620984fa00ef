import ast
import re

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator

from grader.classroom.nbgrader.assignment import source_notebook
from grader.classroom.nbgrader.course import write_course
from grader.classroom.nbgrader.gradebook import fill_gradebook
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.intake import notebook_sources
from grader.sandbox.submission import Submission
from grader.session import compile_submission


def points_of(notebook):
    marks = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    return {mark["grade_id"]: mark["points"] for mark in marks if mark.get("grade")}


@pytest.fixture(scope="module")
def whole():
    return source_notebook(built_in)


def test_the_notebook_is_valid_and_solves_every_task(whole):
    nbformat.validate(whole)
    MetadataValidator().validate_nb(whole)
    sources = notebook_sources(whole, "foldwise.ipynb")
    definitions = compile_submission(built_in, Submission(tuple(sources))).definitions
    assert {name for name, definition in definitions.items() if not definition.stub} == set(
        built_in.tasks
    )
    nodes = [node for source in sources for node in ast.parse(source.text).body]
    assert not [node for node in nodes if re.match(r"ex\d", getattr(node, "module", ""))]


def test_the_bonus_and_the_reflection_keep_their_place(whole):
    points = points_of(whole)
    reflection = points.pop("reflection")
    assert set(points) == {f"test-{name}" for name in built_in.tasks}
    assert sum(points.values()) == pytest.approx(100)
    assert 0 < reflection <= (100 + reflection) / 10


def test_the_text_needs_no_other_file(whole):
    pages = [cell for cell in whole.cells if cell.cell_type == "markdown"]
    links = [(cell, to) for cell in pages for to in re.findall(r"\]\((?!http)(.*?)\)", cell.source)]
    assert len(links) > 10
    for cell, target in links:
        assert cell.attachments[target.removeprefix("attachment:")]["image/png"]


def test_a_chosen_task_brings_the_tasks_that_it_calls():
    notebook = source_notebook(built_in, {"nested_cv_scores": 7})
    assert points_of(notebook) == {"test-nested_cv_scores": 7, "reflection": 0.7}
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    defined = re.findall(r"^def (\w+)", code, re.MULTILINE)
    assert defined == ["cross_val_scores", "grid_search", "nested_cv_scores"]


def test_an_instructors_work_is_never_overwritten(tmp_path):
    assert write_course(built_in, tmp_path) == write_course(built_in, tmp_path) == []
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    for path in files:
        path.write_text("version = 1 # mine")
    config_note, notebook_note = write_course(built_in, tmp_path)
    assert "not confined until" in config_note
    assert "foldwise.ipynb" in notebook_note
    other = tmp_path / "other.toml"
    other.write_text("version = 1\nseed = 5")
    with pytest.raises(UsageError, match="differs from"):
        write_course(built_in, tmp_path, other)
    assert [path.read_text() for path in files] == ["version = 1 # mine"] * 3


def test_a_wrong_call_writes_nothing(tmp_path, move_solutions):
    bad = tmp_path / "bad.toml"
    bad.write_text('version = 1\ntasks = ["roc_acu"]')
    with pytest.raises(UsageError, match="roc_auc"):
        write_course(built_in, tmp_path / "course", bad)
    with pytest.raises(UsageError, match="a file is in the way"):
        write_course(built_in, bad / "course")
    move_solutions(None)
    with pytest.raises(UsageError, match="no solutions"):
        write_course(built_in, tmp_path / "course")
    assert list(tmp_path.iterdir()) == [bad]


def test_a_course_that_was_not_generated_gets_a_note_and_no_gradebook(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write_course(built_in, tmp_path)
    (note,) = fill_gradebook(built_in, tmp_path, [])
    assert "generate_assignment" in note
    assert not (tmp_path / "gradebook.db").exists()
