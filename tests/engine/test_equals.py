"""`equals` on the values that courses use, each sent as a worker would send it."""

import datetime as dt
import math
import subprocess
import sys
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from grader.calling import wire
from grader.calling.call import Call, directly
from grader.calling.protocol import Outcome, Problem
from grader.engine.run import Run
from grader.scheme import Case, Examples, Task, equals, expect

NAN, INF = math.nan, math.inf
Point = namedtuple("Point", "x y")
DAYS = pd.to_datetime(["2020-01-01", "2020-01-02", None])
MIXED = pd.DataFrame(
    {
        "name": ["a", None, "c"],
        "day": DAYS,
        "zoned": DAYS.tz_localize("Europe/Paris"),
        "wait": DAYS - DAYS[0],
        "month": DAYS.to_period("M"),
        "kind": pd.Categorical(["u", "v", None]),
        "band": pd.cut([1, 5, 9], [0, 4, 10]),
        "count": pd.array([10**17, None, 3], "Int64"),
        "flag": pd.array([True, None, False], "boolean"),
        "share": [0.5, NAN, INF],
        "tags": [[1], [], [2, 3]],
    }
)
NUMBERS = pd.DataFrame({"x": [10**17, 2], "y": [0.5, 4.0]}, index=[10, 20])
GROUPED = MIXED.groupby(["name", "day"], dropna=False)["share"].sum()


def judged(definition, function, judge=None, options={}, /, **arguments):  # noqa: B006
    case = Case(**arguments)
    task = Task("f", 1, judge or equals(definition), ("", "", ""), **options)
    task.check("all", Examples(case))
    call = Call(function)
    value = wire.decode(wire.encode([directly(call, **case.args)]))[0]
    broke = Problem(call.broke[0][0], "") if call.broke else None
    return Run(task.checks[0], case, Outcome(value, broke=broke))


def complaint(got, expected):
    wrong = judged(lambda n: expected, lambda n: got, n=1).wrong
    return wrong and str(wrong)


def nested(value, depth):
    return {"in": [nested(value, depth - 1), "x"]} if depth else value


VALUES = [
    *(NAN, INF, -INF, True, None, "", 2**64 + 1, -(10**5000), [10**400, 1.5], [NAN, "a"]),
    *({NAN}, {(1, 2): {3}}, {dt.date(2020, 1, 1): 1}, Point(1, "a"), (), Fraction(1, 3)),
    *(dt.timedelta(1), np.array([2**64 - 1], np.uint64), DAYS, DAYS.to_numpy(), Decimal("0.1")),
    *(MIXED, MIXED.T, MIXED.iloc[:0], MIXED[[]], NUMBERS, GROUPED, GROUPED.unstack()),
    *(MIXED[name] for name in MIXED),
    *(MIXED.set_index(name) for name in MIXED.columns[:-1]),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
@pytest.mark.parametrize("depth", [0, 12])
def test_a_value_equals_itself_and_nothing_else(value, depth):
    assert complaint(nested(value, depth), nested(value, depth)) is None
    assert complaint(nested(7, depth), nested(value, depth))
    assert complaint(nested(value, depth), nested(7, depth))


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (1e30, 10**30),
        (10**30, 1e30),
        (1e9, 10**9),
        ({0.1 + 0.2, 1.0}, {0.3, 1.0}),
        ({(0.1 + 0.2, "a"): 1}, {(0.3, "a"): 1}),
        ((1, 2), [1, 2]),
        (Point(1, 2), (1, 2)),
        (Counter("aab"), {"a": 2, "b": 1}),
        (DAYS[0], dt.datetime(2020, 1, 1)),
        (np.datetime64("2020-01-01", "ns"), DAYS[0]),
        (NUMBERS["y"], np.array([0.5, 4])),
        (MIXED["kind"].astype(object), MIXED["kind"]),
        (NUMBERS["y"].rename("other") + 1e-9, NUMBERS["y"]),
        ([NUMBERS["y"]] * 2, [NUMBERS["y"]] * 2),
    ],
)
def test_another_form_of_the_answer_passes(got, expected):
    assert complaint(got, expected) is None


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        (False, True, "is False, but should be True."),
        ((3, 1), (1, 3), "is (3, 1), but should be (1, 3)."),
        ((1,), (2.0,), "is (1,), but should be (2.0,)."),
        (Point(1, 2), Point(1, 3), "is Point(x=1, y=2), but should be Point(x=1, y=3)."),
        ({0.31}, {0.3}, "lacks the member 0.3."),
        (0.0, NAN, "is 0.0, but should be nan."),
        (-INF, INF, "is -inf, but should be inf."),
        (10**9 + 1, 10**9, "is 1000000001, but should be 1000000000."),
        (1e9 + 1, 10**9, "is 1000000001.0, but should be 1000000000."),
        ([10**17 + 1, 0.5], [10**17, 0.5], "is [100000000000000001, 0.5]"),
        (np.arange(9) + 2**62 + 1, np.arange(9) + 2**62, "Entry [0] is 4611686018427387905"),
        ({"a": [10**30 + 1]}, {"a": [10**30]}, f"at 'a' is [{10**30 + 1}]"),
        ([10**5000 + 1], [10**5000], "digits, ending in 000000000001"),
        (dt.date(2020, 1, 2), dt.date(2020, 1, 1), "is datetime.date(2020, 1, 2)"),
        (NUMBERS.to_numpy(), NUMBERS, "should be a DataFrame, but it is an array"),
        (NUMBERS[["y"]], NUMBERS["y"], "should be a Series, but it is a DataFrame"),
        (NUMBERS.set_axis(["y", "x"], axis=1), NUMBERS, "column labels ['y', 'x']"),
        (NUMBERS.reset_index(drop=True), NUMBERS, "row labels [0, 1], but should have [10, 20]"),
        ([NUMBERS.reset_index(drop=True)], [NUMBERS], "at 0 has the row labels"),
        ((NUMBERS["y"].set_axis([1, 2]),) * 2, (NUMBERS["y"],) * 2, "at 0 has the row labels"),
        (NUMBERS.assign(x=NUMBERS.x + 1), NUMBERS, "in column 'x' in row 10 is 1000000000000"),
        (MIXED.assign(name=["a", "b", "c"]), MIXED, "in column 'name' in row 1"),
        (MIXED.assign(day=DAYS + pd.Timedelta(1)), MIXED, "in column 'day' in row 0"),
        (GROUPED.swaplevel(), GROUPED, "row labels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_difference_is_shown_as_python_shows_it(got, expected, words):
    assert words in complaint(got, expected)


def test_a_judge_can_print_an_integer_of_any_length():
    run = judged(lambda n: 1, lambda n: [10**5000], n=1)
    assert f"{run.value[0]}" == "<an integer of about 5001 digits, ending in 000000000000>"


def total(values):
    return sum(values)


def by_a_judge(run):
    expect(run.value, total(run["values"]))


@pytest.mark.parametrize("scale", [1e-30, 1e-12, 1e-7, 1e-4, 1.0, 1e7, 1e30])
def test_the_tolerance_follows_the_scale_of_the_inputs(scale):
    def passes(definition, function, *values, judge=None):
        return not judged(definition, function, judge, values=[v * scale for v in values]).failed

    for definition in (total, lambda v: 1 / sum(v) ** 1, lambda v: [sum(v) ** 2, 1.0]):
        assert passes(definition, lambda v, f=definition: np.multiply(f(v), 1 + 1e-9), 1.0, 1.0)
        assert not passes(definition, lambda v, f=definition: np.multiply(f(v), 1.01), 1.0, 1.0)
    assert not passes(total, lambda v: 0, 1.0, 1.0)
    assert not passes(total, lambda v: 0, 1.0, 1.0, judge=by_a_judge)
    assert not passes(lambda v: max(v[0], 0), lambda v: v[0], -1.0)
    # Honest rounding, in a result of the inputs' scale and in one that has no unit.
    assert passes(total, lambda v: sum(v[::-1]), 0.1, 0.2, -0.3)
    assert passes(math.fsum, lambda v: 1e-16 * scale, 0.1, -0.1)
    assert passes(lambda v: sum(v) / v[0], lambda v: 1e-16, 0.1, -0.1)
    assert not passes(total, lambda v: v[0] / 10, 0.1, -0.1)


def test_large_inputs_excuse_neither_an_unstable_formula_nor_the_wrong_side_of_a_tie():
    times = 1e9 + np.array([0.1, 0.2, 0.3])
    assert judged(np.var, lambda a: (a**2).mean() - a.mean() ** 2, a=times).failed
    assert judged(lambda a, b: a * (a > b), lambda a, b: 1e20, a=1e30, b=1e30).failed
    assert judged(lambda v: v * 2, lambda v: v.round(9) * 2, v=np.array([1e-30, 1])).failed
    assert judged(lambda: 6.6e-34, lambda: 0).failed
    assert not judged(
        lambda z: np.logaddexp(0, -z), lambda z: np.log(1 + np.exp(-z)), z=99.0
    ).failed


@dataclass
class Basket:
    items: list


@pytest.mark.parametrize(
    ("argument", "change"),
    [
        ({"a": [3, 1]}, lambda v: v["a"].sort()),
        ({"a": 1}, lambda v: v.update(a=2)),
        (Point([2, 1], 0), lambda v: v.x.sort()),
        (defaultdict(list, a=[{"b": {1}}]), lambda v: v["a"][0]["b"].add(2)),
        (OrderedDict(a=np.zeros(2)), lambda v: v["a"].fill(1)),
        (deque([[1]], 3), lambda v: v[0].clear()),
        (np.array([[1], [2, 3]], object), lambda v: v[0].clear()),
        (Basket([Basket([1])]), lambda v: v.items[0].items.pop()),
        ([NUMBERS], lambda v: v[0].__imul__(2)),
        (NUMBERS, lambda v: setattr(v, "index", v.index.rename("id"))),
        (MIXED, lambda v: v["tags"][0].append(1)),
        (MIXED["name"], lambda v: v.pop(0)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_argument_is_a_deep_copy_of_its_type_and_a_change_to_it_fails(argument, change):
    def changing(value):
        change(value)
        return 1

    before = repr(argument)
    assert not judged(lambda v: 1, lambda v: type(v) is type(argument), v=argument).failed
    assert judged(lambda v: 1, changing, v=argument).broke.kind == "changed-input"
    allowed = {"may_change_arguments": True}
    assert not judged(lambda v: 1, changing, None, allowed, v=argument).failed
    assert repr(argument) == before


@pytest.mark.parametrize(
    "argument",
    [DAYS, pd.Categorical(["a", None]), np.random.default_rng(1), {"f": len}, Decimal("nan")],
    ids=lambda value: type(value).__name__,
)
def test_reading_an_argument_is_no_change(argument):
    assert not judged(lambda v: True, lambda v: bool(repr(v)), v=argument).failed


def test_a_definition_that_sorts_in_place_leaves_the_case_alone():
    run = judged(lambda v: v.sort() or v, sorted, v=[2, 1])
    assert (run.failed, run["v"]) == (False, [2, 1])


def test_comparing_does_not_import_pandas():
    program = (
        "import sys; from grader.scheme import same; from grader.calling.call import Call;"
        "assert not same(Call(lambda v: [v, object()])({1: (2,)}), [1j]);"
        "sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("got", "expected", "passes"),
    [(1.995e-4, 2e-4, False), (2.0001e-4, 2e-4, True), (0.0, 3e-9, True), (0.5000005, 0.5, True)],
)
def test_a_small_number_with_no_definition_needs_its_first_digits(got, expected, passes):
    run = judged(None, lambda n: got, lambda run: expect(run.value, expected), n=3)
    assert run.failed != passes
