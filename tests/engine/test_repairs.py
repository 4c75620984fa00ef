"""Marks by the size of the smallest repair, in a small course of plain Python."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from grader.calling.tracebacks import message_of
from grader.classroom.batch.appeal import marked_by_another_rubric
from grader.course.syllabus import course as built_in
from grader.course_choice import choose_course
from grader.engine.rubric import Rule
from grader.process.remote import RemoteRunner
from grader.session import Session, Settings
from grader.submission import Source, Submission

COURSE = """
from grader.scheme import MISSED_IDEA, Case, Course, Examples, Exercise, Task, equals

def cases(*lists):
    return Examples(*(Case(xs=xs) for xs in lists))

task = Task("squares", 4, equals(lambda xs: [x * x for x in xs if x > 0]))
task.check("lists", cases([3, -1, 4], [], [5, 1, 3], [-2, 6, 7, -3], [4, 9]))
task.check("zeros", cases([0, 3], [2, 0, 5]), hidden=True)
task.acts_like(
    "first", "Only one.", "", lambda xs: [x * x for x in xs if x > 0][:1], keeps=MISSED_IDEA
)
task.acts_like(
    "doubles", "Doubled.", "", lambda xs: [x + x for x in xs if x > 0], keeps=MISSED_IDEA, caps=True
)
course = Course("Lists", [Exercise("ex01_lists", "Lists", tasks=[task])], name="lists")
"""
SOLUTION = """def squares(xs):
    ### BEGIN SOLUTION
    return [pow(x, 2) for x in xs if x > 0]
    ### END SOLUTION
"""
RIGHT = """def squares(xs):
    out = []
    for x in xs:
        if x > 0:
            out.append(x * x)
    return out
"""
FIRST_ONLY = ("x * x)\n", "x * x)\n            break\n")


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "solutions").mkdir()
    (folder / "course.py").write_text(COURSE)
    (folder / "solutions/ex01_lists.py").write_text(SOLUTION)
    with Session(Settings(choose_course(folder))) as session:
        yield session


def written(*faults, filename="ex01_lists.py"):
    text = RIGHT
    for right, wrong in faults:
        assert right in text
        text = text.replace(right, wrong)
    return Submission((Source("ex01_lists", filename, text),))


def mark(session, *faults, **where):
    return session.grade(written(*faults, **where))["squares"]


NO_COLON, SQUARE_BRACKETS = ("in xs:", "in xs"), ("append(x * x)", "append[x * x]")
MISSPELT, NOT_RETURNED = ("in xs", "in xz"), ("return out", "print(out)")


@pytest.mark.parametrize(
    ("faults", "score", "repair"),
    [
        ([MISSPELT], 3, [("name", 3)]),
        ([MISSPELT, SQUARE_BRACKETS], 2, [("name", 3), ("brackets", 5)]),
        (
            [MISSPELT, SQUARE_BRACKETS, NOT_RETURNED],
            1,
            [("name", 3), ("brackets", 5), ("return", 6)],
        ),
        ([NO_COLON], 3, [("syntax", 3)]),
        ([NO_COLON, SQUARE_BRACKETS], 2, [("syntax", 3), ("brackets", 5)]),
        (
            [("x * x", "square(x)"), ("out\n", "out\ndef square(x)\n    return x * x\n")],
            3,
            [("syntax", 7)],
        ),
        ([("x > 0", "x >= 0"), MISSPELT], 2, [("name", 3), ("comparison", 4)]),  # a hidden check's
    ],
)
def test_each_edit_costs_a_quarter(session, faults, score, repair):
    result = mark(session, *faults)
    assert (result.score, [(one["kind"], one["line"]) for one in result.repair]) == (score, repair)
    assert result.line == repair[0][1] and result.status != "passed"


def test_a_repair_sizes_a_named_mistake_unless_it_caps_or_has_credit(session, monkeypatch):
    slip, idea = mark(session, FIRST_ONLY), mark(session, ("x * x", "x + x"))
    assert (slip.mistake, slip.score, slip.line) == ("first", 3, 6)
    assert (idea.mistake, idea.score, idea.line) == ("doubles", 1, 5)
    strict = replace(session.settings, rule=Rule(credit={"squares.first": 0.1}))
    monkeypatch.setattr(session, "settings", strict)
    assert mark(session, FIRST_ONLY).score == 0.4


def test_a_formula_that_fits_only_some_results_is_withdrawn_by_a_slip(session):
    with session.grading(written(("return out", "return out[: len(out) // len(out)]"))) as marker:
        before, after = marker.provisional("squares"), marker.marked("squares")
    assert (before.mistakes, before.basis, before.score) == (["first"], "attempt", 1)
    assert (after.mistakes, after.basis, after.score) == ([], "slip", 3)


def test_a_piece_of_the_solution_counts_twice_and_is_never_shown(session):
    work = written(("x * x", "hash(str(x)) % 7"))
    result = session.grade(work)["squares"]
    assert (result.score, result.repair[0]["kind"], result.line) == (2, "borrowed", 5)
    assert "pow" not in str(vars(result))


@pytest.mark.parametrize("body", ["return [9, 16]", "return xs", "return len(xs)", "not sure yet"])
def test_nonsense_is_not_rewritten_into_an_answer(session, body):
    result = mark(session, (RIGHT.partition("\n")[2], f"    {body}\n"))
    assert (result.score, result.repair) == (0, [])


def test_edits_that_loop_or_swell_are_ended_without_costing_a_worker(session, monkeypatch):
    ends, run = set(), RemoteRunner.run

    def watched(runner, request):
        reply = run(runner, request)
        ends.update(outcome.error.kind for outcome in reply.outcomes if outcome.error)
        return reply

    monkeypatch.setattr(RemoteRunner, "run", watched)
    monkeypatch.setattr(RemoteRunner, "_wind_up", lambda *_: pytest.fail("a worker was ended"))
    swelling = "    pad = [0]\n    while len(pad) < 4:\n        pad += pad\n    return out[1:]"
    assert mark(session, ("    return out", swelling)).score == 3
    assert "OutOfBounds" in ends and "MemoryError" not in ends


def test_a_notebooks_line_is_named_with_its_cell(session):
    result = mark(session, MISSPELT, filename="hw.ipynb, cell 4")
    assert "line 3 of cell 4" in result.why


def test_an_appeal_knows_a_mark_that_another_rubric_gave(session):
    fresh = session.grade(written(MISSPELT))
    lower = replace(fresh, tasks=[replace(fresh.tasks[0], score=0)])
    assert marked_by_another_rubric(replace(lower, rubric_version=1), fresh) == ["squares"]
    assert marked_by_another_rubric(lower, fresh) == []


def test_a_long_error_keeps_its_cause_and_loses_a_pasted_traceback():
    frames = '  File "/somewhere/lib.py", line 8, in fit\n    go()\n' * 40
    pasted = f"\nAll failed.\nTraceback (most recent call last):\n{frames}ValueError: No groups.\n"
    assert message_of(ValueError(pasted)) == "All failed.\nValueError: No groups."
    assert message_of(ValueError("x" * 9000 + " the cause")).endswith("the cause")


@pytest.mark.parametrize(
    ("top", "body", "score"),
    [
        ("", "max(0, 1 - y * (X @ w + b))", 1.5),
        ("import numpy as np", "max(0, 1 - y * (X @ w + b))", 1.5),
        ("", "np.maximum(0, 1 - y * (X @ w - b))", 1),  # here the import is a second fault
    ],
)
def test_an_unused_import_changes_no_repair(top, body, score):
    code = f"{top}\ndef hinge_losses(w, b, X, y):\n    return {body}\n"
    submission = Submission((Source("ex09_margins", "ex09_margins.py", code),))
    with Session(Settings(built_in)) as session:
        assert session.grade(submission, ["hinge_losses"])["hinge_losses"].score == score


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses memory at once")
def test_an_edit_is_refused_a_large_allocation(session):
    def peak_of(*faults):
        peaks, close = [], RemoteRunner.close

        def noting(runner, grace=0):
            if runner._process:
                status = Path(f"/proc/{runner._process.pid}/status").read_text()
                peaks.append(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024)
            return close(runner, grace)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(RemoteRunner, "close", noting)
            return mark(session, *faults).score, max(peaks)

    # Most edits of `size` make the next line ask for 300 MB or more.
    greedy = "    size = 0\n    len(b'x' * (300_000_000 * size))\n    return out[1:]"
    (score, peak), (_, usual) = peak_of(("    return out", greedy)), peak_of()
    assert score == 3
    assert peak < usual + 150
