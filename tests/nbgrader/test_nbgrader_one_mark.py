"""`foldwise grade` and `nbgrader autograde` give a student one deadline and a task one mark."""

import csv
import json
import re
import shutil
from datetime import timedelta
from functools import partial

import nbformat
import pytest
from machine import needs_confinement
from nbgrader_bench import Folder, cell

from grader.classroom.review.open_review import Review
from grader.classroom.review.row_changes import Marking, marking_changes
from grader.cli.review import find_setup

pytestmark = needs_confinement

SEED = "48151623"
TOML = f"""version = 2
seed = {SEED}
timezone = "Asia/Shanghai"
[assignments.week1]
tasks = ["margin_width"]
points = {{ margin_width = 10 }}
"""
DEADLINE = "due = 2027-02-01T23:59:00Z\nlate = { percent_per_day = 10 }\n"
RIGHT = "def margin_width(w):\n    return 2 / np.linalg.norm(w)"
WRONG = "def margin_width(w):\n    return 'wide'"
HELPERS = "from tools.norms import norm\n\n\ndef length(w):\n    return norm(w)\n"
HANDED_OUT = {
    "helpers.py": HELPERS,
    "tools/__init__.py": "",
    "tools/norms.py": "from numpy.linalg import norm\n",
    "data/two.txt": "2",
    "marked.py": "import numpy as np\n### BEGIN SOLUTION\n" + RIGHT + "\n### END SOLUTION\n",
}
PLUGIN = """from nbgrader.plugins import BasePlugin
class PerDay(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return total_seconds_late // 86400 * 2.5
class Broken(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 1 / 0
"""


class Week(Folder):
    def answer(self, student, code=RIGHT, time=None, **files):
        work = nbformat.read(self.root / "release/week1/week1.ipynb", 4)
        cell(work, "margin_width").source = code
        self.hand_in(student, work, "week1.ipynb", "week1")
        for stem, text in files.items():
            self.hand_in(student, text, f"{stem}.py", "week1")
        if time:
            self.hand_in(student, time, "timestamp.txt", "week1")

    def append(self, name, text):
        with open(self.root / name, "a", encoding="utf-8") as file:
            file.write(text)

    def grade(self, *rows, status=0):
        table = self.root.parent / "rows.csv"
        table.write_text("\n".join(["student,action,task,value,comment", *rows]))
        options = "--out", "../out", "--jobs", 1, "--adjustments", table
        return self.foldwise("grade", ".", *options, status=status)

    def graded(self, column="score"):
        with open(self.root.parent / "out/grades.csv", encoding="utf-8") as file:
            return {row["student"]: float(row[column]) for row in csv.DictReader(file)}

    def exported(self):
        return {name: float(row["score"]) for name, row in self.export("week1").items()}

    def page(self, student):
        return (self.root.parent / "out/feedback" / f"{student}.html").read_text("utf-8")

    def extend(self, days, *students):
        with self.gradebook() as gradebook:
            for student in students:
                gradebook.update_or_create_student(student)
                entry = gradebook.update_or_create_submission("week1", student)
                entry.extension = timedelta(days)
            gradebook.db.commit()


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    place = tmp_path_factory.mktemp("week")
    (place / "foldwise.toml").write_text(TOML)
    week = Week(place / "course")
    week.foldwise("nbgrader", "course", "--assignment", "week1", cwd=place)
    for name, text in HANDED_OUT.items():
        (week.root / "source/week1" / name).parent.mkdir(exist_ok=True)
        (week.root / "source/week1" / name).write_text(text)
    week.start_gradebook()
    week.nbgrader("generate_assignment", "week1")
    return week


@pytest.fixture
def week(generated, tmp_path):
    return generated.copy(tmp_path)


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_a_student_has_one_deadline(week):
    week.append("foldwise.toml", DEADLINE)
    times = {
        "late": "2027-02-03 10:00:00 UTC",
        "extended": "2027-02-03 10:00:00 UTC",
        "row": "2027-02-05 10:00:00 UTC",
        "china": "2027-02-02 07:00:00.000000 CST",
        "doubt": "2027-02-09 07:00:00.000000 IST",
        "garbage": "last night",
        "minute": "2027-02-01 23:59:30.000000",
    }
    for student, time in times.items():
        week.answer(student, time=time)
    week.extend(2, "extended", "row")
    with week.gradebook() as gradebook:
        gradebook.update_or_create_assignment("week1", duedate="2027-01-05 12:00:00 UTC")
    expected = dict.fromkeys(times, 10) | {"late": 8}

    log = week.nbgrader("autograde", "week1")
    assert re.search("doubt: Nothing is taken off.*IST", log)
    assert "due date was 5 Jan 2027 12:00" in log
    assert week.exported() == expected | {"row": 8}
    china = week.export("week1")["china"]
    assert (china["timestamp"], china["duedate"]) == ("2027-02-01 23:00:00", "2027-02-01 23:59:00")

    printed = week.grade("row,due,,2027-02-04 23:59 UTC,", "friend,partner,,extended,")
    assert re.search("doubt: Nothing is taken off.*IST", printed)
    assert "Late: late (2 d, 20% off), row (1 d, 10% off)." in printed
    assert week.graded() == week.exported() == expected | {"row": 9, "friend": 10}
    assert "20% off" in week.page("late")
    assert "% off" not in week.page("extended")
    assert "foldwise-course.json" not in printed

    week.answer("row", time="2027-02-07 10:00:00 UTC")  # the row outlives a new submission
    week.nbgrader("autograde", "week1")
    assert week.exported()["row"] == 7


def test_both_commands_apply_the_late_plugin(week):
    def use(plugin):
        week.append("nbgrader_config.py", f"c.AssignLatePenalties.plugin_class = {plugin!r}\n")

    week.append("nbgrader_config.py", "c.Exchange.timezone = 'Asia/Kolkata'\n")
    with week.gradebook() as gradebook:
        gradebook.update_or_create_assignment("week1", duedate="2027-02-01 23:59:00 UTC")
    week.answer("a", time="2027-02-03 10:00:00 UTC")
    week.answer("india", time="2027-02-02 05:00:00.000000 IST")
    week.answer("row", time="2027-02-03 10:00:00 UTC")
    use("late.PerDay")
    missing = [week.grade(status=2), week.nbgrader("autograde", "week1", status=1)]
    assert all("cannot be loaded" in log and "late.PerDay" in log for log in missing)

    week.append("late.py", PLUGIN)
    week.nbgrader("autograde", "week1")
    assert week.exported() == {"a": 7.5, "india": 10, "row": 7.5}
    week.grade("row,due,,2027-02-04,")
    assert week.graded() == week.exported() == {"a": 7.5, "india": 10, "row": 10}

    use("late.Broken")
    failed = [week.grade(status=2), week.nbgrader("autograde", "week1", status=1)]
    assert all("Broken failed for a: ZeroDivisionError" in log for log in failed)
    assert not any("Traceback" in log for log in missing + failed)
    assert week.export("week1")["a"]["score"] == ""

    use("nbgrader.plugins.LateSubmissionPlugin")
    week.append("nbgrader_config.py", "c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    week.grade()
    assert week.graded() == week.exported() == {"a": 0, "india": 10, "row": 0}


@pytest.mark.slow
def test_a_task_has_one_mark_and_no_old_feedback_is_left(week):
    week.answer("a", WRONG, mine="def unused():\n    pass\n")
    week.grade()
    assert week.graded() == {"a": 0}  # one student with two files
    page = week.folder("a", "feedback", "week1") / "week1.html"
    week.nbgrader("generate_feedback", "week1")
    assert "out of date" not in week.grade()
    assert page.exists()

    assert "out of date" in week.grade("a,mark,margin_width,8,")
    assert not page.exists()
    week.nbgrader("generate_feedback", "week1")
    assert "(Score: 8.0 / 10.0)" in page.read_text("utf-8")

    def in_formgrader(score, extra=None):
        with week.gradebook() as gradebook:
            grade = gradebook.find_grade("test-margin_width", "week1", "week1", "a")
            grade.manual_score, grade.extra_credit = score, extra
            gradebook.find_comment("margin_width", "week1", "week1", "a").manual_comment = "Close."
            gradebook.db.commit()

    in_formgrader(6, 1)
    week.nbgrader("generate_feedback", "week1")
    assert '"fw-score">7 / 10' in page.read_text("utf-8")
    week.grade()
    assert week.graded() == week.graded("margin_width") == week.exported() == {"a": 7}
    assert '"fw-score">7 / 10' in week.page("a")
    assert "Close." in week.page("a")
    in_formgrader(None)
    week.grade()
    assert week.graded() == week.exported() == {"a": 0}


@pytest.mark.slow
def test_only_the_tasks_that_were_handed_out_count(week):
    week.answer("a")
    toml = TOML.replace('"margin_width"]', '"margin_width", "hinge_losses"]')
    (week.root / "foldwise.toml").write_text(toml.replace("= 10", "= 20"))
    assert "margin_width is worth 10, hinge_losses is left out" in week.grade()
    assert week.graded() == week.graded("max_score") == week.exported() == {"a": 10}

    (week.root / "source/week1/week1.ipynb").unlink()
    printed = week.foldwise("nbgrader", ".", "--assignment", "week1")
    assert "cannot gain or lose cells (hinge_losses)" in printed
    assert "Next" not in printed
    assert "cannot gain" in week.nbgrader("generate_assignment", "week1", "--force", status=1)
    assert (week.root / "release/week1/week1.ipynb").exists()

    for step in ("submitted", "autograded"):  # as the message advises after a trial
        shutil.rmtree(week.folder("a", step, "week1"))
    week.nbgrader("db", "assignment", "remove", "week1", "--force")
    week.nbgrader("generate_assignment", "week1", "--force")
    assert "test-hinge_losses" in (week.root / "release/week1/week1.ipynb").read_text("utf-8")


def test_a_task_added_after_a_student_fetched_is_blank_until_a_person_decides(week):
    older = nbformat.read(week.root / "release/week1/week1.ipynb", 4)
    cell(older, "margin_width").source = RIGHT
    toml = TOML.replace('"margin_width"]', '"margin_width", "hinge_losses"]')
    (week.root / "foldwise.toml").write_text(toml)
    (week.root / "source/week1/week1.ipynb").unlink()
    week.foldwise("nbgrader", ".", "--assignment", "week1")
    week.nbgrader("generate_assignment", "week1", "--force")
    week.hand_in("early", older, "week1.ipynb", "week1")
    week.answer("skipped")

    log = week.nbgrader("autograde", "week1")
    assert re.search("early: .*fetched before", log) and "skipped: " not in log
    marks = [week.marks(name, "week1")["test-hinge_losses"] for name in ("early", "skipped")]
    assert marks == [None, 0]
    week.grade("early,mark,hinge_losses,2,")
    assert week.graded() == week.exported() == {"early": 12, "skipped": 10}


@pytest.mark.slow
def test_the_files_that_were_handed_out_are_there(week):
    (week.root / "source/week1/kept_back.py").write_text(f"import numpy as np\n{RIGHT}")
    uses = "from helpers import length\ndef margin_width(w):\n    return {} / length(w)"
    week.answer("module", uses.format(2))
    week.answer("data", uses.format("float(open('data/two.txt').read())"))
    week.answer("broke_it", uses.format(2), helpers="def length(w):\n    return 1\n")
    added = f"{HELPERS}TWO = 2\n"
    week.answer("added", "import helpers\n" + uses.format("helpers.TWO"), helpers=added)
    week.answer("own", "from mine import TWO\n" + uses.format("TWO"), mine="TWO = 2\n")
    (week.folder("own", assignment="week1") / "lost.txt").symlink_to("nowhere")
    for name in ("marked", "kept_back"):
        week.answer(name, f"import {name}\ndef margin_width(w):\n    return {name}.margin_width(w)")
    expected = dict.fromkeys(["module", "data", "broke_it", "added", "own"], 10)
    expected |= {"marked": 0, "kept_back": 0}

    def files():
        folder = week.folder("own", "autograded", "week1")
        return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))

    week.grade()
    assert week.graded() == week.exported() == expected
    assert "own copy of helpers.py" in week.page("broke_it")
    assert "as recorded" in week.foldwise("appeal", "../out/results/module.json", ".")
    after_grade = files()
    assert "mine.py" in after_grade
    (week.folder("own", assignment="week1") / "lost.txt").unlink()
    week.nbgrader("autograde", "week1", "--force")
    assert week.exported() == expected
    assert files() == after_grade


@pytest.mark.slow
def test_an_instructors_own_tests_are_graded_confined_unless_a_kernel_is_allowed(week):
    def own_test(name, text):
        test = nbformat.v4.new_code_cell(text)
        test.metadata.nbgrader = {"schema_version": 3, "locked": True, "solution": False}
        test.metadata.nbgrader |= {"grade_id": name, "grade": True, "points": 4}
        return test

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    extra = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    extra.cells = [nbformat.v4.new_code_cell("seen = None"), own_test("t", "assert not seen")]
    source = nbformat.read(path := week.root / "source/week1/week1.ipynb", 4)
    source.cells += [nbformat.v4.new_code_cell("mine = 1"), own_test("own", "assert mine == 1")]
    nbformat.write(source, path)
    for assignment in ("week1", "plain"):
        (week.root / "source" / assignment).mkdir(exist_ok=True)
        nbformat.write(extra, week.root / "source" / assignment / "extra.ipynb")
        week.nbgrader("generate_assignment", assignment, "--force")
    extra.cells[0].source = f"seen = None\nseen = open({str(week.root / 'foldwise.toml')!r}).read()"
    extra.cells[1].metadata.foldwise = {"mark": 99}
    week.hand_in("a", extra, "extra.ipynb", "week1")
    week.hand_in("a", extra, "extra (1).ipynb", "plain")
    week.hand_in("a", (week.root / "release/week1/week1.ipynb").read_text(), "week1.ipynb", "week1")
    marks = {"test-margin_width": 0, "reflection": 0, "own": 4, "t": 4}

    week.grade()
    assert (week.graded(), week.marks("a", "week1")) == ({"a": 0}, marks)
    assert [week.graded(one)["a"] for one in ("week1/own", "extra/t", "nbgrader total")] == [
        4,
        4,
        8,
    ]
    week.nbgrader("autograde", "week1", "--force")
    assert week.marks("a", "week1") == marks
    week.nbgrader("autograde", "plain")
    assert week.marks("a", "plain") == {"t": 4}

    week.append("nbgrader_config.py", "c.Engine.unconfined = True\n")
    assert "with your own rights" in week.nbgrader("autograde", "week1", "--force")
    assert week.marks("a", "week1") == marks | {"t": 0}


def test_a_folder_of_an_earlier_release_keeps_its_plugins_and_its_decisions(week):
    settings = week.root / "nbgrader_config.py"
    old = re.sub(
        r"grader\.nbgrader\.(\w+)_plugin", r"grader.nbgrader_plugin.\1", settings.read_text()
    )
    assert old.count("grader.nbgrader_plugin.") == 4
    settings.write_text(old)
    week.append("foldwise.toml", DEADLINE)
    week.answer("a", "pass", "2027-02-03 10:00:00 UTC")
    # As commit eaa4fca stored it: a `due` row has made the work punctual, and is itself not kept.
    basis = (
        "(datetime.datetime(2027, 2, 3, 10, 0), datetime.timedelta(0), Deadline(due=datetime."
        "datetime(2027, 2, 1, 23, 59, tzinfo=datetime.timezone.utc), percent_per_day=10, most=100))"
    )
    decisions = {"hand_marks": {"margin_width": 6.0}, "task_comments": {}, "comment": ""}
    decisions |= {"lateness": None, "excused": False, "partner": ""}
    record = week.root / ".foldwise/week1/week1/a.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps({"version": 1, "basis": basis, "decisions": decisions}))
    week.nbgrader("autograde", "week1")
    assert week.exported() == {"a": 6}
    week.nbgrader("generate_feedback", "week1")
    assert ">margin_width</a>" in (week.folder("a", "feedback", "week1") / "week1.html").read_text()


@pytest.mark.slow
def test_a_review_fills_the_gradebook_and_heeds_formgrader(week):
    for student in ("one", "two"):
        week.answer(student, WRONG)
    week.grade()
    with week.gradebook() as gradebook:
        (entry,) = gradebook.find_submission("week1", "two").notebooks
        next(grade for grade in entry.grades if grade.max_score == 10).manual_score = 3
        gradebook.db.commit()
    out = week.root.parent / "out"
    review = Review(out, partial(find_setup, out, None, None))
    review.follower.catch_up()
    marks = review.marks()
    assert [(one.mark, one.is_decided) for one in marks.answers("margin_width")] == [
        (0, False),
        (3, True),
    ]
    changes = marking_changes(marks, marks.answers("margin_width")[0], Marking(mark=7.0))
    review.save(marks.tables, changes, ("Marked", [], ""))
    review.follower.catch_up()
    assert week.graded() == {"one": 7, "two": 3}
    assert 7 in week.marks("one", "week1").values()

    week.answer("one", RIGHT)  # as `nbgrader collect` would
    review.follower.catch_up(again=True)
    assert "The work of one has changed" in review.follower.problem
