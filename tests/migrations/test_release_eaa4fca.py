"""What commit eaa4fca wrote still opens, and gives the same marks.

The one exception is a wrong sign in `hinge_losses`, which that rubric marked by its name at 50%.
One edit repairs it, so it keeps 75%.
"""

import json
import shutil
from pathlib import Path

import pytest
from stored_files import assert_nbgrader_exports_as_before, assert_rows_kept, table


@pytest.fixture(autouse=True)
def released_files(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("eaa4fca.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def assert_no_mark_moves(foldwise, command, out):
    def seeds():
        return {json.loads(path.read_bytes())["seed"] for path in Path(out).glob("results/*")}

    before, graded_on = table(f"{out}/grades.csv"), seeds()
    foldwise(f"{command} --out {out} --jobs 1")
    assert seeds() == graded_on  # which is 0 in all but week 1
    assert_rows_kept(before, table(f"{out}/grades.csv"))
    assert table(f"{out}/changes.csv") == []


def test_a_students_folder_keeps_its_marks_and_hints_and_can_be_updated(foldwise):
    before = json.loads(Path("student-check.json").read_bytes())
    assert "Hint 2 of 3" in foldwise("hint margin_width --folder student/exercises")
    foldwise("update student")
    after = json.loads(foldwise("check student/exercises --edition bundled --json", status=1))
    assert before.keys() <= after.keys()
    for old, new in zip(before["tasks"], after["tasks"], strict=True):
        if old["task"] == "hinge_losses":
            assert (old["score"], len(new["repair"])) == (1, 1)
            old["score"] = 1.5
        for field in ("task", "status", "score", "max_score", "mistake"):
            assert new[field] == old[field], old["task"]


def test_a_course_from_foldwise_new_gives_the_same_marks(foldwise):
    assert_no_mark_moves(foldwise, "grade mine-class --course mine", "mine-grades")


@pytest.mark.parametrize("course", ["mine", pytest.param("regression", marks=pytest.mark.slow)])
def test_a_course_by_that_manual_is_still_proven(foldwise, course):
    foldwise(f"verify --course {course}")
    foldwise(f"release handout --course {course}")
    assert Path("handout/exercises/conftest.py").is_file()


def test_a_term_keeps_its_marks_credit_and_adjustments(foldwise, monkeypatch):
    monkeypatch.chdir("term")
    assert "Every mark is as recorded" in foldwise("appeal grades/week1/results/wrong.json week1")
    assert_no_mark_moves(foldwise, "grade week1 --assignment week1", "grades/week1")


@pytest.mark.slow
def test_a_mark_that_todays_rubric_raises_is_explained_and_listed(foldwise, monkeypatch):
    monkeypatch.chdir("term")
    before = table("grades/week2/grades.csv")
    appeal = foldwise("appeal grades/week2/results/wrong.json week2", status=1)
    assert "hinge_losses: the same checks pass, but today's rubric gives another mark" in appeal
    raised = [row for row in before if row["hinge_losses"] == "2"]
    for row in raised:
        for column in ("hinge_losses", "score", "automatic_score"):
            row[column] = f"{float(row[column]) + 1:g}"
    foldwise("grade week2 --assignment week2 --out grades/week2 --jobs 1")
    assert_rows_kept(before, table("grades/week2/grades.csv"))
    moved = {row["student"] for row in table("grades/week2/changes.csv")}
    assert moved == {row["student"] for row in raised} == {"extended", "paired", "wrong"}


@pytest.mark.slow
def test_an_nbgrader_folder_keeps_its_marks_under_both_commands(foldwise, monkeypatch, tmp_path):
    assert_nbgrader_exports_as_before("week2", tmp_path / "jupyter")
    monkeypatch.chdir("nbgrader-course")
    assert_no_mark_moves(foldwise, "grade . --assignment week2", "grades/week2")
