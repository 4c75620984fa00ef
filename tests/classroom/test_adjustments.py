import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from grader.classroom.adjustments import read_adjustments
from grader.classroom.config import Config
from grader.classroom.decisions import DecidedClass
from grader.classroom.late_penalty import Deadline
from grader.classroom.roster import Roster, Student
from grader.classroom.tables import cell_key
from grader.course.syllabus import course
from grader.engine.result import Result, TaskResult
from grader.errors import UsageError
from grader.report.final_marks import Decisions

HEADER = "student,action,task,value,comment\n"
CONFIG = Config(
    course,
    points={"margin_width": 6, "hinge_losses": 4},
    assignment="week2",
    assignments=("week1", "week2"),
    deadline=Deadline(datetime(2027, 2, 1, 23, 0, tzinfo=UTC), 10, 50),
    zone=ZoneInfo("Europe/Berlin"),
)


def student(id, name="", submitted="2027-02-01 12:00", files=True, **more):
    members = (((more.get("team", id),), id),) * files
    return Student(id, name, False, Path(), members, submitted, rows={"moodle": id}, **more)


ROSTER = Roster(
    "moodle",
    Path(),
    [
        student("1", "Ann Lé", aliases=("ann@example.org",)),
        student("2", "Bo", "2027-02-03 00:01"),
        student("3", "Cy", team="North"),
        student("4", "Cy", team="North"),
        student("6", "Flo", "2027-02-03 00:01", extended="2027-02-02 12:00"),
    ],
    [],
    absent=[student("5", "Ed", "", files=False)],
)


@pytest.fixture
def decide(tmp_path):
    def decide(text, roster=ROSTER, encoding="utf-8"):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return DecidedClass(roster, read_adjustments(tmp_path / "a.csv", CONFIG), CONFIG)

    return decide


def test_reusable_comments_give_a_mark_unless_a_row_does(decide):
    rows = (
        "#a,reusable,margin_width,-1.5,No factor\n#b,reusable,margin_width,5,No norm\n"
        "1,use,margin_width,#A,\n2,use,margin_width,#a,\n2,use,margin_width,#b,\n"
        "6,use,margin_width,#b,\n6,mark,margin_width,3,\n"
        "North,mark,margin_width,2,\n3,use,margin_width,#a,\n"
    )
    decisions = decide(HEADER + rows).decisions
    marks = {who: one.hand_marks["margin_width"] for who, one in decisions.items()}
    assert marks == {"1": 4.5, "2": 0, "3": 4.5, "4": 2, "6": 3}
    assert decisions["2"].task_comments["margin_width"] == "No factor (-1.5)\nNo norm (-5)"
    assert decisions["6"].task_comments["margin_width"] == "No norm"
    with pytest.raises(UsageError, match="row 2: margin_width has no reusable comment '#c'"):
        decide(HEADER + "1,use,margin_width,#c,")


def test_an_accepted_mark_lapses_with_the_mark_or_the_code(decide):
    decided = decide(HEADER + "1,accept,margin_width,1.5,code 0123abcd")
    assert not decided.decisions["1"].hand_marks

    def accepted(score, digest):
        task = TaskResult("margin_width", "ex09_margins", "required", "failed", score, 6)
        return decided.accepted("1", Result([task], "", 0, "1", digest))

    assert accepted(1.5, "0123abcd99") == {"margin_width"}
    assert accepted(3, "0123abcd99") == accepted(1.5, "ffffffff99") == set()


def days(decided):
    return {who: one.lateness.days for who, one in decided.decisions.items() if one.lateness}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + '1,mark,margin_width,4.5,"Près, du but"\n', "utf-8"),
        (HEADER.upper() + '\r\n,,,,\r\n1.0,Mark,Margin_Width,"4,5","Près, du but",,\r\n', "cp1252"),
        (
            "sep=;\nStudent;Action;Task;Value;Comment\nANN LÉ;mark;margin_width;4,50;Près, du but",
            "utf-8-sig",
        ),
        (
            "Week 2\n\n\tvalue\tstudent\taction\ttask\tcomment\twho\n"
            "\t4.5\tann@example.org\tmark\tmargin_width\tPrès, du but\tTA",
            "utf-16",
        ),
        (HEADER.replace(",", ", ") + '1, mark, margin_width, 4.5, "Près, du but"\n', "utf-8"),
    ],
    ids=range(5),
)
def test_the_table_as_spreadsheets_save_it(decide, text, encoding):
    expected = Decisions({"margin_width": 4.5}, {"margin_width": "Près, du but"})
    assert decide(text, encoding=encoding).decisions["1"] == expected


def test_a_name_is_the_same_with_a_curled_apostrophe():
    assert cell_key("Bo O’Neil") == cell_key("bo o'neil") != cell_key("Bo Neil")


def test_times_from_the_lms_and_from_rows(decide):
    assert days(decide(HEADER)) == {"2": 2, "6": 1}  # 00:01 in Berlin is 23:01 UTC
    decided = decide(
        HEADER
        + "2,due,,2027-02-02,\n6,due,,2027-02-03T00:00Z,\n"
        + "1,submitted,,9.2.2027 10:00,\n5,due,,2027-03-01,"
    )
    assert days(decided) == {"1": 8, "2": 1}
    assert decided.decisions["1"].lateness.percent == 50
    assert "5" not in decided.decisions


def test_a_partner_gets_the_marks_and_the_lateness_but_not_the_excuse(decide):
    decided = decide(
        HEADER + "Ed,partner,,Bo,\n1,partner,,5,\n2,mark,margin_width,3,Half\n"
        "1,mark,margin_width,5,\n2,excuse,,,Private\n2,comment,,,Good\n5,comment,,,Yours"
    )
    files = {one.id: one.members for one in decided.roster.students}
    assert files["1"] == files["5"] == files["2"]
    ann, bo, ed = (decided.decisions[who] for who in "125")
    assert (ed.hand_marks, ed.comment, ed.partner) == ({"margin_width": 3}, "Good\nYours", "Bo")
    assert (ann.hand_marks, ann.task_comments) == ({"margin_width": 5}, {})
    assert (bo.excused, bo.comment, ed.excused, ed.lateness.days) == (True, "Good", False, 2)
    assert Decisions.from_json(ed.to_json()) == ed


def test_a_members_row_goes_before_the_teams(decide):
    decided = decide(HEADER + "4,mark,margin_width,1,\nnorth,mark,margin_width,2,")
    assert [decided.decisions[who].hand_marks["margin_width"] for who in "34"] == [2, 1]


def test_without_the_lms_list_only_a_partner_can_be_new(decide):
    folders = replace(ROSTER, students=[replace(ROSTER.students[0], rows={})], absent=[])
    decided = decide(HEADER + "zoe,comment,,,Hi\nzoe,partner,,1,", folders)
    assert [one.id for one in decided.roster.students] == ["1", "zoe"]
    with pytest.raises(UsageError, match="row 2: no student 'zoe'"):
        decide(HEADER + "zoe,excuse,,,", folders)


def test_one_table_for_the_term(decide):
    decided = decide(f"assignment,{HEADER}Week1,1,mark,roc_auc,1,\nweek2,2,excuse,,,")
    assert (decided.decisions["1"], decided.decisions["2"].excused) == (Decisions(), True)
    with pytest.raises(UsageError, match=r"row 2: .* assignment 'wek2'"):
        decide(f"assignment,{HEADER}wek2,2,excuse,,,")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("9,excuse,,,", "no student '9'"),
        ("Cy,excuse,,,", "any of 3, 4"),
        (",excuse,,,", "names no student"),
        ("1,marks,margin_width,1,", "Did you mean mark?"),
        ("1,mark,margin_widht,1,", "Did you mean margin_width?"),
        ("1,mark,roc_auc,1,", "not a task of week2"),
        ("1,mark,,1,", "needs a task"),
        ("1,mark,margin_width,6.5,", "from 0 to 6"),
        ("1,mark,margin_width,-1,", "from 0 to 6"),
        ("1,mark,margin_width,nan,", "from 0 to 6"),
        ("1,mark,margin_width,,", "from 0 to 6"),
        ("1,mark,margin_width,4,5", "Write 4.5"),
        ("1,mark,margin_width,4,5,Fine", "longer than the header"),
        ('1,comment,,,"Open\n2,excuse,,,', "stray double quote"),
        ("2,mark,hinge_losses,2,", "row 2. Keep one"),
        ("1,comment,,,", "is empty"),
        ("1,due,,2027-02-30 12:00,", "not a day that exists"),
        ("1,due,,2/3/2027 12:00,", "day or the month first"),
        ("1,excuse,margin_width,,", "whole assignment"),
        ("1,excuse,,no,", "takes no value"),
        ("1,partner,,9,", "no student '9'"),
        ("1,partner,,Ed,", "handed in nothing"),
        ("1,partner,,1,", "circle"),
    ],
)
def test_a_wrong_row_is_named(decide, row, reason):
    with pytest.raises(UsageError, match=r"a\.csv, row 4\b.*" + re.escape(reason)):
        decide(f"{HEADER}2,mark,hinge_losses,1,\n\n{row}\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1,excuse,,,", "whose header is"),
        ("student,action,task,value,comments\n", "'comments'"),
        ("student,action,value,value\n", "twice"),
        ("PK\3\4\0\0", "save it as CSV"),
    ],
)
def test_a_wrong_file_is_named(decide, text, reason):
    with pytest.raises(UsageError, match=reason):
        decide(text)


def test_the_lms_only_gives_more_time_and_a_pair_has_the_most(decide):
    late = "2027-02-04 12:00"
    students = [
        student("1", extended="2027-01-20 12:00"),  # granted before the deadline was moved
        student("2", submitted=late, extended="2027-02-05 12:00"),
        student("3", extended="2027-02-02 12:00"),
    ]
    decided = decide(HEADER + "3,partner,,2,", replace(ROSTER, students=students))
    assert days(decided) == {}
    assert "Moodle gives more time, which counts: 2, 3." in decided.roster.notes


def test_another_weeks_time_is_never_used_in_silence(decide):
    assert "row 2 gives 1 less time" in decide(HEADER + "1,due,,2027-01-27,").roster.notes[0]
    with pytest.raises(UsageError, match="row 3: a time holds for one assignment"):
        decide(f"assignment,{HEADER}week1,2,due,,2027-01-27,\n,1,due,,2027-01-27,")


def test_who_joins_a_team_gets_nothing_of_one_members_own(decide):
    rows = "North,mark,margin_width,2,\nNorth,comment,,,Good\nEd,partner,,North,\n"
    decided = decide(HEADER + rows + "3,mark,margin_width,0,Absent\n3,comment,,,See me")
    assert decided.decisions["5"] == Decisions({"margin_width": 2}, {}, "Good", partner="North")


def test_a_number_with_two_meanings_is_pointed_out(decide):
    students = [student("1", "Ann"), student("2", aliases=("1",)), student("3", team="1")]
    notes = decide(HEADER + "1,excuse,,,", replace(ROSTER, students=students)).roster.notes
    assert "1 was taken to be Ann, but is also another id, name or team of 2, 3" in notes[0]


def test_a_teams_name_may_be_among_its_members_aliases(decide):
    students = [student(id, team="North", aliases=("North",)) for id in "34"]
    decided = decide(HEADER + "North,excuse,,,", replace(ROSTER, students=students))
    assert all(decided.decisions[who].excused for who in "34")


def test_canvas_cannot_pass_its_late_policy_to_a_partner(decide):
    late = replace(student("1", submitted=""), late=True)
    decided = decide(HEADER + "5,partner,,1,", replace(ROSTER, layout="canvas", students=[late]))
    assert "late policy does not reach 5" in decided.roster.notes[0]


def test_a_decimal_comma_is_not_lost_in_a_column_of_ones_own(decide):
    with pytest.raises(UsageError, match=r"Write 4\.5"):
        decide("student,action,task,value,marker,comment\n1,mark,margin_width,4,5")


def test_an_exact_name_goes_before_a_loose_one(decide):
    students = [
        student("1"),
        student("7", team="01"),
        student("8", team="02"),
        student("9", team="2"),
    ]
    teams = replace(ROSTER, students=students)
    for typed, meant in (("01", "7"), ("1", "1"), ("02", "8"), ("2", "9")):
        decisions = decide(f"{HEADER}{typed},excuse,,,", teams).decisions
        assert [who for who, one in decisions.items() if one.excused] == [meant]
    with pytest.raises(UsageError, match="any of the teams 02, 2"):
        decide(HEADER + "002,excuse,,,", teams)


@pytest.mark.parametrize(
    ("cell", "text"),
    [("'-1 for style", "-1 for style"), ("'=x", "=x"), ("'@you", "@you"), ("'tis '+'", "'tis '+'")],
)
def test_an_apostrophe_that_guards_a_cell_is_no_part_of_it(decide, cell, text):
    decided = decide(f"{HEADER}1,mark,margin_width,'+2,{cell}").decisions["1"]
    assert decided == Decisions({"margin_width": 2}, {"margin_width": text})


def test_a_timestamp_in_doubt_is_named_and_costs_nothing(decide):
    students = [
        student("1", submitted="2027-02-09 20:00:00.0 CST"),
        student("2", submitted="2027-02-02 00:30:00.0 CET"),
    ]
    decided = decide(HEADER, replace(ROSTER, layout="nbgrader", students=students))
    assert days(decided) == {"2": 1} and "CST does not say" in decided.roster.notes[0]


def test_a_students_own_times_are_stored_for_work_on_time_too(decide):
    decided = decide(HEADER + "1,due,,2027-02-09 12:00Z,\n1,submitted,,2027-02-08 12:00Z,")
    stored = Decisions.from_json(json.loads(json.dumps(decided.decisions["1"].to_json())))
    assert (stored.lateness, stored.due.day, stored.submitted.day) == (None, 9, 8)
    assert decided.decisions["2"].due is None
