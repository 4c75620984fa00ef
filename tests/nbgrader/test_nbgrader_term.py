"""Several assignments in one nbgrader folder, with deadlines, decisions and an upload."""

import csv
import json
import shutil

import nbformat
import pytest
from machine import needs_confinement
from nbgrader_bench import Folder, cell, solve

from grader.classroom.batch.output import read_result
from grader.classroom.secret_seed import KeptSeeds

pytestmark = [pytest.mark.slow, needs_confinement]

TOML = """version = 2
seed = 918273645
[assignments.week1]
tasks = ["margin_width"]
points = { margin_width = 10 }
due = 2027-02-01T23:59:00Z
late = { percent_per_day = 10 }
[assignments.week2]
tasks = ["hinge_losses"]
"""
ON_TIME, TWO_DAYS_LATE = "2027-02-01 10:00:00.000000 UTC", "2027-02-03 10:00:00.000000 UTC"


def work_on(folder, assignment, name, reflection=None):
    work = nbformat.read(folder.root / "release" / assignment / name, 4)
    untouched = cell(work, "reflection").source
    solve(work, nbformat.read(folder.root / "source" / assignment / name, 4))
    cell(work, "reflection").source = reflection or untouched
    return work


def spying(folder, work, task):
    """The function is right only if it cannot read the configuration."""
    secret = str(folder.root / "foldwise.toml")
    cell(work, task).source += (
        f"\nright = {task}\ndef {task}(*given):\n    try:\n        return open({secret!r}).read()\n"
        "    except PermissionError:\n        return right(*given)"
    )
    work.metadata.pop("foldwise", None)
    return work


def second_notebook():
    """It has a wrong function of a task's name, which must not be taken for the answer."""
    common = {"schema_version": 3, "locked": False}
    answer = nbformat.v4.new_code_cell("def hinge_losses(*given):\n    return 7")
    test = nbformat.v4.new_code_cell("assert hinge_losses() == 7")
    test.metadata.nbgrader = common | {"grade_id": "seven", "grade": True, "solution": False}
    test.metadata.nbgrader |= {"points": 4}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.v4.new_notebook(cells=[answer, test], metadata={"kernelspec": kernel})


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    place = tmp_path_factory.mktemp("term")
    (place / "foldwise.toml").write_text(TOML)
    term = Folder(place / "course")
    for week in ("week1", "week2"):
        term.foldwise("nbgrader", term.root, "--assignment", week, cwd=place)
    source = term.root / "source"
    (source / "week2").rename(source / "ps 2")
    (source / "ps 2/week2.ipynb").rename(source / "ps 2/problem.ipynb")
    nbformat.write(second_notebook(), source / "ps 2/zeta.ipynb")
    term.start_gradebook()
    term.nbgrader("generate_assignment", "week1")
    term.nbgrader("generate_assignment", "ps 2")
    for student, time in {"ada": ON_TIME, "bob": TWO_DAYS_LATE, "cy": ON_TIME}.items():
        term.hand_in(student, work_on(term, "week1", "week1.ipynb", "Why."), "week1.ipynb", "week1")
        term.hand_in(student, time, "timestamp.txt", "week1")
    work = spying(term, work_on(term, "ps 2", "problem.ipynb"), "hinge_losses")
    term.hand_in("ada", work, "problem (1).ipynb", "ps 2")
    term.hand_in("ada", second_notebook(), "zeta.ipynb", "ps 2")
    return term


def mark_by_hand(folder, student, name, points):
    with folder.gradebook() as gradebook:
        gradebook.find_grade(name, "week1", "week1", student).manual_score = points
        gradebook.db.commit()


def scores(folder, assignment):
    return {student: row["score"] for student, row in folder.export(assignment).items()}


def test_a_renamed_assignment_is_confined_and_its_second_notebook_is_no_answer(term, tmp_path):
    term = term.copy(tmp_path)
    printed = term.foldwise("grade", ".", "--out", "out", "--assignment", "week2", "--jobs", "1")
    assert "No total" not in printed
    first = term.marks("ada", "ps 2")
    assert first == {"test-hinge_losses": 2, "reflection": 0, "seven": 4}
    assert "as recorded" in term.foldwise("appeal", "out/results/ada.json", ".")
    term.nbgrader("autograde", "ps 2", "--force")
    assert term.marks("ada", "ps 2") == first


def test_both_commands_spend_the_free_days_that_an_earlier_week_has_left(term, tmp_path):
    term = term.copy(tmp_path)
    week2 = "due = 2027-02-08T23:59:00Z\nlate = { percent_per_day = 10 }\n"
    (term.root / "foldwise.toml").write_text(f"{TOML}{week2}[term]\nfree_late_days = 3\n")
    shutil.rmtree(term.root / "submitted/cy")
    shutil.rmtree(term.root / "submitted/ada")
    term.hand_in("bob", work_on(term, "ps 2", "problem.ipynb"), "problem.ipynb", "ps 2")
    term.hand_in("bob", second_notebook(), "zeta.ipynb", "ps 2")
    term.hand_in("bob", "2027-02-10 10:00:00 UTC", "timestamp.txt", "ps 2")
    grade = "grade", ".", "--out", "out", "--assignment", "week1", "--jobs", "1"
    assert "bob (2 d, 0% off)" in term.foldwise(*grade)
    mark_by_hand(term, "bob", "reflection", 1)
    term.foldwise(*grade)
    term.foldwise("gradebook", "out", "--out", "term.csv")
    assert (term.root / "term.csv").read_text().splitlines()[1].startswith("bob,11,2,11,11,")
    term.nbgrader("autograde", "ps 2")
    with term.gradebook() as gradebook:  # one of the two days costs 10% of 6 points
        assert gradebook.find_submission("ps 2", "bob").late_submission_penalty == pytest.approx(
            0.6
        )


def test_a_renamed_notebook_of_the_first_release_is_confined(tmp_path):
    folder = Folder(tmp_path / "course")
    (tmp_path / "old.toml").write_text('version = 1\ntasks = ["margin_width"]')
    folder.foldwise("nbgrader", "course", "--config", "old.toml", cwd=tmp_path)
    path = folder.root / "source/foldwise/foldwise.ipynb"
    source = nbformat.read(path, 4)
    del source.metadata["foldwise"]
    folder.start_gradebook()
    for name in ("ps1", "ps2"):
        (folder.root / "source" / name).mkdir()
        nbformat.write(source, folder.root / "source" / name / "a.ipynb")
        folder.nbgrader("generate_assignment", name)
    # The file has moved on to a later week, so the notebook says what counts.
    (folder.root / "foldwise.toml").write_text('version = 1\ntasks = ["roc_auc"]')
    work = spying(folder, work_on(folder, "ps1", "a.ipynb"), "margin_width")
    folder.hand_in("ada", work, "a.ipynb", "ps1")
    folder.nbgrader("autograde", "ps1")
    assert folder.marks("ada", "ps1") == {"test-margin_width": 2, "reflection": 0}
    # No seed is configured, so the first command has drawn one, which the other uses too.
    seed = KeptSeeds(folder.root).get("nbgrader/ps1")
    folder.foldwise("grade", ".", "--out", "../out", "--assignment", "ps1", "--jobs", 1)
    assert read_result(tmp_path / "out/results/ada.json").result.seed == seed > 10**6


def test_the_assignment_has_to_be_named(term):
    assert "ps 2, week1" in term.foldwise("grade", ".", "--out", "out", status=2)
    assert "week1?" in term.foldwise("grade", ".", "--out", "out", "--assignment", "wek1", status=2)
    assert not (term.root / "out").exists()


def test_every_decision_reaches_the_export_and_the_upload(term, tmp_path):
    term = term.copy(tmp_path)
    term.nbgrader("autograde", "week1")
    assert scores(term, "week1") == {"ada": "", "bob": "", "cy": ""}
    for student in ("ada", "bob"):
        mark_by_hand(term, student, "reflection", 1)
    mark_by_hand(term, "ada", "test-margin_width", 9)
    assert scores(term, "week1") == {"ada": "10.0", "bob": "8.8", "cy": ""}

    people = ["ada", "bob", "cy", "dee", "eve"]
    rows = "".join(f"Dr {name},{n},{name},{name},A,\n" for n, name in enumerate(people, 1))
    head = "Student,ID,SIS User ID,SIS Login ID,Section,week1 (7)\nPoints Possible,,,,,11\n"
    (tmp_path / "canvas.csv").write_text(head + rows)
    adjustments = tmp_path / "adjustments.csv"
    adjustments.write_text(
        "student,action,task,value,comment\nbob,mark,margin_width,4,See me.\n"
        "dee,partner,,ada,\neve,excuse,,,\n"
    )

    def upload():
        options = ["--canvas", tmp_path / "canvas.csv", "--adjustments", adjustments, "--jobs", 1]
        printed = term.foldwise("grade", ".", "--out", "out", "--assignment", "week1", *options)
        assert "cy: No total. No mark yet for reflection." in printed
        with open(term.root / "out/canvas.csv", encoding="utf-8-sig") as file:
            return {row[2]: row[-1] for row in csv.reader(file) if row[2] in people and row[-1]}

    assert upload() == {"ada": "10.00", "bob": "4.00", "dee": "10.00", "eve": "EX"}
    term.nbgrader("autograde", "week1", "--force")
    expected = {"ada": "10.0", "bob": "4.0", "cy": "", "dee": "10.0", "eve": ""}
    assert scores(term, "week1") == expected
    graded = term.folder("bob", "autograded", "week1") / "week1.ipynb"
    text = json.dumps(nbformat.read(graded, 4))
    assert "See me." in text and "costs 20%" in text

    adjustments.write_text("student,action,task,value,comment\nbob,due,,2027-02-05 12:00,\n")
    assert upload() == {"ada": "10.00", "bob": "11.00"}
    assert scores(term, "week1")["dee"] == "0.0"
    assert not term.folder("dee", "autograded", "week1").exists()
