import ast
from pathlib import Path

import nbformat
import pytest

from grader.authoring.stubs import pristine_stubs
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.source.solution_markers import make_stub, read_stub, starter_below_block

SOLUTION, STUB = Path("solutions/ex01_summaries.py"), Path("exercises/ex01_summaries.py")


def read(path):
    return path.read_text(encoding="utf-8")


def edit(path, old, new):
    assert old in read(path)
    path.write_text(read(path).replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_solution_gives_the_same_stub_however_it_was_saved(tmp_path, encoding):
    text = "# coding: {}\n# Café\n### BEGIN SOLUTION\nx = 1\n### END SOLUTION\n"
    (tmp_path / "a.py").write_text(text.format(encoding), encoding, newline="\r\n")
    assert read_stub(tmp_path / "a.py", True) == make_stub(text.format("utf-8"))


@pytest.fixture
def in_a_course(tmp_path, monkeypatch, foldwise):
    monkeypatch.chdir(tmp_path)
    foldwise("new .")
    foldwise("stubs")


@pytest.mark.parametrize("block", ["n = 12", "n: int = 12", "# Twelve.\nn = (\n    12\n)  # why"])
def test_an_answer_becomes_none(block):
    text = f"# How many?\n### BEGIN SOLUTION\n{block}\n### END SOLUTION\n"
    assert make_stub(text) == "# How many?\nn = None  # YOUR ANSWER HERE\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1\n### BEGIN SOLUTION\n", ":2: BEGIN SOLUTION has no END"),
        ("### END SOLUTION\n", ":1: END SOLUTION has no BEGIN"),
        ("### BEGIN SOLUTION\n### BEGIN SOLUTION\n", ":2: .* block of line 1"),
        ("### BEGIN SOLUTION\na = 1\nb = 2\n### END SOLUTION", "one `name = value`"),
        ("### BEGIN SOLUTION\na = (\n### END SOLUTION", "one `name = value`"),
        ("def f():\n    return 1\n", "give everything away"),
    ],
)
def test_bad_markers_are_refused(tmp_path, text, cause):
    (tmp_path / "ex02_b.py").write_text(text)
    with pytest.raises(UsageError, match=f"ex02_b.py.*{cause}"):
        read_stub(tmp_path / "ex02_b.py", has_tasks=True)


def test_exercise_stubs_hold_only_imports_and_empty_functions():
    exercises = [text for name, text in pristine_stubs(built_in).items() if name.startswith("ex")]
    assert exercises
    for text in exercises:
        assert "\nimport numpy as np\n" in text
        for node in ast.parse(text).body[1:]:
            if not (
                isinstance(node, ast.Import | ast.ImportFrom) or node.name in built_in.starters
            ):
                assert [ast.unparse(line) for line in node.body[1:]] == [
                    "raise NotImplementedError"
                ]


def test_nbgrader_clears_the_same_lines():
    clear = pytest.importorskip("nbgrader.preprocessors").ClearSolutions()
    clear.code_stub = {"python": "# YOUR CODE HERE\nraise NotImplementedError"}
    for path in built_in.solutions.glob("ex*.py"):
        text = starter_below_block(read(path))
        cell = nbformat.v4.new_code_cell(text, metadata={"nbgrader": {"solution": True}})
        cleared, _ = clear.preprocess(nbformat.v4.new_notebook(cells=[cell]), {})
        assert cleared.cells[0].source == make_stub(text)


def test_check_names_stale_files_and_a_run_updates_them(in_a_course, foldwise):
    foldwise("stubs --check")
    edit(SOLUTION, "Give the middle", "Give the ½-way")
    printed = foldwise("stubs --check", 1)
    assert STUB.name in printed and "conftest" not in printed and "½" not in read(STUB)
    foldwise("stubs")
    assert "½" in read(STUB) and "ordered" not in read(STUB)
    foldwise("stubs --check")


@pytest.mark.parametrize("work", ["return 1", "raise NotImplementedError\n    # sort", "return ("])
def test_work_is_overwritten_only_by_force(in_a_course, foldwise, work):
    edit(STUB, "raise NotImplementedError", work)
    assert STUB.name in foldwise("stubs", 2)
    assert work in read(STUB)
    foldwise("stubs --force")
    foldwise("stubs --check")


def test_a_removed_solution_takes_only_its_own_stub_with_it(in_a_course, foldwise):
    STUB.with_name("ex02_gone.py").write_text(read(STUB), encoding="utf-8")
    for name in ("notes.py", "ex03_begun.py"):
        STUB.with_name(name).write_text("mine = 1")
    foldwise("stubs")
    left = sorted(path.name for path in STUB.parent.iterdir())
    assert left == ["conftest.py", STUB.name, "ex03_begun.py", "notes.py"]


def test_windows_line_endings_are_not_edits(in_a_course, foldwise):
    for path in Path().rglob("*.py"):
        path.write_bytes(read(path).replace("\n", "\r\n").encode())
    foldwise("stubs --check")


def test_a_students_copy_cannot_generate_stubs(in_a_course, foldwise, monkeypatch):
    foldwise("release handout")
    monkeypatch.chdir("handout")
    assert "solutions/" in foldwise("stubs --force", 2)
