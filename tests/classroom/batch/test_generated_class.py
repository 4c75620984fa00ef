"""Every accident, among solutions from the corpus, through the real command."""

import ast
import json
from collections import Counter
from types import SimpleNamespace

import pytest
from batch_bench import CONFIG, SEED, foldwise, grades
from machine import needs_confinement

from benchmarks.accidents import ACCIDENTS
from benchmarks.classes import Expected, make_class, surprises
from benchmarks.drafts import Draft
from grader.classroom.batch.class_run import read_student
from grader.classroom.roster import find_students
from grader.course.syllabus import course as built_in

pytestmark = [pytest.mark.slow, needs_confinement]
TASKS = ["margin_width", "hinge_losses", "svm_objective"]


def snapshot(folder):
    files = [path for path in folder.glob("*/*") if path.is_file()]
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in files}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    expected = make_class(folder / "class", len(ACCIDENTS) + 3, seed=1, tasks=TASKS)
    # The default limit on a call: half a million prints come close to the short one.
    (folder / "foldwise.toml").write_text(CONFIG.replace("call_seconds = 0.5\n", ""))
    before = snapshot(folder / "class")
    printed = foldwise(folder, "grade", "class", "--out", "out", "--jobs", 2)
    return SimpleNamespace(
        folder=folder, out=folder / "out", expected=expected, before=before, printed=printed
    )


def test_every_mark_is_as_expected(run):
    struck = {tasks["margin_width"].origin.partition(" ")[2] for tasks in run.expected.values()}
    assert struck == {"", *ACCIDENTS}
    assert list(surprises(run.out, run.expected)) == []


def test_the_comparison_notices_a_wrong_mark(run):
    all_right = dict.fromkeys(TASKS, Expected("passed", ""))
    lost = sum(one.verdict != "passed" for tasks in run.expected.values() for one in tasks.values())
    assert len(list(surprises(run.out, dict.fromkeys(run.expected, all_right)))) == lost > 20


def test_what_could_not_be_graded_is_blank_and_named(run):
    blank = [name for name, one in run.expected.items() if one[TASKS[0]].verdict == "ungraded"]
    rows = grades(run.out)
    assert Counter(row["status"] for row in rows.values())["ungraded"] == len(blank) > 5
    for name in blank:
        assert (rows[name]["score"], rows[name]["max_score"]) == ("", "10")
        assert f"  {name}: " in run.printed


def test_submissions_are_only_read(run):
    assert snapshot(run.folder / "class") == run.before


def test_pages_hold_no_seed_and_no_students_markup(run):
    pages = [*run.out.glob("feedback/*.html"), run.out / "class.html"]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    assert len(pages) == len(run.expected) + 1
    assert any("&lt;script&gt;" in text for text in texts)
    assert not any(str(SEED) in text for text in texts)
    assert [text.count("<script") for text in texts] == [0] * len(run.expected) + [1]  # the table's
    assert max(map(len, texts)) < 200_000
    assert json.loads((run.out / "results/student0000.json").read_text())["seed"] == SEED


def test_a_formula_in_a_name_stays_text(run):
    assert [name[:5] for name in grades(run.out) if "=" in name] == ["'=1+1"]


def test_a_second_run_grades_nothing_and_changes_nothing(run):
    def graded():
        stored = [
            path for path in run.out.glob("results/*") if '"digest": ""' not in path.read_text()
        ]
        return {path: path.stat().st_mtime_ns for path in stored}

    reports = [run.out / "grades.csv", run.out / "class.html"]
    before = graded(), [path.read_bytes() for path in reports]
    printed = foldwise(run.folder, "grade", "class", "--out", "out")
    assert f"({len(before[0])} unchanged)" in printed and "moved" not in printed
    assert (graded(), [path.read_bytes() for path in reports]) == before


def test_a_class_is_repeatable_and_no_two_students_are_alike(tmp_path):
    made = [make_class(tmp_path / name, 6, seed=2, accidents=False) for name in "ab"]
    digests = [
        [
            read_student(built_in, student).digest
            for student in find_students(tmp_path / name).students
        ]
        for name in "ab"
    ]
    assert made[0] == made[1] and digests[0] == digests[1] and len(set(digests[0])) == 6


def test_helpers_of_two_solutions_do_not_clash():
    code = {
        "margin_width": "def helper(): return 1\ndef margin_width(): return helper()",
        "hinge_losses": "from math import pi as helper\ndef margin_width(): return 3\n"
        "def hinge_losses(): return helper, margin_width()",
    }
    names = {}
    exec(
        compile(ast.parse(Draft("s", "files", code, {}).modules()["ex09_margins.py"]), "", "exec"),
        names,
    )
    assert (names["margin_width"](), names["hinge_losses"]()) == (1, (pytest.approx(3.14159), 3))
