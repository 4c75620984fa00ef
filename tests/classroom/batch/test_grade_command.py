"""An instructor's evening: a Canvas download, the reports, a regrade and an appeal."""

import csv
import io
import json
import os
import re
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
from batch_bench import (
    CONFIG,
    HALF_WIDTH,
    RIGHT,
    WRONG_HINGE,
    foldwise,
    grades,
    write_class,
)
from machine import needs_confinement

from benchmarks.drafts import zipped
from grader.classroom import config
from grader.classroom.batch.class_run import Batch, Plan
from grader.classroom.batch.lms_uploads import Exports
from grader.classroom.batch.output import Output, read_result
from grader.classroom.roster import find_students
from grader.course.syllabus import course as built_in
from grader.errors import UsageError

pytestmark = needs_confinement

DOWNLOAD = {
    "a_1001_501_ex09_margins.py": RIGHT,
    "b_LATE_1002_502_ex09_margins.py": HALF_WIDTH,
    "c_1003_503_ex09_margins.py": f"# mine\n{HALF_WIDTH}",
    "d_1004_504_ex09_margins.py": WRONG_HINGE,
    "e_1005_505_essay.pdf": "%PDF",
    "f_1006_506_ex09_margins.py": RIGHT,
    "g_1099_507_ex09_margins.py": "def unrelated(): pass",
    "readme.txt": "nobody's",
}
EXPORT = (
    "Student,ID,Section,Foldwise (8)\n    Points Possible,,,20.00\n"
    "A,1001,S,\nB,1002,S,\nC,1003,S,\nD,1004,S,\nE,1005,S,\nF,1006,S,EX\nH,1008,S,\n"
)
RIGHT_IF_DENIED = """\
def margin_width(w):
    for path in {}:
        try:
            return open(path)
        except PermissionError:
            pass
    return 2 / np.linalg.norm(w)
"""
COMMAND = "grade", "class.zip", "--out", "out", "--jobs", 1


def download(folder, files):
    (folder / "class.zip").write_bytes(zipped({n: text.encode() for n, text in files.items()}))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("canvas")
    secrets = [str(folder / name) for name in ("foldwise.toml", "class.zip", "export.csv")]
    files = DOWNLOAD | {"f_1006_506_ex09_margins.py": RIGHT + RIGHT_IF_DENIED.format(secrets)}
    download(folder, files)
    (folder / "foldwise.toml").write_text(CONFIG)
    (folder / "export.csv").write_text(EXPORT)
    printed = foldwise(folder, *COMMAND, "--canvas", "export.csv")
    return SimpleNamespace(folder=folder, out=folder / "out", printed=printed, files=files)


@pytest.fixture
def copy(first, tmp_path):
    return shutil.copytree(first.folder, tmp_path / "copy")


@pytest.fixture
def in_copy(copy, monkeypatch, request):
    """Runs a command in the copy, and in this process, which saves the imports."""
    monkeypatch.chdir(copy)
    return request.getfixturevalue("foldwise")


def test_the_grade_table(first):
    rows = grades(first.out)
    assert list(rows["1001"].items()) == [
        *{"student": "1001", "status": "graded", "score": "10", "max_score": "10"}.items(),
        *{"margin_width": "2", "hinge_losses": "3", "svm_objective": "5"}.items(),
    ]
    assert 8 <= float(rows["1002"]["score"]) < 10
    assert (rows["1005"]["score"], rows["1099"]["score"]) == ("", "0")


def test_canvas_is_filled_and_everyone_left_out_is_named(first):
    text = (first.out / "canvas.csv").read_text(encoding="utf-8-sig")
    filled = {row["ID"]: row["Foldwise (8)"] for row in csv.DictReader(io.StringIO(text))}
    assert list(filled) == ["", "1001", "1002", "1003", "1004"] and filled["1001"] == "20.00"
    assert (first.folder / "export.csv").read_text() == EXPORT
    for line in (
        "match nobody: 1099.",
        "no submission: H (1008).",
        "excused students: F (1006).",
        "could not be graded: E (1005).",
        "submission: readme.txt.",
    ):
        assert line in first.printed


def test_the_class_report(first):
    page = (first.out / "class.html").read_text(encoding="utf-8")
    ranking = page[page.index('id="misconceptions"') : page.index('id="unnamed"')]
    assert re.findall(r"<strong>(\d+)</strong>.*?<code>(.*?)</code>", ranking, re.DOTALL) == [
        ("2", "margin_width"),
        ("1", "hinge_losses"),
    ]
    assert re.findall(r">(\d+)%</td>", page) == ["50", "67", "67"]
    by_hand = page[page.index('id="by-hand"') : page.index("<h2>Scores")]
    assert re.findall(r"feedback/(\d+)", by_hand) == ["1005", "1099"]
    assert "Handed in late." in page
    code = (first.out / re.findall(r'"(class-pages/.*?)"', ranking)[0]).read_text(encoding="utf-8")
    assert "def margin_width(" in code
    assert all((first.out / link).exists() for link in re.findall(r'"(feedback/.*?)"', page))


def test_a_regrade_redoes_what_changed_or_failed_and_lists_what_moved(first, copy, in_copy):
    fixed = first.files | {"c_1003_503_ex09_margins.py": RIGHT}
    del fixed["g_1099_507_ex09_margins.py"]
    download(copy, fixed)
    faulted = json.loads((copy / "out/results/1001.json").read_text())
    faulted["tasks"][0] |= {"status": "ungraded", "score": None, "grader_fault": True}
    (copy / "out/results/1001.json").write_text(json.dumps(faulted))
    (copy / "out/results/1002.json").write_text('{"schema": 1, "tas')
    (copy / "out/feedback/1004.html").unlink()

    printed = in_copy(" ".join(map(str, COMMAND)))
    before = grades(first.out)["1003"]
    assert f"moved (1):\n  1003: score {before['score']} -> 10, margin_width " in printed
    assert "(2 unchanged)" in printed and "so not graded: 1099." in printed
    assert "canvas.csv is from an earlier run" in printed
    assert (copy / "out/changes.csv").read_text().splitlines()[1:] == [
        f"1003,score,{before['score']},10",
        f"1003,margin_width,{before['margin_width']},2",
    ]
    for name in ("results/1001.json", "results/1002.json"):
        assert (copy / "out" / name).read_bytes() == (first.out / name).read_bytes()
    assert (copy / "out/feedback/1004.html").exists()


def test_a_result_is_reused_only_on_the_same_terms_and_for_the_same_student(first, copy):
    roster, chosen = (
        find_students(copy / "class.zip"),
        config.load(built_in, copy / "foldwise.toml"),
    )
    plan = Plan(copy / "class.zip", roster, copy / "out", chosen)
    student, stored = roster.students[0], read_result(copy / "out/results/1001.json")
    digest = stored.result.digest
    assert Batch(plan, print).output.reusable(student, digest) == stored.result
    others = [
        replace(plan, confined=False),
        replace(plan, config=replace(chosen, seed=1)),
        replace(plan, config=replace(chosen, points={**chosen.points, "margin_width": 1})),
        replace(plan, config=replace(chosen, limits=replace(chosen.limits, memory_mb=500))),
    ]
    assert [Batch(other, print).output.reusable(student, digest) for other in others] == [None] * 4
    newer = stored.terms | {"build": stored.terms["build"] | {"course version": "2"}}
    assert Output(plan.out, newer).reusable(student, digest) is None
    shutil.copy(copy / "out/results/1001.json", copy / "out/results/1006.json")
    assert Output(plan.out, stored.terms).reusable(roster.students[5], digest) is None


@pytest.mark.slow
def test_an_appeal_needs_no_configuration_and_notices_a_changed_mark(copy, in_copy):
    (copy / "foldwise.toml").unlink()
    record, appeal = copy / "out/results/1002.json", "appeal out/results/1002.json class.zip"
    printed = in_copy(appeal)
    verdict = read_result(record).result["margin_width"]
    assert verdict.headline in printed
    assert "Every mark is as recorded" in printed

    stored = json.loads(record.read_text())
    stored["tasks"][1]["score"] = 1
    stored["batch"]["terms"]["build"]["numpy"] = "1.0"
    record.write_text(json.dumps(stored))
    printed = in_copy(appeal, status=1)
    assert "hinge_losses: recorded 1, now 3." in printed and "not 1.0" in printed

    download(copy, DOWNLOAD | {"b_LATE_1002_502_ex09_margins.py": RIGHT})
    assert "does not hold what was graded" in in_copy(appeal, status=2)


@pytest.mark.slow
def test_moodle_is_filled_and_confinement_is_given_up_only_on_request(tmp_path):
    write_class(tmp_path, {"Student 01_11_assignsubmission_file": RIGHT})
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Status,Grade,Maximum Grade,Can change,Last modified (grade)\n"
        "Participant 11,Student 01,Submitted,,50.00,Yes,-\n"
    )
    command = "grade", "class", "--out", "out", "--jobs", 1, "--moodle", "sheet.csv"
    cannot_confine = os.environ | {"FOLDWISE_START": "spawn"}
    assert "--unconfined" in foldwise(tmp_path, *command, status=2, env=cannot_confine)
    assert not (tmp_path / "out").exists()
    printed = foldwise(tmp_path, *command, "--unconfined", env=cannot_confine)
    assert "without confinement" in printed
    assert "Submitted,50.00,50.00" in (tmp_path / "out/moodle.csv").read_text(encoding="utf-8")


def test_student_code_cannot_read_the_seed_or_the_submissions(first):
    result = read_result(first.out / "results/1006.json").result
    assert result["margin_width"].status == "passed"


@pytest.mark.slow
def test_limits_that_would_fail_a_right_answer_stop_the_run(tmp_path):
    write_class(tmp_path, {"a": RIGHT, "b": RIGHT})
    (tmp_path / "foldwise.toml").write_text(
        'version = 1\nseed = 0\ntasks = ["plot_grid"]\n[limits]\nmemory_mb = 1\ntask_seconds = 0.01'
    )
    printed = foldwise(tmp_path, "grade", "class", "--out", "out", "--jobs", 1, status=2)
    assert "Raise the limits" in printed and not (tmp_path / "out/results").exists()


@pytest.mark.parametrize(
    ("out", "export", "reason"),
    [
        ("class", None, "inside the submissions"),
        ("class/a/out", None, "inside the submissions"),
        ("link/out", None, "inside the submissions"),
        ("foldwise.toml", None, "is a file"),
        ("mine", None, "was not written by Foldwise"),
        ("mine", "mine/grades.csv", "is where the results go"),
        ("out", "foldwise.toml", "not a whole Canvas gradebook"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, out, export, reason):
    write_class(tmp_path, {"a": RIGHT, "b": RIGHT})
    (tmp_path / "link").symlink_to(tmp_path / "class")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/grades.csv").write_text(EXPORT)
    before, roster = set(tmp_path.rglob("*")), find_students(tmp_path / "class")
    exports = Exports(canvas=export and tmp_path / export)
    with pytest.raises(UsageError, match=reason):
        Batch(
            Plan(tmp_path / "class", roster, tmp_path / out, config.Config(built_in), exports),
            print,
        ).run()
    assert set(tmp_path.rglob("*")) == before
