"""The cases at the edges that every `Drawn` check gets, in a course that asks for none."""

import numpy as np
import pytest

from grader.calling.local import LocalRunner
from grader.engine.checking.casebook import Casebook, Solutions
from grader.engine.checking.store import Store
from grader.engine.checking.verdicts import Grading
from grader.scheme import Case, CaseOptions, Drawn, Exercise, Task, equals
from grader.source.student_code import StudentCode
from grader.submission import Source, Submission

IMPORTS = "import math\nimport numpy as np\n"


def some_numbers(draw):
    return Case(x=draw.numbers(draw.integer(1, 9)))


def points(draw):
    size = draw.integer(2, 8)
    return Case(x=np.append(draw.numbers(size), 7.0), y=np.append(draw.numbers(size), 8.0))


def code(text):
    return StudentCode(Submission((Source("ex", "ex.py", IMPORTS + text),)), {"f": "ex"})


def marked(solution, build, seed=0, **options):
    namespace = {}
    exec(IMPORTS + solution, namespace)
    task = Task("f", 1, equals(namespace["f"]), ("a", "b", "c"))
    task.check("any input", Drawn(build, **options))
    Exercise("ex", "Exercise", tasks=[task])
    solutions = Solutions(LocalRunner(code(solution)), "digest")
    return task, Casebook(CaseOptions(seed=seed), Store(None), solutions)


def passes(answer, task, casebook):
    result = Grading([task], code(answer), LocalRunner(code(answer)), casebook)["f"]
    assert not result.grader_fault, result.detail
    return result.status == "passed"


@pytest.mark.parametrize(
    ("solution", "wrong"),
    [
        ("max(x)", "max(-1e9, *x)"),
        ("min(x)", "min(1e30, *x)"),
        ("int(np.argmax(x))", "int(np.argmax(np.maximum(x, -1e18)))"),
        ("np.mean(x)", "np.mean(np.clip(x, -1e6, 1e6))"),
        ("np.mean(x)", "np.mean(np.round(x, 2))"),
        ("np.sign(x)", "np.sign(x) * (abs(x) > 1e-9)"),
        ("abs(x).sum()", "0 if x.sum() == 0 and x.all() else abs(x).sum()"),
        ("x[-1]", "0 if len(x) == 9 else x[-1]"),
        ("int(np.argmax(x))", "int(np.isclose(x, max(x), atol=0).argmax())"),
        ("np.sign(x)", "np.sign(x) * (abs(x) > 1e-9 * max(abs(x)))"),
    ],
)
def test_code_that_is_right_only_on_typical_numbers_fails(solution, wrong):
    def build(draw):
        return Case(
            x=draw.numbers(draw.choice([2, 4]) if "sum" in solution else draw.integer(1, 9))
        )

    course = marked(f"def f(x): return {solution}", build)
    assert passes(f"def f(x): return {solution}", *course)
    assert not passes(f"def f(x): return {wrong}", *course)


def test_some_extra_cases_have_two_values_or_a_rare_class():
    def build(draw):
        return Case(x=draw.numbers(40), y=draw.array((40,), [0, 1]))

    task, casebook = marked("def f(x, y): return y.sum()", build, count=1)
    cases = [case.args for case in casebook.cases(task, task.checks[0])]
    assert any(len(set(case["x"])) == 2 for case in cases)
    assert any(0 < min(np.bincount(case["y"], minlength=2)) <= 7 for case in cases)


def test_a_scheme_may_draw_until_its_values_differ():
    def build(draw):
        for _ in range(200):
            if len(set(x := draw.numbers(3))) == 3:
                break
        return Case(x=x)

    task, casebook = marked("def f(x): return max(x)", build, count=1)
    tied = [case for case in casebook.cases(task, task.checks[0]) if "tied" in case.token]
    assert tied and all(len(set(case.args["x"])) == 3 for case in tied)


def test_some_extra_cases_have_integers_in_every_array():
    task, casebook = marked(
        "def f(x, y): return x[0]", lambda draw: Case(x=draw.numbers(2), y=draw.numbers(2))
    )
    whole = [case for case in casebook.cases(task, task.checks[0]) if "whole" in case.token]
    assert {array.dtype.kind for case in whole for array in case.args.values()} == {"i"}


def test_a_parameter_that_is_rounded_fails():
    course = marked("def f(rate): return 50 * rate", lambda draw: Case(rate=draw.between(0, 1)))
    assert not passes("def f(rate): return 50 * round(rate, 3)", *course)
    assert not passes("def f(rate): return 50 * max(rate, 1e-3) * (rate > 0)", *course)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("solution", "other", "build"),
    [
        (
            "def f(x): return 1 / (1 + np.exp(-x))",
            "def f(x): return [1 / (1 + math.exp(-v)) for v in x]",
            some_numbers,
        ),
        (
            "def f(x): return (x - x.mean()).sum()",
            "def f(x): return x.sum() - len(x) * x.mean()",
            some_numbers,
        ),
        (
            "def f(x, y):\n    a = np.cov(x, y)[0, 1] / x.var(ddof=1)\n"
            "    return a, y.mean() - a * x.mean()",
            "def f(x, y): return np.linalg.lstsq(np.c_[x, np.ones(len(x))], y)[0]",
            points,
        ),
    ],
)
def test_another_sound_method_passes(solution, other, build, seed):
    assert passes(other, *marked(solution, build, seed))


def test_a_case_on_which_the_solution_never_ends_is_left_out():
    count_down = "def f(x):\n    n, v = 0, abs(x[0])\n    while v > 0:\n        n, v = n + 1, v - 1\n    return n"  # noqa: E501
    task, casebook = marked(count_down, some_numbers)
    assert max(abs(case.args["x"][0]) for case in casebook.cases(task, task.checks[0])) <= 6


def test_an_author_can_keep_the_numbers_small():
    for build, options in [
        (some_numbers, {"extremes": False}),
        (lambda draw: Case(x=draw.numbers(3, units=[1.0])), {}),
    ]:
        course = marked("def f(x): return max(x)", build, **options)
        assert passes("def f(x): return max(-7, *x)", *course)


def test_a_token_rebuilds_an_extreme_case_without_seed_or_solutions():
    task, casebook = marked("def f(x): return max(x)", some_numbers, seed=5)
    extreme = casebook.cases(task, task.checks[0])[20:]
    assert len(extreme) >= 15
    for case in extreme:
        _, found = Casebook(CaseOptions(), Store(None)).find(task, case.token)
        np.testing.assert_array_equal(found.args["x"], case.args["x"])
