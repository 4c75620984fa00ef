"""What an author may write for each kind of task, and the errors for what they may not."""

# ruff: noqa: E501

from textwrap import dedent

import pytest

from grader.authoring.model_proofs import prove_models
from grader.calling.banned_calls import Bans
from grader.calling.local import LocalRunner
from grader.engine.course_loading import load_course
from grader.engine.scheme_errors import SchemeError
from grader.files import write_tree
from grader.scheme import Task
from grader.session import Session, Settings
from grader.study.live import grade_live
from grader.submission import Source, Submission

SOLUTION = """
import matplotlib.pyplot as plt

### BEGIN SOLUTION
low, name = min([3, 4]), "Ada"
size = low + 1
figure, _ = plt.subplots()
plt.plot([1, 5, 2])
plt.show()
### END SOLUTION

class Cache:
    ### BEGIN SOLUTION
    def __init__(self): self.items = {}
    def put(self, key, value): self.items = {key: value}
    def get(self, key): return self.items.get(key)
    def copy(self): return Cache()
    ### END SOLUTION

def bars(heights, ax):
    ### BEGIN SOLUTION
    ax.bar(range(len(heights)), heights)
    ### END SOLUTION
"""
SCHEME = """
from grader.scheme import *

class Hoarder:
    def __init__(self): self.items = {}
    def put(self, key, value): self.items[key] = value
    def get(self, key): return self.items.get(key)

cache = Task("Cache", 4, bans=["dict.clear"])
cache.steps("forgetting", "c = Cache()\\nfor k in keys:\\n    c.put(k, 1)\\n    print(c.get('a'))", keys="ab")
cache.steps("any", lambda draw: f"c = Cache(); c.put(1, {draw.integer(0, 9)}); c.get(1)")
cache.acts_like("hoards", "Nothing is forgotten.", "", Hoarder, keeps=CONVENTION)
bars = Task("bars", 1, same_plot())
bars.check("three", Examples(Case(heights=[3, 1, 2])))
bars.acts_like("sorts", "Sorted.", "", lambda h, ax: ax.bar(range(3), sorted(h)), keeps=SLIP)
low = variable("low", 1, bans=["sorted"])
low.acts_like("high", "The largest.", "", lambda: 4, keeps=CONVENTION)
size = Task("size", 1)
size.asserts("even", "assert size % 2 == 0")
tasks = [low, size, variable("name", 1), variable("figure", 1, same_plot()), cache, bars]
MORE
course = Course("Kinds", [Exercise("ex01_kinds", "Kinds", tasks=tasks)])
"""
CACHE = dedent(SOLUTION[SOLUTION.index("class Cache") : SOLUTION.index("def bars")])


def course_in(folder, more="", solution=SOLUTION):
    files = {"course.py": SCHEME.replace("MORE", more), "solutions/ex01_kinds.py": solution}
    write_tree(folder, {name: text.encode() for name, text in files.items()})
    return Session(Settings(load_course(folder)))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with course_in(tmp_path_factory.mktemp("kinds")) as opened:
        yield opened


def verdict(session, task, code):
    submission = Submission((Source("ex01_kinds", "ex01_kinds.py", code),))
    with session.grading(submission, LocalRunner) as grading:
        return grading.provisional(task)


@pytest.mark.parametrize("task", ["low", "size", "name", "figure", "Cache", "bars"])
def test_the_solution_passes_and_the_stub_is_to_do(session, task):
    assert verdict(session, task, SOLUTION).status == "passed"
    assert verdict(session, task, session.course.stub("ex01_kinds")).status == "todo"


@pytest.mark.parametrize("task", ["low", "Cache", "bars"])
def test_a_wrong_model_proves_its_mistake(session, task):
    proven, objections = prove_models(session, session.course.tasks[task])
    assert len(proven) == 1 and not objections


def test_none_counts_where_the_method_can_return_a_value(session):
    result = verdict(session, "Cache", CACHE.replace("items = {key: value}", "items[key] = value"))
    assert (result.mistake, result.score) == ("hoards", 2)
    assert "`c.get('a')` (step 4) should be None" in result.detail


def test_bans_hold_in_a_class_and_at_the_top_level(session):
    clearing = CACHE.replace("self.items = {key", "self.items.clear(); self.items = {key")
    assert verdict(session, "Cache", clearing).mistake == "banned-call"
    assert verdict(session, "low", "s = sorted([3, 4])\nlow = s[0]").mistake == "banned-call"
    assert verdict(session, "low", "s = [3, 4]\nsorted(s)\nlow = s[0]").status == "passed"


@pytest.mark.parametrize("value", ["'Bob'", "7", "['Ad']"])
def test_feedback_on_a_variable_keeps_the_answer(session, value):
    result = verdict(session, "name", f"name = {value}")
    assert result.status == "failed" and "Ada" not in result.message


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("Cache().gett(1)", "Step 1 fails with the solution"),
        ("Cache().copy()", "cannot be compared"),
    ],
)
def test_steps_that_prove_nothing_leave_a_blank(tmp_path, steps, words):
    with course_in(tmp_path, f"cache.steps('bad', {steps!r})") as session:
        result = verdict(session, "Cache", CACHE)
    assert result.score is None and words in result.detail


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("assert (f(1), 'why')", "never fail"),
        ("f(1) == 2", "test nothing"),
        ("assert f(", "not Python"),
    ],
)
def test_asserts_that_cannot_fail_are_refused(lines, words):
    with pytest.raises(SchemeError, match=words):
        Task("f", 1).asserts("title", lines)


def test_a_class_is_not_checked_as_a_function(tmp_path):
    with pytest.raises(SchemeError, match="Cache is a class"):
        course_in(tmp_path, "cache.check('x', Examples(Case()))")


@pytest.mark.parametrize(
    ("ban", "words"), [("dict", "written in C"), ("list.__contains__", "operator")]
)
def test_a_ban_that_cannot_hold_says_why(ban, words):
    assert words in Bans([ban]).faults[ban]


def test_a_notebooks_live_objects_are_checked_alike(session):
    names = {"__name__": "__main__"}
    exec(SOLUTION.replace("plt.show()", "plt.close()"), names)
    for task in ("low", "size", "figure", "Cache", "bars"):
        assert grade_live(session, task, names[task], names)[0].status == "passed"
    assert grade_live(session, "low", 4, names)[0].score == 0.5


def test_a_small_number_is_not_repaired_as_an_edit_may_hit_it_by_chance(session):
    code = Source("ex01_kinds", "ex01_kinds.py", "values = [3, 4]\nlow = len(values) - 1")
    assert session.grade(Submission((code,)), ["low"])["low"].score == 0


def test_two_blocks_may_not_change_one_variable(tmp_path):
    later = "### BEGIN SOLUTION\nname[0] = 'B'\nsize = 2\n### END SOLUTION\n"
    with pytest.raises(SchemeError, match="second solution block changes"):
        course_in(tmp_path, solution=SOLUTION.replace("size = low + 1", "") + later)
