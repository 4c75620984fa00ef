import csv
import io

import pytest

from grader.classroom.lms import fill_canvas, fill_moodle, spreadsheet_text
from grader.errors import UsageError

CANVAS = """\
Student|ID|SIS User ID|SIS Login ID|Section|Quiz (7)|Foldwise (8)|Current Score
||||||Manual Posting|
    Points Possible|||||5.00|20.00|(read only)
01, Étudiant|1001|s1|student01|A|4.00||80.00
=1+1|1002|s2|student02@example,org|A|||
Student 03|1003|s3|student03|A||11.00|
Student 04|1004|s4|student04|A|||
Student 05|1005|s5|student05|A||EX|
"""
MOODLE = """\
Identifier|Full name|Email address|Status|Grade|Maximum Grade|Grade can be changed|\
Last modified (submission)|Last modified (grade)|Feedback comments
Participant 11|Student 01|student01@example|Submitted||20.00|Yes|Monday|-|
Participant 12|Student 02|student02@example|Submitted||20.00|Yes|Monday|-|
Participant 13|Student 03|student03@example|Submitted|11.00|20.00|Yes|Monday|Friday|Good
Participant 14|Student 04|student04@example|No submission||20.00|Yes|-|-|
"""
GERMAN = """\
ID|Vollständiger Name|Matrikelnummer|Status|Gruppe|Bewertung|Bestwertung|\
Bewertung kann geändert werden|Zuletzt geändert (Bewertung)
Teilnehmer/in11|Student 01|700001|Abgegeben||10,00|10,00|Ja|-
"""


@pytest.fixture
def save(tmp_path):
    def save(table, delimiter=",", encoding="utf-8"):
        with open(tmp_path / "grades.csv", "w", encoding=encoding, newline="") as file:
            rows = [line.split("|") for line in table.splitlines()]
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return tmp_path / "grades.csv"

    return save


def table(filled, delimiter=","):
    rows = csv.reader(io.StringIO(filled.content.decode("utf-8-sig")), delimiter=delimiter)
    return "".join("|".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "point"), [(",", "."), (";", ","), ("\t", "."), (",", ",")])
def test_canvas_changes_only_the_grades(save, delimiter, point, encoding):
    scores = {"1001": 87.5, "Student02": 104, "s3": None, "1005": 50, "student99": 1}
    filled = fill_canvas(save(CANVAS.replace(".", point), delimiter, encoding), scores, 100)
    expected = CANVAS.replace("4.00||", "4.00|17.50|").replace("org|A|||", "org|A||20.00|")
    expected = expected.replace("=1+1", "'=1+1").replace(".", point)
    assert table(filled, delimiter.replace("\t", ",")) == expected
    assert filled.missing == ["Student 04 (1004)"]
    assert (filled.unmatched, filled.ungraded, filled.excused) == (["student99"], ["s3"], ["1005"])


@pytest.mark.parametrize("column", ["Quiz", "quiz (7)", "7"])
def test_canvas_column_by_name(save, column):
    assert "|A|2.50||80.00" in table(fill_canvas(save(CANVAS), {"1001": 50}, 100, column))


def test_canvas_without_points_possible_and_with_split_names(save):
    export = save("Export\n\nLastName|FirstName|ID|Section|Homework (3)\n01|Student|1001|A\n")
    assert table(fill_canvas(export, {"1001": 0}, 85)).endswith("(3)\n01|Student|1001|A|0.00\n")


@pytest.mark.parametrize(
    ("maximum", "grade"), [("1,000.00", "1000.00"), ("1.000,00", "1000,00"), ("6.6667", "6.66")]
)
def test_full_marks_are_never_above_the_maximum(save, maximum, grade):
    filled = fill_canvas(save(CANVAS.replace("20.00", maximum)), {"1001": 100}, 100)
    assert f"4.00|{grade}|" in table(filled)


def test_an_export_that_went_through_a_spreadsheet(save):
    export = save(CANVAS.replace("Points Possible", "Punkte").replace("1001", "1001.0"))
    assert "4.00|10.00|" in table(fill_canvas(export, {"1001": 50}, 100))


def test_a_sis_id_that_is_another_students_canvas_id(save):
    export = save(CANVAS.replace("|s1|", "|1004|"))
    assert "4.00|10.00|" in table(fill_canvas(export, {"1004": 50, "s2": 1, "s3": 1}, 100))
    assert "student04|A||10.00" in table(fill_canvas(export, {"1004": 50, "1002": 1}, 100))


@pytest.mark.parametrize(
    ("export", "scores", "column", "reason"),
    [
        (MOODLE, {}, None, "not a whole Canvas"),
        ("", {}, None, "empty"),
        (CANVAS, {}, "Exam", r"Quiz \(7\), Foldwise \(8\)"),
        (CANVAS.replace("Foldwise", "Lab"), {}, None, "name the column"),
        (CANVAS.replace("Foldwise (8)", "Notes"), {}, None, "name the column"),
        ("Student|ID|Section\n", {}, None, "no assignment"),
        ("Student|ID|Section|Foldwise (8)\n", {}, None, "no student"),
        (CANVAS.replace("20.00", "0.00"), {}, None, "above 0"),
        (CANVAS.replace("20.00", "1,000"), {}, None, "'1,000'"),
        (CANVAS.replace("80.00", "80|00"), {}, None, "longer than the header"),
        (CANVAS, {"1001": 1, "student01": 2}, None, "same student"),
        (CANVAS.replace("|s2|", "|s1|"), {"s1": 1}, None, "1001, 1002"),
    ],
    ids=range(12),
)
def test_canvas_refusals(save, export, scores, column, reason):
    with pytest.raises(UsageError, match=reason):
        fill_canvas(save(export), scores, 100, column)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_moodle_changes_only_the_grades(save, delimiter, encoding):
    scores = {"11": 0, "student02@example": 87.5, "student03": None, "99": 1}
    filled = fill_moodle(save(MOODLE, delimiter, encoding), scores, 100)
    expected = MOODLE.replace("Submitted||", "Submitted|0.00|", 1)
    assert table(filled) == expected.replace("Submitted||", "Submitted|17.50|")
    assert filled.missing == ["Student 04 (14)"]
    assert (filled.unmatched, filled.ungraded) == (["99"], ["student03"])


def test_a_translated_worksheet(save):
    filled = fill_moodle(save(GERMAN), {"700001": 87.5}, 100)
    assert table(filled) == GERMAN.replace("|10,00|10,00", "|8,75|10,00")


@pytest.mark.parametrize(
    ("worksheet", "reason"),
    [
        (CANVAS, "Moodle"),
        (MOODLE.partition("\n")[0], "with participants"),
        (MOODLE.partition("\n")[2], "not a whole Moodle"),
        (MOODLE.replace("20.00", "Fail, Pass"), "grade type"),
        (MOODLE.replace("20.00", "30.00", 1), "one maximum"),
        (MOODLE.replace("\n", "\n" + "-|" * 9 + "\n", 1), "'-' is not"),
        (MOODLE + "Total|4\n", "'Total'"),
    ],
    ids=range(7),
)
def test_moodle_refusals(save, worksheet, reason):
    with pytest.raises(UsageError, match=reason):
        fill_moodle(save(worksheet), {"11": 1}, 100)


def test_spreadsheet_text():
    for formula in ("=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\t1", "\n=1"):
        assert spreadsheet_text(formula) == f"'{formula}"
    for plain in ("", "student01", "-", "-1.5", "a=b", "'=1+1"):
        assert spreadsheet_text(plain) == plain
