"""Random harmless habits give the clean marks, by every route. The benchmark runs thousands."""

import json
import shutil
import sys
import zipfile

import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from traitlets.config import PyFileConfigLoader

from benchmarks import habits
from grader.course.syllabus import course as built_in
from grader.gradescope import runner as gradescope
from grader.process.launcher import why_unconfined
from grader.session import Session, read_folder

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="classes are graded confined"),
]
TASKS = [*habits.TASKS, habits.QUESTION]
SEEDS = range(8)
NO_CODE = {"essay.pdf": "%PDF-"}


@pytest.fixture(scope="module")
def class_(tmp_path_factory):
    """Each student's files, and the marks of their clean work."""
    if reason := why_unconfined():
        pytest.skip(reason)
    students = {"wrong-upload": (NO_CODE, dict.fromkeys(TASKS))}
    with Session(habits.settings()) as session:
        for seed in SEEDS:
            draw = habits.draw(seed)
            clean = habits.write(draw.clean, tmp_path_factory.mktemp("clean"))
            result = session.grade(read_folder(built_in, clean))
            students[f"draw{seed}"] = draw.files, habits.marks(result)
    assert len({tuple(marks.values()) for _, marks in students.values()}) > 2
    return students


@pytest.fixture(autouse=True)
def configured(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "foldwise.toml").write_text(f"version = 2\nseed = 0\ntasks = {json.dumps(TASKS)}")


def scores(stored):
    return {task["task"]: task["score"] for task in stored["tasks"]}


def test_check(class_, foldwise, tmp_path):
    files, marks = class_["draw0"]
    habits.write(files, tmp_path / "work")
    only = " ".join(f"--only {name}" for name in TASKS)
    assert scores(json.loads(foldwise(f"check work --json {only}", 1))) == marks


def test_grade(class_, foldwise, tmp_path):
    for name, (files, _) in class_.items():
        habits.write(files, tmp_path / "class" / name)
    printed = foldwise("grade class --out out --jobs 1")
    for name, (_, marks) in class_.items():
        assert scores(json.loads((tmp_path / f"out/results/{name}.json").read_text())) == marks
    for text in (printed, (tmp_path / "out/class.html").read_text()):
        assert "was handed in, and no other file" in text


def test_nbgrader(class_, foldwise, tmp_path, monkeypatch):
    foldwise("nbgrader course --config foldwise.toml")
    root = tmp_path / "course"
    monkeypatch.chdir(root)
    config = PyFileConfigLoader(str(root / "nbgrader_config.py")).load_config()
    api = NbGraderAPI(CourseDirectory(config=config), config=config)
    assert api.generate_assignment("foldwise")["success"]
    for name, (files, _) in class_.items():
        # nbgrader passes over a folder that has no notebook.
        empty = {"empty.ipynb": '{"cells": []}'}
        habits.write(files | empty, root / "submitted" / name / "foldwise")
    assert api.autograde("foldwise", "*")["success"]
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        for name, (_, marks) in class_.items():
            grades = gradebook.find_submission_notebook("foldwise", "foldwise", name).grades
            found = {grade.name.removeprefix("test-"): grade.auto_score for grade in grades}
            assert {task: found[task] for task in TASKS} == marks, name


def test_gradescope(class_, foldwise, tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDWISE_DATA", "")
    foldwise("gradescope auto.zip")
    with zipfile.ZipFile("auto.zip") as archive:
        archive.extract("choices.json", "root/source")
    (tmp_path / "root/source/foldwise").mkdir()
    for name in ("wrong-upload", "draw1"):
        files, marks = class_[name]
        shutil.rmtree("root/submission", ignore_errors=True)
        habits.write(files, tmp_path / "root/submission")
        gradescope.run(tmp_path / "root")
        report = json.loads((tmp_path / "root/results/results.json").read_text())
        found = {test["name"]: test.get("score") for test in report["tests"]}
        assert {task: found.get(task) for task in TASKS} == marks
        assert ("COULD NOT BE GRADED" in report["output"]) == (files is NO_CODE)
