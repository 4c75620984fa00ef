"""A table of the public cases' outputs earns nothing, in any task and under either rule."""

from dataclasses import replace
from functools import partial

import pytest

from grader.calling.local import LocalRunner
from grader.calling.protocol import Reply
from grader.course.syllabus import course
from grader.engine.checking.casebook import Casebook
from grader.scheme import RealData
from grader.session import Session, Settings
from grader.submission import Source, Submission

pytestmark = pytest.mark.slow

SEED = 918273645
TASKS = [task for task in course.tasks.values() if task.kind in ("required", "bonus")]


class Table(LocalRunner):
    """Gives the solution's outcome on a public case, and that of the code on any other.

    No real table does as well, since most tasks also check how the result came about.
    """

    def __init__(self, code, solutions, public, answers):
        super().__init__(code)
        self.solutions, self.public, self.answers = solutions, public, answers

    def run(self, request):
        cases = dict(zip(request.seeds, request.cases, strict=True))
        known = {token for token, (_, args) in cases.items() if self.is_public(token, args)}
        self.answers |= outcomes(self.solutions.run, request, cases, known - self.answers.keys())
        found = self.answers | outcomes(super().run, request, cases, cases.keys() - known)
        return Reply([found[token] for token in request.seeds], [], "")

    def is_public(self, token, args):
        return token in self.public or repr(args) in self.public


def outcomes(run, request, cases, wanted):
    tokens = [token for token in cases if token in wanted]
    some = replace(request, cases=[cases[token] for token in tokens], seeds=tokens)
    return dict(zip(tokens, run(some).outcomes, strict=True)) if tokens else {}


@pytest.fixture(scope="module")
def session():
    with Session(Settings(course, seed=SEED, reference=False)) as session:
        yield session


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_table_of_the_public_outputs_earns_nothing(session, task):
    secret = session.casebook
    book = Casebook(replace(secret.options, seed=0), secret.store, secret.solutions)
    light = [check for check in task.public_checks if not isinstance(check.cases, RealData)]
    cases = [case for check in light or task.public_checks for case in book.cases(task, check)]
    public = {case.token for case in cases} | {repr(c.args) for c in cases if not c.label}
    table = partial(Table, solutions=secret.solutions.runner, public=public, answers={})
    for rest in ("return 0", "return {}[0]"):
        code = f"def {task.name}(*given, **more):\n    {rest}"
        work = Submission((Source(task.exercise, f"{task.exercise}.py", code),))
        with session.grading(work, table) as marker:
            by_checks, by_rubric = marker[task.name], marker.provisional(task.name)
            assert (by_checks.score, by_rubric.score, by_rubric.mistake) == (0, 0, "memorised")
            assert not marker.is_provisional(task.name)  # so no repair can raise it
