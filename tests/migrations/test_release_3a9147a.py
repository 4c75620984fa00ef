"""What commit 3a9147a wrote still opens and works. Only public commands are used here."""

import json
import shutil
from pathlib import Path

import pytest
from stored_files import assert_nbgrader_exports_as_before, assert_rows_kept, run_module, table

STUDENTS = ["corrupt", "files", "follows-a-bug", "notebook", "side-files"]


@pytest.fixture(autouse=True)
def released_files(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("3a9147a.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def test_a_students_folder_gets_the_same_verdicts_and_fields(foldwise):
    before = json.loads(Path("student-check.json").read_bytes())
    after = json.loads(foldwise("check student/exercises --edition bundled --json", status=1))
    assert before.keys() <= after.keys()
    assert (after["max_score"], after["marking"]) == (before["max_score"], "rubric")
    names = [task["task"] for task in before["tasks"]]
    kept = [task for task in after["tasks"] if task["task"] in names]
    for old, new in zip(before["tasks"], kept, strict=True):
        assert old.keys() <= new.keys()
        for field in ("task", "status", "max_score", "mistake", "try_it"):
            assert new[field] == old[field], old["task"]
        # With no configuration the rubric marks, and half the width keeps half the points.
        assert new["score"] == (1 if old["mistake"] == "half-width" else old["score"])


def test_a_students_hints_go_on_from_where_they_were(foldwise):
    shown = foldwise("hint margin_width --folder student/exercises")
    assert "Hint 2 of 3" in shown and "Hint 3 of 3" not in shown


def test_a_students_conftest_still_drives_pytest():
    printed = run_module("pytest exercises/ex05_metrics.py", "student")
    assert "2 passed" in printed


def test_a_regrade_into_the_old_folder_moves_no_mark(foldwise):
    before = table("grades/grades.csv")
    assert [row["student"] for row in before] == STUDENTS
    foldwise("grade class --out grades --jobs 1")
    assert_rows_kept(before, table("grades/grades.csv"))
    assert table("grades/changes.csv") == []


@pytest.mark.slow
@pytest.mark.parametrize("student", STUDENTS)
def test_an_old_result_can_be_appealed(foldwise, student):
    assert "Every mark is as recorded" in foldwise(f"appeal grades/results/{student}.json class")


@pytest.mark.slow
def test_an_nbgrader_folder_is_autograded_and_exported_as_before(tmp_path):
    assert_nbgrader_exports_as_before("foldwise", tmp_path / "jupyter")
