"""Each kind of task, in the course that the manual builds, as students would answer it."""

# ruff: noqa: E501

import json
import re
from collections import defaultdict

import pytest

from grader.authoring.stubs import pristine_stubs
from grader.files import PACKAGE, write_tree
from grader.session import read_folder, read_solutions
from grader.submission import Source, Submission

TOP = 'import pandas as pd, numpy as np\ntable = pd.read_csv("data/trips.csv")\n'
TRIPS = "trips = table.dropna()\n"
MEANS = 'mean_minutes = trips.groupby("station").minutes.mean()\n'
DOCK = """
class Dock:
    def __init__(self, capacity):
        self.capacity, self.bikes = capacity, 0
    def park(self, count):
        if count > self.free():
            raise ValueError
        self.bikes += count
    def free(self):
        return self.capacity - self.bikes
"""
INHERITING = """
from dataclasses import dataclass, field
class Full(ValueError): pass
@dataclass
class Rack:
    size: int
    held: list = field(default_factory=list)
    @property
    def bikes(self): return sum(self.held)
class Dock(Rack):
    def free(self): return self.size - self.bikes
    def park(self, n):
        if self.free() < n: raise Full()
        self.held.append(n)
        return self
"""
SPEED = "def speed(k, m):\n    if m <= 0:\n        raise ValueError\n    return k / m * 60\n"
PLOT = "def plot_counts(t):\n    t.groupby('station').size().plot.bar(ylabel='n')\n"


def graded(session, task, code, marked=False):
    """The verdict. Only a `marked` one has been through follow-through and the search for a repair."""
    submission = Submission((Source("ex01_trips", "ex01_trips.py", TOP + code),))
    with session.grading(submission) as grading:
        return grading.marked(task) if marked else grading.provisional(task)


def test_the_manual_builds_the_example(bike_trips):
    manual = (PACKAGE.parent / "docs/kinds-of-task.md").read_text(encoding="utf-8")
    files = defaultdict(list)
    for name, text in re.findall(r"^In `(\S+)`:\n\n```\w+\n(.*?)```", manual, re.M | re.S):
        files[name] += text.split()
    assert len(files) == 4
    assert files == {name: bike_trips.course.files[name].decode().split() for name in files}


def test_solutions_earn_all_but_the_written_answer(bike_trips):
    result = bike_trips.grade(read_solutions(bike_trips.course))
    assert (result.score, result.score_so_far, result.max_score) == (None, 12, 15)


def test_stubs_are_to_do_and_give_nothing_away(bike_trips, tmp_path):
    stubs = pristine_stubs(bike_trips.course)
    assert "groupby" not in stubs["ex01_trips.py"] and "median" in stubs["why_median.md"]
    write_tree(tmp_path, {name: text.encode() for name, text in stubs.items()})
    result = bike_trips.grade(read_folder(bike_trips.course, tmp_path))
    assert {(task.status, *task.flags) for task in result.tasks} == {("todo",)}


@pytest.mark.parametrize(
    ("task", "code"),
    [
        ("trips", "trips = table.copy()\ntrips.dropna(inplace=True)\ntrips.reset_index(drop=True, inplace=True)"),
        ("trips", "trips = None\nfor n, row in table.dropna().groupby(level=0):\n    trips = row if trips is None else pd.concat([trips, row])"),
        ("trips", "trips = table\nfor c in table:\n    trips = trips[trips[c].notna()]\ntrips = None"),
        ("mean_minutes", f"{TRIPS}mean_minutes = 0\n{MEANS}mean_minutes = mean_minutes.sort_values()"),
        ("speed", SPEED),
        ("longest", "max_ = 0\nlen = 3\ndef longest(m): return np.max(m)"),
        ("Dock", INHERITING),
        ("plot_counts", PLOT),
    ],
)  # fmt: skip
def test_right_work_passes(bike_trips, task, code):
    result = graded(bike_trips, task, code)
    assert result.status == "passed", result.message


@pytest.mark.parametrize(
    ("task", "code", "most", "words"),
    [
        ("trips", "trips = table.dropna(inplace=True)", 0.75, "should be a DataFrame"),
        ("trips", f"{TRIPS}trips = trips.head(3)", 0.75, "which is not right"),
        ("trips", "rows = table.dropna(subset='kms')\ntrips = rows", 0.75, "ex01_trips.py:3: The code raised"),
        ("mean_minutes", TRIPS + MEANS.replace("mean()", "median()"), 0.75, "is 13.5, which is not right."),
        ("speed", "def speed(k, m): return k / m * 60", 0.75, "It should raise ValueError"),
        ("speed", "def speed(k, m): raise ValueError", 0, "ValueError"),
        ("longest", "def longest(m):\n    m = m[:]\n    m.sort()\n    return m[-1]", 0, "It calls list.sort."),
        ("longest", "def longest(m): return max(m)", 0, "It calls max."),
        ("longest", "def longest(m): return 0", 0, "longest([4, 19, 8]) is 0"),
        ("Dock", DOCK.replace("raise ValueError", "return"), 0.75, "`dock.park(4)` (step 2) should raise ValueError"),
        ("Dock", DOCK.replace("raise ValueError", "raise KeyError"), 0.75, "KeyError"),
        ("Dock", "class Dock: size = 1", 0, "TypeError"),
        ("plot_counts", PLOT.replace("size()", "km.count()"), 0.75, "a bar at 'Market' that reaches 2"),
    ],
)  # fmt: skip
def test_wrong_work_fails_and_is_told_why(bike_trips, task, code, most, words):
    result = graded(bike_trips, task, code)
    assert result.status in ("failed", "error") and words in result.message, result.message
    assert result.score <= most * result.max_score


def test_a_plot_without_its_label_is_a_slip(bike_trips):
    result = graded(bike_trips, "plot_counts", PLOT.replace("ylabel='n'", ""))
    assert (result.mistake, result.score) == ("plot-text", 1.5)


def test_a_slip_in_a_method_is_repaired(bike_trips):
    result = graded(
        bike_trips, "Dock", DOCK.replace("capacity - self", "capacity + self"), marked=True
    )
    assert (result.slip, result.line, result.score) == (True, 12, 2.25), result.message


@pytest.mark.parametrize(
    ("task", "code", "line", "score"),
    [
        ("mean_minutes", f"{TRIPS}g = trips.groupby('station').minutes\nm = g.sum() * g.size()\nmean_minutes = m", 5, 1.5),
        ("mean_minutes", TRIPS + MEANS.replace("= trips", "= trip"), 4, 1.5),
        ("trips", "trips = table.copy()\ntrips.fillna(0, inplace=True)\nprint(trips)", 4, 0),
    ],
)  # fmt: skip
def test_a_wrong_variable_gets_its_line_and_any_repair(bike_trips, task, code, line, score):
    result = graded(bike_trips, task, code, marked=True)
    assert (result.line, result.score) == (line, score), result.message


def test_a_variables_repair_names_the_cell(bike_trips, tmp_path):
    cells = [TOP, "\nkept = table.km.notna() | table.minutes.notna()", "trips = table[kept]"]
    notebook = [{"cell_type": "code", "source": code, "metadata": {}} for code in cells]
    (tmp_path / "work.ipynb").write_text(json.dumps({"cells": notebook}))
    result = bike_trips.grade(read_folder(bike_trips.course, tmp_path), ["trips"])["trips"]
    assert result.score == 0.75 and "line 2 of cell 2" in result.message


@pytest.mark.parametrize(
    "trips",
    [
        "trips = table.fillna(0)",
        "trips = table.dropna().copy()\ntrips['minutes'] = trips['minutes'] + 1",
        "trips = table.dropna().copy()\ntrips.loc[:, 'minutes'] *= 2",
        "trips = table.dropna()\ntrips.drop(trips.index[:3], inplace=True)",
    ],
)
def test_a_wrong_variable_costs_its_points_once(bike_trips, trips):
    result = graded(bike_trips, "mean_minutes", f"{trips}\n{MEANS}", marked=True)
    assert (result.blocked_by, result.score) == ("trips", 2), result.message


def test_a_later_cell_may_change_a_variable_that_was_checked(bike_trips, tmp_path):
    test = {"nbgrader": {"grade": True, "grade_id": "test-trips"}}
    cells = [(TOP + TRIPS, {}), ('check("trips", points=1)', test), ("trips['pace'] = 1", {})]
    for kept, status in ((cells, "passed"), (cells[::2], "failed")):
        notebook = [{"cell_type": "code", "source": code, "metadata": meta} for code, meta in kept]
        (tmp_path / "work.ipynb").write_text(json.dumps({"cells": notebook}))
        result = bike_trips.grade(read_folder(bike_trips.course, tmp_path), ["trips"])
        assert result["trips"].status == status
