"""Code that holds no idea of the subject gets no name of it, and next to no marks."""

import pytest

from grader.course.syllabus import course as built_in
from grader.engine.cases import CaseOptions
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.store import Store
from grader.engine.diagnosis.diagnose import GENERAL_MISTAKES
from grader.session import Session, Settings
from grader.submission import Source, Submission

TASKS = [name for name, task in built_in.tasks.items() if task.kind != "question"]
GENERAL = {mistake.id for mistake in GENERAL_MISTAKES}
NO_IDEA = [
    "raise OSError('no such file')",
    "return args[0].shaep",
    "return {repr(args)[-40:]}",
    "return {'result': repr(args)[-40:]}",
    "return object()",
    "return args[0]",
    "return len(repr(args[-1])) * 1.37",
    "return [len(repr(arg)) for arg in args] * 5",
]
# The right result's shape and type, with other contents.
REFILLED = """
import numpy as _np

_right = {task}

def _refilled(value, rng):
    if isinstance(value, list | tuple):
        return [_refilled(part, rng) for part in value]
    array = _np.asarray(value)
    if array.dtype.kind not in "fiub":
        return value
    top = 1 if array.dtype.kind == "f" else array.max(initial=1) + 1
    noise = {filling} * rng.random(array.shape) * top
    return (noise >= 1 if array.dtype == bool else noise).astype(array.dtype)[()]

def {task}(*args):
    given = [arg for arg in args if isinstance(arg, _np.random.Generator)]
    return _refilled(_right(*args), given[0] if given else _np.random.default_rng(0))
"""
NOT_NUMBERS = {"make_rbf_model", "plot_grid", "diagnose"}
NUMERIC = [name for name in TASKS if not built_in.tasks[name].part and name not in NOT_NUMBERS]
FAILS_AT_FIRST = """
_right, _calls = {task}, []

def {task}(*args):
    _calls.append(1)
    if len(_calls) == 1:
        raise ValueError("not ready")
    return _right(*args)
"""


@pytest.fixture(scope="module")
def session():
    with Session(Settings(built_in, reference=False)) as session:
        yield session


def provisional(session, task, text, others=()):
    module = built_in.tasks[task].exercise
    with session.grading(Submission((Source(module, f"{module}.py", text), *others))) as marker:
        return marker.provisional(task)


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_exceptions_unreadable_results_and_nonsense(session, task):
    for body in NO_IDEA:
        result = provisional(session, task, f"def {task}(*args):\n    {body}\n")
        assert result.status in ("failed", "error"), body
        assert set(result.mistakes) <= GENERAL, body
        assert result.score <= 0.05 * result.max_score, body


def beside_solution(session, task, wrapper):
    module = built_in.tasks[task].exercise
    sources = {
        path.stem: Source(path.stem, path.name, path.read_text(encoding="utf-8"))
        for path in built_in.solutions.glob("ex*.py")
    }
    text = sources.pop(module).text + wrapper
    return provisional(session, task, text, sources.values())


@pytest.mark.slow
@pytest.mark.parametrize("filling", [0, 1], ids=["zeros", "noise"])
@pytest.mark.parametrize("task", NUMERIC)
def test_nonsense_of_the_right_shape_has_no_name(session, task, filling):
    result = beside_solution(session, task, REFILLED.format(task=task, filling=filling))
    assert result.status == "failed"
    assert set(result.mistakes) <= {"constant"}
    assert result.score <= 0.05 * result.max_score


def test_failures_that_fall_on_one_coding_by_chance_are_not_blamed_on_it(session):
    task = built_in.tasks["threshold_at_fpr"]
    casebook = Casebook(CaseOptions(), Store(None))
    cases = [case.args for check in task.checks[:3] for case in casebook.cases(task, check)]
    unlucky = [args["scores"].tolist() for args in cases if -1 in args["y_true"]]
    wrapper = f"""
_right = threshold_at_fpr

def threshold_at_fpr(y_true, scores, max_fpr):
    return -1e9 if scores.tolist() in {unlucky} else _right(y_true, scores, max_fpr)
"""
    result = beside_solution(session, task.name, wrapper)
    assert (result.status, result.mistakes) == ("failed", [])


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_an_exception_on_the_first_call_alone_has_no_name(session, task):
    result = beside_solution(session, task, FAILS_AT_FIRST.format(task=task))
    assert (result.status, result.mistakes) == ("error", [])


@pytest.mark.parametrize(
    ("task", "parameters", "result"),
    [
        ("margin_width", "w", "np.abs(w)"),
        ("margin_width", "w", "np.abs(w).sum()"),
        ("rbf_kernel", "X, Z, gamma", "np.eye(len(Z))"),
        ("threshold_at_fpr", "y_true, scores, max_fpr", "np.max(scores)"),
        ("safe_threshold", "scores, max_fpr, delta", "scores[0]"),
        ("kfold_indices", "n, k, rng", "[(np.arange(n), np.arange(n))] * k"),
        ("svm_objective", "w, b, X, y, C", "[b + C + X for _ in range(w)]"),
        ("evaluate_at_fpr", "m, X, y, X2, y2, splits, cap", "0.5, len(X) / len(X2), cap / len(y)"),
        ("grid_search", "make, Cs, gammas, X, y, splits", "[make(Cs, X) for a, b in y]"),
    ],
)
def test_nonsense_that_happens_to_match_a_wrong_model(session, task, parameters, result):
    code = f"import numpy as np\ndef {task}({parameters}):\n    return {result}\n"
    found = provisional(session, task, code)
    assert (found.score, set(found.mistakes) - GENERAL) == (0, set())


def test_objects_that_cannot_be_read_are_not_taken_for_a_constant(session):
    result = provisional(session, "margin_width", "def margin_width(w):\n    return lambda: w\n")
    assert result.mistakes == []
    assert result.headline.startswith("A check fails: ")


def test_every_mistake_in_code_has_a_share_and_no_wrong_answer_has():
    misplaced = [
        f"{name}.{mistake.id}"
        for name, task in built_in.tasks.items()
        for mistake in task.mistakes
        if (mistake.keeps is None) != (task.kind == "question")
    ]
    assert misplaced == []
    assert all(mistake.keeps for mistake in GENERAL_MISTAKES)
