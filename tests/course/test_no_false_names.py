"""Code that holds no idea of the subject gets no name of it, and next to no marks."""

import pytest

from grader.course.syllabus import course as built_in
from grader.engine.diagnose import GENERAL_MISTAKES
from grader.sandbox.submission import Source, Submission
from grader.session import Session, Settings

TASKS = [name for name, task in built_in.tasks.items() if task.kind != "question"]
GENERAL = {mistake.id for mistake in GENERAL_MISTAKES}
NO_IDEA = [
    "raise OSError('no such file')",
    "return args[0].shaep",
    "return {repr(args)[-40:]}",
    "return {'result': repr(args)[-40:]}",
    "return object()",
    "return len(repr(args[-1])) * 1.37",
    "return [len(repr(arg)) for arg in args] * 5",
]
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


@pytest.mark.parametrize("task", TASKS)
def test_exceptions_unreadable_results_and_nonsense(session, task):
    for body in NO_IDEA:
        result = provisional(session, task, f"def {task}(*args):\n    {body}\n")
        assert result.status in ("failed", "error"), body
        assert set(result.mistakes) <= GENERAL, body
        assert result.score <= 0.05 * result.max_score, body


@pytest.mark.parametrize("task", TASKS)
def test_an_exception_on_the_first_call_alone_has_no_name(session, task):
    module = built_in.tasks[task].exercise
    sources = {
        path.stem: Source(path.stem, path.name, path.read_text(encoding="utf-8"))
        for path in built_in.solutions.glob("ex*.py")
    }
    text = sources.pop(module).text + FAILS_AT_FIRST.format(task=task)
    result = provisional(session, task, text, sources.values())
    assert (result.status, result.mistakes) == ("error", [])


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
