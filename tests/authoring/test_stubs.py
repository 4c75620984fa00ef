import ast

import nbformat
import pytest

from grader import files
from grader.authoring import stubs
from grader.course.syllabus import course as built_in
from grader.errors import GraderFault, UsageError

SOLUTION = 'def f():\n    """½"""\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n'
STUB = 'def f():\n    """½"""\n    # YOUR CODE HERE\n    raise NotImplementedError\n'


def write(path, text):
    path.write_text(text, encoding="utf-8")


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture
def checkout(tmp_path, monkeypatch, capsys, move_solutions):
    move_solutions(tmp_path / "solutions")
    monkeypatch.setattr(files, "ROOT", tmp_path)
    monkeypatch.setattr(stubs, "STORED_STUBS", tmp_path / "stubs.json")
    (tmp_path / "solutions").mkdir()
    for name in ("ex01_a.py", "ex02_b.py"):
        write(tmp_path / "solutions" / name, SOLUTION)
    assert stubs.main(built_in, []) == 0
    capsys.readouterr()
    return tmp_path


@pytest.mark.parametrize("block", ["n = 12", "n: int = 12", "# Twelve.\nn = (\n    12\n)  # why"])
def test_an_answer_becomes_none(block):
    text = f"# How many?\n### BEGIN SOLUTION\n{block}\n### END SOLUTION\n"
    assert stubs.make_stub(text) == "# How many?\nn = None  # YOUR ANSWER HERE\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1\n### BEGIN SOLUTION\n", "line 2: BEGIN SOLUTION has no END"),
        ("### END SOLUTION\n", "line 1: END SOLUTION has no BEGIN"),
        ("### BEGIN SOLUTION\n### BEGIN SOLUTION\n", "line 2: .* block of line 1"),
        ("### BEGIN SOLUTION\na = 1\nb = 2\n### END SOLUTION", "one `name = value`"),
        ("### BEGIN SOLUTION\na = (\n### END SOLUTION", "one `name = value`"),
        ("def f():\n    return 1\n", "give everything away"),
    ],
)
def test_bad_markers_are_refused(checkout, text, cause):
    write(checkout / "solutions/ex02_b.py", text)
    with pytest.raises(UsageError, match=f"ex02_b.py: .*{cause}"):
        stubs.pristine_stubs(built_in)


def test_the_stored_stubs_are_up_to_date(move_solutions):
    generated = stubs.pristine_stubs(built_in)
    move_solutions(None)
    assert stubs.pristine_stubs(built_in) == generated, "Run `python -m grader.course.stubs`."


def test_exercise_stubs_hold_only_imports_and_empty_functions():
    exercises = [
        text for name, text in stubs.pristine_stubs(built_in).items() if name.startswith("ex")
    ]
    assert exercises
    for text in exercises:
        assert "\nimport numpy as np\n" in text
        for node in ast.parse(text).body[1:]:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                assert [ast.unparse(line) for line in node.body[1:]] == [
                    "raise NotImplementedError"
                ]


def test_nbgrader_clears_the_same_lines():
    clear = pytest.importorskip("nbgrader.preprocessors").ClearSolutions()
    clear.code_stub = {"python": "# YOUR CODE HERE\nraise NotImplementedError"}
    for path in built_in.solutions.glob("ex*.py"):
        cell = nbformat.v4.new_code_cell(read(path), metadata={"nbgrader": {"solution": True}})
        cleared, _ = clear.preprocess(nbformat.v4.new_notebook(cells=[cell]), {})
        assert cleared.cells[0].source == stubs.make_stub(read(path))


def test_check_names_stale_files_and_a_run_updates_them(checkout, capsys):
    assert stubs.main(built_in, ["--check"]) == 0
    write(checkout / "solutions/ex01_a.py", SOLUTION.replace("½", "¼"))
    assert stubs.main(built_in, ["--check"]) == 1
    output = capsys.readouterr().out
    assert "ex01_a.py" in output and "stubs.json" in output and "ex02_b.py" not in output
    assert read(checkout / "exercises/ex01_a.py") == STUB
    assert stubs.main(built_in, []) == 0
    assert read(checkout / "exercises/ex01_a.py") == STUB.replace("½", "¼")
    assert stubs.main(built_in, ["--check"]) == 0


@pytest.mark.parametrize("lost", [None, "stubs.json", "solutions/ex02_b.py"])
def test_edited_work_is_overwritten_only_by_force(checkout, capsys, lost):
    write(checkout / "exercises/ex02_b.py", "my work")
    (checkout / "exercises/ex01_a.py").unlink()
    if lost:
        (checkout / lost).unlink()
    assert stubs.main(built_in, []) == 2
    assert "ex02_b.py" in capsys.readouterr().err
    assert read(checkout / "exercises/ex02_b.py") == "my work"
    assert not (checkout / "exercises/ex01_a.py").exists()
    assert stubs.main(built_in, ["--force"]) == 0
    assert stubs.main(built_in, ["--check"]) == 0


def test_a_removed_solution_takes_only_its_own_stub_with_it(checkout):
    (checkout / "solutions/ex02_b.py").unlink()
    write(checkout / "exercises/notes.py", "mine")
    assert stubs.main(built_in, []) == 0
    left = sorted(path.name for path in (checkout / "exercises").iterdir())
    assert left == ["conftest.py", "ex01_a.py", "notes.py"]


def test_windows_line_endings_are_not_edits(checkout):
    for path in [*checkout.rglob("*.py"), checkout / "stubs.json"]:
        path.write_bytes(read(path).replace("\n", "\r\n").encode())
    assert stubs.main(built_in, ["--check"]) == 0


def test_a_students_copy_reads_stubs_but_cannot_generate_them(checkout, capsys, move_solutions):
    move_solutions(None)
    assert stubs.pristine_stubs(built_in)["ex01_a.py"] == STUB
    assert stubs.main(built_in, ["--force"]) == 2
    assert "solutions/" in capsys.readouterr().err
    write(checkout / "stubs.json", '{"schema": 2, "files": {}}')
    with pytest.raises(GraderFault, match="schema is 2"):
        stubs.pristine_stubs(built_in)
