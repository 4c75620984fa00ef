import io

import pytest
from rich.console import Console

from grader.engine.result import Result, TaskResult
from grader.report.console import encodable
from grader.report.terminal import next_task, report_view, task_text


def verdict(name, status="failed", kind="required", **more):
    return TaskResult(name, "ex04_nested_cv", kind, status, more.pop("score", 0), 10, **more)


def report(*tasks, notes=()):
    return report_view(Result(list(tasks), "lesson", 0, "1", "", list(notes)))


def test_a_failure_reads_as_reason_case_and_next_step():
    task = verdict(
        "nested_cv_scores",
        score=3,
        file="ex04_nested_cv.py",
        line=31,
        headline="The outer validation rows leak into the search.",
        detail="In outer fold 1, a model of the inner search was fitted on rows 0 and 2, which "
        "that fold holds out.",
        case="8 rows, 2 folds",
        try_it="nested_cv_scores(1)",
    )
    assert task_text(task).splitlines() == [
        "ex04_nested_cv.py:31  nested_cv_scores                                   3 / 10",
        "",
        "  The outer validation rows leak into the search.",
        "  In outer fold 1, a model of the inner search was fitted on rows 0 and 2,",
        "  which that fold holds out.",
        "",
        "  Smallest case:  8 rows, 2 folds",
        "  Try it:         nested_cv_scores(1)",
        "  Next:           foldwise hint nested_cv_scores",
    ]


def test_the_line_to_paste_is_never_wrapped():
    call = f"f({', '.join(['1.0'] * 40)})"
    assert call in task_text(verdict("f", try_it=call))


def test_a_students_text_is_neither_markup_nor_a_terminal_command():
    text = "[blink]x[/nope] :smile: \x1b]0;title\x07\x9b2J\r\u202e\udc80"
    fields = dict.fromkeys(["headline", "detail", "file", "case", "try_it", "output"], text)
    screen = io.StringIO()
    console = Console(file=screen, color_system=None, soft_wrap=True)
    console.print(report(verdict("f", **fields), notes=[text]))
    assert screen.getvalue().count("[blink]x[/nope] :smile:") == 8
    assert screen.getvalue().replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "γ ± ‖w‖² 数"),
        ("cp1252", "g ± ||w||² Shu"),
        ("cp437", "g ± ||w||² Shu"),
        ("ascii", "g +- ||w||2 Shu"),
    ],
)
def test_characters_that_a_code_page_lacks_are_spelled_out(encoding, expected):
    assert encodable("γ ± ‖w‖² 数", encoding) == expected


def test_a_syntax_error_is_shown_once_for_its_file():
    same = {"file": "a.py", "line": 3, "headline": "Syntax error: oops.", "syntax_error": True}
    tasks = [verdict(name, "error", **same) for name in "fg"]
    text = report(*tasks, notes=["a.py:3 was not run: oops"]).plain
    assert text.count("oops") == 1
    assert text.endswith("Next: fix the syntax error in a.py:3")


def test_a_fault_of_the_grader_is_not_shown_as_zero():
    text = report(verdict("f", "ungraded", score=None)).plain
    assert "Score ? / 10" in text
    assert "lesson edition" in text


def test_next_is_begun_work_or_what_blocks_it_and_the_bonus_is_last():
    bonus, first, second = verdict("b", kind="bonus"), verdict("f", "todo"), verdict("g", "todo")
    assert next_task([bonus, first]) is first
    assert next_task([first, verdict("h")]).task == "h"
    assert next_task([first, second, verdict("h", blocked_by="g")]) is second
    assert next_task([verdict("h", "passed")]) is None
