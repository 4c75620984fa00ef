"""Three weeks with 30 students, as docs/grading.md tells them."""

import json
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from machine import needs_confinement
from pretend_lms import STUDENTS, Canvas, Moodle, email, name, read_csv

pytestmark = needs_confinement

GUIDE = (Path(__file__).parents[3] / "docs/grading.md").read_text(encoding="utf-8")
SEED = "48151623"
CONFIG = f"seed = {SEED}\n" + re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
DEADLINES = {1: datetime(2027, 1, 25, 23, 59), 2: datetime(2027, 2, 1, 23, 59)}
DEADLINES[3] = datetime(2027, 2, 8, 23, 59)
RIGHT = """\
def median(values):
    ordered = sorted(values)
    return (ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2
def variance(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)
"""
WITH_LIBRARY = "import statistics\n" + RIGHT.replace("sum(values) / len", "statistics.fmean")
NO_MEDIAN = RIGHT.replace("    ordered = sorted(values)", "    return 0")
LATE, EXTENDED, AUTHOR, PARTNER, CORRECTED, EXCUSED, EDITED, ABSENT = range(1, 9)
USE_THE_LIBRARY = (AUTHOR, CORRECTED, EDITED, 20, 21)


def adjust(*rows):
    """Saved by a spreadsheet that has semicolons and decimal commas."""
    with open("adjustments.csv", "a", encoding="cp1252", newline="\r\n") as file:
        for week, student, *cells in rows:
            print(f"week{week}", email(student), *cells, sep=";", file=file)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def assert_private(lms):
    for files in lms.feedback.values():
        for student, text in files.items():
            others = set(STUDENTS) - {student, AUTHOR if student == PARTNER else student}
            assert SEED not in text and "Was ill" not in text
            assert not any(f"mean_of_{n}_" in text or f"Student{n:02}" in text for n in others)


@pytest.mark.parametrize("system", [pytest.param(Canvas, marks=pytest.mark.slow), Moodle])
def test_a_term(system, tmp_path, monkeypatch, foldwise):
    lms, on_moodle = system(DEADLINES), system is Moodle
    foldwise(f"new {tmp_path / 'course'}")
    monkeypatch.chdir(tmp_path / "course")
    scheme = "schemes/ex01_summaries/variance.py"
    edit(scheme, "bans=(", 'bans=("statistics.fmean", ')  # a fault, which will show in week 2
    Path("foldwise.toml").write_text(CONFIG)
    Path("adjustments.csv").write_text("Assignment;Student;Action;Task;Value;Comment\n")

    def command(week, options="--adjustments adjustments.csv"):
        return (
            f"grade submissions.zip --assignment week{week} --out grades/week{week} --jobs 1 "
            f"--{lms.system} sheet.csv {options}"
        )

    def grade(week, *options):
        lms.download(week)
        printed = foldwise(command(week, *options))
        lms.upload(week, Path(f"grades/week{week}"))
        return printed

    def in_lms(week):
        """All but full marks."""
        grades = {student: lms.grades[week].get(student, "") for student in STUDENTS}
        return {student: grade for student, grade in grades.items() if grade != "20.00"}

    def row(week, student):
        rows = read_csv(f"grades/week{week}/grades.csv")
        return next(row for row in rows if row["name"] == name(student))

    # Week 1: a late student, and one who then gets an extension.
    assert "week1, week2, week3" in foldwise("release ../handout", status=2)
    foldwise("release ../handout --assignment week1")
    own = shutil.copytree("../handout", tmp_path / "student")
    for student in set(STUDENTS) - {ABSENT}:
        time = "2027-01-27 00:30" if student in (LATE, EXTENDED) else "2027-01-25 23:59"
        lms.hand_in(1, student, f"# by {email(student)}\n{RIGHT}", time)
    printed = grade(1)
    assert "scaled from 10 to 20" in printed and f"no submission: {name(ABSENT)}" in printed
    late = {LATE: "16.00", EXTENDED: "16.00"} if on_moodle else {}
    assert in_lms(1) == {ABSENT: "", **late}
    adjust((1, EXTENDED, "due", "", "27.01.2027 12:00", "Was ill"))
    if not on_moodle:
        assert "Canvas marks these as late and gives no time: 1001, 1002." in printed
        adjust((1, LATE, "submitted", "", "27.01.2027 00:30", ""))
    printed = grade(1)
    assert "(29 unchanged)" in printed
    assert (row(1, LATE)["score"], row(1, EXTENDED)["score"]) == ("8", "10")
    assert "2 days late" in lms.feedback[1][LATE]
    week1 = {ABSENT: "", LATE: "16.00"} if on_moodle else {ABSENT: ""}  # Canvas has its own policy
    assert in_lms(1) == week1 and ("before our late penalty" in printed) != on_moodle

    # Week 2: a pair, a corrected mark, an excuse, and a grade that is changed in the LMS.
    foldwise("release ../handout --assignment week2")
    for student in set(STUDENTS) - {PARTNER, EXCUSED}:
        code = WITH_LIBRARY if student in USE_THE_LIBRARY else RIGHT
        lms.hand_in(
            2, student, re.sub(r"\bmean\b", f"mean_of_{student}_", code), "2027-02-01 20:00"
        )
    adjust(
        (2, PARTNER, "partner", "", email(AUTHOR), ""),
        (2, CORRECTED, "mark", "variance", "7,5", "<b>Très</b> close"),
        (2, EXCUSED, "excuse", "", "", "Was ill"),
    )
    grade(2)
    zeros = dict.fromkeys((*USE_THE_LIBRARY, PARTNER), "0.00")
    decided = {CORRECTED: "15.00", EXCUSED: "" if on_moodle else "EX"}
    assert in_lms(2) == zeros | decided
    assert_private(lms)
    lms.grades[2][EDITED], lms.comments[2][20] = "13.00", "+1 for the plot"

    # The fix to the course: a new release for the students, and a regrade.
    old_version = json.loads(Path("../handout/foldwise-release.json").read_text())["version"]
    edit(scheme, '"statistics.fmean", ', "")
    edit("solutions/ex01_summaries.py", "over n - 1.", "over n - 1, not n.")
    foldwise("release ../handout --assignment week3")
    version = json.loads(Path("../handout/foldwise-release.json").read_text())["version"]
    work = own / "exercises/ex01_summaries.py"
    work.write_text(work.read_text().replace("    raise NotImpl", "    mine = 1  # NotImpl", 1))
    update = [sys.executable, "-m", "grader", "update", own]
    subprocess.run(update, cwd="../handout", check=True, capture_output=True)
    assert "mine = 1" in work.read_text() and "n - 1, not n." in work.read_text()
    printed = grade(2, "")  # and the adjustments are forgotten
    assert in_lms(2) == decided | {EDITED: "13.00"}
    assert "has 13.00, not 20.00" in printed and "(0 unchanged)" in printed
    assert version != old_version and version.rpartition(".")[0] in lms.feedback[2][AUTHOR]
    assert "7.5 / 10 by hand (automatic mark: 10)" in lms.feedback[2][CORRECTED]
    assert (row(2, PARTNER)["partner"], row(2, EXCUSED)["status"]) == (name(AUTHOR), "excused")
    if on_moodle:
        assert lms.comments[2][20] == "+1 for the plot"
        assert "<b>Très</b> close" in lms.comments[2][CORRECTED]
        assert "Marked on the work that Student03" in lms.feedback[2][PARTNER]
    else:
        assert "nobody else: 1004, 1006." in printed  # Canvas returns files only for files
    result = f"grades/week2/results/{row(2, CORRECTED)['student']}.json"
    assert json.loads(Path(result).read_text())["final"]["score"] == 7.5
    assert "as recorded: 7.5 / 10" in foldwise(f"appeal {result} submissions.zip")
    result = f"grades/week2/results/{row(2, PARTNER)['student']}.json"
    assert "as recorded: 10 / 10" in foldwise(f"appeal {result} submissions.zip")
    grade(2, "--overwrite-grades")
    assert in_lms(2) == decided

    # Week 3: a wrong row writes nothing, and code changes after it was marked by hand.
    for student in STUDENTS:
        lms.hand_in(3, student, NO_MEDIAN if student == CORRECTED else RIGHT, "2027-02-08 09:00")
    adjust((3, CORRECTED, "mark", "median", "1", "For the idea"))
    assert "has changed" not in grade(3)
    assert in_lms(3) == {CORRECTED: "14.00"}
    before = contents("grades")
    adjust((3, LATE, "due", "", "30.02.2027 12:00", ""))
    assert f"row {7 + (not on_moodle)}: '30.02.2027 12:00'" in foldwise(command(3), status=2)
    assert "results of week2" in foldwise(
        command(3).replace("grades/week3", "grades/week2"), status=2
    )
    assert contents("grades") == before
    corrected = Path("adjustments.csv").read_bytes().replace(b"30.02", b"28.02")
    Path("adjustments.csv").write_bytes(corrected)
    lms.hand_in(3, CORRECTED, RIGHT, "2027-02-08 21:00")
    for _ in range(2):
        assert "has changed since median was marked by hand" in grade(3)
    assert (in_lms(1), in_lms(2), in_lms(3)) == (week1, decided, {CORRECTED: "14.00"})
    assert_private(lms)
