"""The example course gets the same marks by every way in."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from machine import needs_confinement

from grader.engine.course_loading import load_course
from grader.files import PACKAGE, read_tree, write_tree

pytestmark = [
    pytest.mark.slow,
    needs_confinement,
]
EXAMPLE = PACKAGE.parent / "examples/bike_trips"
ANSWER = "One long trip pulls the mean up, so m = 13 says more."
MARKS = {"trips": 1, "mean_minutes": 1.5, "speed": 2, "longest": 2, "Dock": 2.25, "plot_counts": 2}


def flawed(solution):
    """The solution with a slip in a variable, and another in a method."""
    text = solution.replace(".mean()", ".mean() + 1").replace("capacity - self", "capacity + self")
    return re.sub(r" *### \w+ SOLUTION\n?", "", text)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "course"))
    code = flawed(Path("solutions/ex01_trips.py").read_text())
    write_tree(Path("in/ada"), {"ex01_trips.py": code.encode(), "why_median.md": ANSWER.encode()})


def run(*command, **options):
    done = subprocess.run(
        [sys.executable, "-m", *command], capture_output=True, text=True, **options
    )
    return done.stdout + done.stderr


def row(path):
    with open(path, encoding="utf-8-sig") as table:
        (only,) = csv.DictReader(table)
    return only


def assert_marks(marks):
    assert {name: float(marks[name]) for name in MARKS} == MARKS and not marks["why_median"]


def test_verify(foldwise):
    assert {line.split()[0] for line in foldwise("verify").splitlines()} == {"ok"}


def test_check_and_pytest(foldwise):
    foldwise("stubs")
    shutil.copytree("in/ada", "exercises", dirs_exist_ok=True)
    assert_marks({t["task"]: t["score"] for t in json.loads(foldwise("check --json", 1))["tasks"]})
    assert "Score 10.75 / 12, 4 of 6 passed. Written answers" in run("pytest", "exercises")


def test_grade_waits_for_the_written_answer(foldwise):
    assert "until you mark their written answers" in foldwise("grade in --out out --jobs 1")
    assert_marks(row("out/grades.csv"))
    assert row("out/grades.csv")["score"] == ""
    Path("adjustments.csv").write_text("student,action,task,value\nada,mark,why_median,2\n")
    foldwise("grade in --out out --jobs 1 --adjustments adjustments.csv")
    assert row("out/grades.csv")["score"] == "12.75"
    assert ANSWER in Path("out/feedback/ada.html").read_text("utf-8")


def test_a_cluster_that_shares_no_folder(foldwise, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # The data is moved once the course is loaded, so the workers have only what they are sent.
    loaded, elsewhere = load_course(Path.cwd()), tmp_path / "elsewhere"
    monkeypatch.setattr("grader.engine.course_loading.load_course", lambda folder: loaded)
    shutil.move("data", elsewhere)
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        foldwise(f"grade in --out out --scheduler {cluster.scheduler_address}")
    assert_marks(row("out/grades.csv"))


def test_gradescope(foldwise, tmp_path):
    assert "points to 12" in foldwise("gradescope auto.zip")
    root = tmp_path / "autograder"
    zipfile.ZipFile("auto.zip").extractall(root / "source")
    shutil.copytree("in/ada", root / "submission")
    printed = run("grader.gradescope.runner", str(root), cwd=root / "source/foldwise")
    report = json.loads((root / "results/results.json").read_text())
    marks = {
        test["name"].removesuffix(" (marked by hand)"): test.get("score")
        for test in report["tests"]
    }
    assert report["score"] == 10.75, printed
    assert_marks(marks)
    assert "not your final mark" in json.dumps(report)


def test_nbgrader(foldwise, monkeypatch):
    api = pytest.importorskip("nbgrader.api")
    foldwise("nbgrader term")
    monkeypatch.chdir("term")
    printed = run("nbgrader", "generate_assignment", "foldwise")
    source, given = (
        nbformat.read(f"{step}/foldwise/foldwise.ipynb", 4) for step in ("source", "release")
    )
    assert not re.search("groupby|dropna|value_counts", nbformat.writes(given)), printed
    for student in ("ada", "bo"):
        Path(f"submitted/{student}/foldwise").mkdir(parents=True)
    nbformat.write(given, "submitted/bo/foldwise/foldwise.ipynb")
    for cell, solved in zip(given.cells, source.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = flawed(solved.source) if cell.cell_type == "code" else ANSWER
    nbformat.write(given, "submitted/ada/foldwise/foldwise.ipynb")
    printed = run("nbgrader", "autograde", "foldwise")

    def marks(student):
        with api.Gradebook("sqlite:///gradebook.db") as gradebook:
            grades = gradebook.find_submission_notebook("foldwise", "foldwise", student).grades
            return {grade.name.removeprefix("test-"): grade.auto_score for grade in grades}

    assert_marks(marks("ada"))
    assert marks("bo") == dict.fromkeys(MARKS, 0) | {"why_median": None}, printed
    with api.Gradebook("sqlite:///gradebook.db") as gradebook:
        gradebook.find_grade("why_median", "foldwise", "foldwise", "ada").manual_score = 2
        gradebook.db.commit()
    foldwise("grade . --out grades --jobs 1")
    with open("grades/grades.csv", encoding="utf-8-sig") as table:
        assert {r["student"]: r["score"] for r in csv.DictReader(table)} == {
            "ada": "12.75",
            "bo": "",
        }


@pytest.mark.parametrize(("option", "score"), [("", 11.25), (" --open", 10.75)])
def test_a_release_checks_work_without_the_course(foldwise, tmp_path, option, score):
    handout = tmp_path / "handout"
    foldwise(f"release {handout}{option}")
    released = b"".join(read_tree(handout, ["exercises", "grader/bundle"]).values())
    assert (b"value_counts" in released) == bool(option) and b"-3, -1" not in released
    shutil.copytree("in/ada", handout / "exercises", dirs_exist_ok=True)
    shutil.rmtree("solutions")
    assert run("exercises.ex01_trips", cwd=handout) == ""  # it finds the data
    # Sealed, the wrong variable has the right form.
    assert f"Score {score} / 12" in run("grader", "check", cwd=handout)
