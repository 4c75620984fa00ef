"""A written answer is found wherever a student puts it, and is blank until a person marks it."""

import json

import pytest

from grader.engine.checking.verdicts import blank_result
from grader.engine.checking.written_answers import add_written_answer
from grader.engine.kinds.written import answer_sheet
from grader.engine.result import Result
from grader.gradescope.results_json import results
from grader.intake import read_submission
from grader.report.final_marks import Decisions, FinalMarks
from grader.report.html import result_page
from grader.report.terminal import report_view
from grader.scheme import written_answer

QUESTION = "Why is the *median* better here?\n\nGive one reason."
TASK = written_answer("why_median", 3, QUESTION)
SHEET = answer_sheet(TASK.name, TASK.writing)
ANSWER = "Outliers <b>pull</b> the mean, café."


def notebook(*cells):
    return json.dumps({"cells": [text(c) if isinstance(c, str) else c for c in cells]})


def text(source, name=None, kind="markdown"):
    marks = {"nbgrader": {"grade_id": name, "grade": True, "solution": True}} if name else {}
    return {"cell_type": kind, "source": source, "metadata": marks}


def found(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = blank_result(TASK)
    add_written_answer(result, TASK.writing, read_submission(folder, []), ["why_median_fails"])
    return result


FILLED = SHEET.replace("YOUR ANSWER HERE", ANSWER)
CODE = text("x = 1", kind="code")


@pytest.mark.parametrize(
    "files",
    [
        {"why_median.md": FILLED},
        {"why_median.md": SHEET + ANSWER},
        {"why_median.md": FILLED + "\0"},
        {"why_median.md": FILLED.replace("\n", "\r\n").encode("utf-16")},
        {"ann_123_456_Why-Median (1).md.txt": ANSWER.encode("cp1252")},
        {"why_median.md": SHEET, "report.md": f"# Report\n## Why median\n{ANSWER}\n## Next\nNo."},
        {"report.md": f"#\xa0Why\xa0median\n{ANSWER}"},
        {"why_median.md": FILLED, "why_median_fails.md": "Another answer."},
        {"a.ipynb": notebook(QUESTION, text(ANSWER, "why_median"), "# Part two", "Intro")},
        {"a.ipynb": notebook(QUESTION, text("YOUR ANSWER HERE", "why_median"), ANSWER, CODE, "x")},
        {"a.ipynb": notebook(CODE, f"## Question\n{QUESTION}", ANSWER, "## Next")},
        {"a.ipynb": notebook("## `why_median`", ANSWER, CODE, "Something else")},
        {"a.ipynb": notebook(text(ANSWER, "why_median", "code"))},
    ],
)
def test_the_answer_is_found_without_what_was_handed_out(tmp_path, files):
    result = found(tmp_path, files)
    assert (result.status, result.score, result.answer) == ("unmarked", None, ANSWER)
    assert not result.flags


@pytest.mark.parametrize(
    "files",
    [
        {"why_median.md": SHEET},
        {"other.py": "why_median = 1"},
        {"a.ipynb": notebook(QUESTION, text("YOUR ANSWER HERE", "why_median"), CODE)},
    ],
)
def test_no_answer_is_still_to_do_and_no_zero(tmp_path, files):
    result = found(tmp_path, files)
    assert (result.status, result.score, result.answer) == ("todo", None, "")


def test_a_document_that_may_hold_the_answer_is_flagged(tmp_path):
    result = found(tmp_path, {"why_median.md": SHEET, "essay.pdf": "%PDF-1.4"})
    assert result.flags == ["The answer may be in essay.pdf, which was not read."]


def test_two_answers_are_both_shown(tmp_path):
    result = found(tmp_path, {"why_median.md": FILLED, "notes.md": "# why_median\nSkew."})
    assert ANSWER in result.answer and "Skew." in result.answer and result.flags


def test_a_changed_text_cell_changes_the_digest(tmp_path):
    digests = set()
    for answer in ("One", "Two"):
        (tmp_path / "a.ipynb").write_text(notebook(CODE, text(answer, "why_median")))
        digests.add(read_submission(tmp_path, []).digest)
    assert len(digests) == 2


def test_every_total_waits_for_the_mark(tmp_path):
    written = found(tmp_path, {"why_median.md": FILLED})
    code = blank_result(TASK)
    code.task, code.kind, code.status, code.score = "mean", "required", "passed", 3
    result = Result([code, written], "", 0, "", "")
    assert (result.score, result.exit_status, FinalMarks(result).score) == (None, 0, None)
    assert FinalMarks(result, Decisions({"why_median": 2})).score == 5
    assert "Score 3 / 3, 1 of 1 passed. Written answers" in report_view(result).plain
    page = result_page(result, "Ann")
    assert "still to be marked" in page and "&lt;b&gt;pull" in page
    report = results(result)
    assert "not your final mark" in report["output"] and "score" not in report["tests"][1]
