"""`foldwise import`, and the other commands on the course that it makes."""

import csv
import json
import pickle
import shutil
from pathlib import Path

import pytest
from assignments import (
    FULL,
    SOURCE,
    answer,
    code,
    graded,
    grading,
    handed_in,
    imported,
    marks,
    raw,
    solved,
    text_cell,
    write,
    write_source,
)
from machine import UNCONFINED

from grader.course_choice import choose_course
from grader.errors import UsageError
from grader.gradescope import runner


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDWISE_DATA", "")  # which Gradescope's runner sets
    monkeypatch.chdir(tmp_path)


def test_a_class_is_imported_graded_and_appealed(foldwise):
    write_source(Path("source/ps1"))
    other = [answer("a", "x = 1"), graded("spread", 5, "assert x == 2")]
    write(Path("source/ps 2/b.ipynb"), [*other, graded("auto", 1, "### AUTOTEST x")])
    write(Path("source/ps 2/reading.ipynb"), [text_cell("Read this.")])
    printed = foldwise("import source course", status=1)
    for told in (
        "ps1: 12 points, 3 of them by hand",
        "ps_2_spread in b.ipynb earns 0 of 5: AssertionError",
        "reading.ipynb is not an assignment",
        "auto has AUTOTEST lines",
        "free in rain.ipynb earns 1 with no answer",
    ):
        assert told in printed
    write(Path("in/ada/rain.ipynb"), solved())
    write(Path("in/bob/rain.ipynb"), handed_in())
    write(Path("in/cy/b.ipynb"), other)
    foldwise(f"grade in --out out --course course --assignment ps1 --jobs 1{UNCONFINED}", status=0)
    with open("out/grades.csv", encoding="utf-8-sig") as table:
        scores = {row["student"]: row["score"] for row in csv.DictReader(table)}
    assert scores == {"ada": "9", "bob": "0", "cy": ""}
    assert "as recorded" in foldwise(f"appeal out/results/ada.json in --course course{UNCONFINED}")
    for command in ("release", "init", "nbgrader"):
        choice = " --assignment ps1" * (command != "init")
        assert "imported course" in foldwise(f"{command} new --course course{choice}", status=2)
        assert not Path("new").exists()


def release_of(cells):
    for cell in cells:
        cell["metadata"].get("nbgrader", {})["checksum"] = "0"
    return cells


NO_ASSIGNMENTS = {
    "is not an assignment": [code("print(1)")],
    "is a student's copy": release_of(handed_in()),
    "a copy that `otter assign` made": [code('import otter\ngrader = otter.Notebook("a")')],
    "Otter dropped": [text_cell("Do it.\n```\nBEGIN QUESTION\nname: q1\n```")],
    "cell 1: BEGIN SOLUTION has no END": [answer("a", "### BEGIN SOLUTION"), graded("t", 1, "1")],
    "cell 2: Another cell has the id": [graded("t", 1, "1"), graded("t", 1, "1")],
    "'lots' is not a number of points": [graded("t", "lots", "1")],
    "has no `# END QUESTION`": [raw("# BEGIN QUESTION\nname: q1")],
    "has no `name`": [raw("# BEGIN QUESTION"), raw("# END QUESTION")],
    "not valid YAML": [raw("# BEGIN QUESTION\nname: [q1")],
    "has no test": [raw("# BEGIN QUESTION\nname: q1"), raw("# END QUESTION")],
}


@pytest.mark.parametrize("error", NO_ASSIGNMENTS)
def test_what_is_no_assignment_is_refused_and_nothing_is_written(foldwise, error):
    write(Path("a.ipynb"), NO_ASSIGNMENTS[error])
    assert error in foldwise("import a.ipynb course", status=2)
    assert not Path("course").exists()


def test_a_lone_notebook_takes_only_the_files_that_it_names():
    Path("taxes.txt").touch()
    course = imported(write_source(Path()) / "rain.ipynb", Path("course"))
    assert set(course.notebooks[0].handouts) == {"data/rain.csv", "units.py"}


def test_nbgraders_own_settings_are_followed():
    Path("nbgrader_config.py").write_text(
        "c.ClearHiddenTests.begin_test_delimeter = 'SECRET'\n"
        "c.ClearHiddenTests.end_test_delimeter = 'PUBLIC'\n"
        "c.ClearSolutions.code_stub = dict(python='pass')\nc.Execute.timeout = 90\n"
        "c.Autograde.exclude_overwriting = {'ps1': ['mine.py']}"
    )
    cells = [answer("a", "x = 1"), graded("t", 1, "x\n# SECRET\nassert x\n# PUBLIC")]
    write(Path("source/ps1/a.ipynb"), cells)
    Path("source/ps1/mine.py").touch()
    (notebook,) = imported(Path("source/ps1"), Path("course")).notebooks
    assert [cell.handed_out for cell in notebook.cells] == ["pass", "x"]
    assert (list(notebook.editable), notebook.handouts) == (["mine.py"], {})
    assert "data_call_seconds = 120" in Path("course/foldwise.toml").read_text()


def test_an_edit_of_either_copy_of_the_notebook_counts():
    def set_points(path, points):
        write(
            Path(path), json.loads(json.dumps(SOURCE).replace('"points": 4', f'"points": {points}'))
        )

    first = imported(write_source(Path("ps1")), Path("course"))
    set_points("ps1/rain.ipynb", 6)
    second = choose_course(Path("course"))
    assert second.core["spread"] == 6 and second.version != first.version
    set_points("course/solutions/ps1/rain.ipynb", 7)
    assert choose_course(Path("course")).core["spread"] == 7
    set_points("ps1/rain.ipynb", 8)
    with pytest.raises(UsageError, match="have both changed"):
        choose_course(Path("course"))
    shutil.rmtree("ps1")
    assert choose_course(Path("course")).core["spread"] == 7


def test_the_course_travels_whole_to_a_machine_without_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDWISE_CACHE", str(tmp_path / "cache"))
    course = imported(write_source(tmp_path / "ps1"), tmp_path / "course")
    sent, version = pickle.dumps(course), course.version
    for folder in ("ps1", "course"):
        shutil.rmtree(folder)
    with grading(arrived := pickle.loads(sent), tmp_path) as grade:
        assert (arrived.version, marks(grade(solved()))) == (version, FULL)


def test_gradescope_gives_the_same_marks_and_shows_only_public_tests_at_first(foldwise):
    imported(write_source(Path("ps1")), Path("course"))
    foldwise("gradescope auto.zip --course course --allow-unconfined")
    shutil.unpack_archive("auto.zip", "root/source")
    for folder in ("ps1", "course"):
        shutil.rmtree(folder)
    write(Path("root/submission/rain.ipynb"), solved(a_spread="def spread(values):\n    return 3"))
    assert runner.run(Path("root").resolve()) == 0
    report = json.loads(Path("root/results/results.json").read_text())
    tests = {test["name"]: test for test in report["tests"]}
    assert {name: tests[name]["score"] for name in FULL} == FULL | {"spread": 0}
    assert tests["spread"]["visibility"] == "after_due_date"
    assert tests["spread (public checks)"]["status"] == "passed"
