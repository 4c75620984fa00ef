"""What a course is written in: exercises, their tasks, and each task's checks and mistakes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from grader.engine.cases import Case, Cases
from grader.engine.expect import Wrong, expect, same
from grader.engine.result import Kind
from grader.sandbox.protocol import Outcome, Problem

T = TypeVar("T")
DIRECTLY = "grader.sandbox.call:directly"
READ_VALUE = "grader.sandbox.call:read_value"


class Run:
    """One case, what the student's code made of it, and the check's complaint if it has one."""

    def __init__(self, check: "Check", case: Case, outcome: Outcome) -> None:
        self.check, self.case, self.printed = check, case, outcome.printed
        self.value: Any = outcome.value
        self.seen: dict[str, Any] = outcome.seen
        self.error: Problem | None = outcome.error
        self.broke: Problem | None = outcome.broke
        self.wrong: Wrong | None = None
        if self.error is None:
            try:
                check.judge(self)
            except Wrong as complaint:
                self.wrong = complaint.with_traceback(None)

    def __getitem__(self, argument: str) -> Any:
        return self.case.args[argument]

    def of(self, function: Callable[..., T]) -> T:
        """`function` of the case's arguments."""
        return self.case.of(function)

    @property
    def failed(self) -> bool:
        return bool(self.error or self.broke or self.wrong)

    @property
    def about(self) -> str | None:
        """The broken property, or the class of the exception."""
        return self.error.kind if self.error else self.wrong.about if self.wrong else None

    def would_pass_with(self, value: Any) -> bool:
        """Whether a repaired result satisfies the check."""
        return not Run(self.check, self.case, Outcome(value, self.seen)).failed


Judge = Callable[[Run], None]
Symptom = Callable[[Run], object]


@dataclass(frozen=True, eq=False)
class Check:
    title: str
    cases: Cases
    judge: Judge
    driver: str


@dataclass(frozen=True)
class Mistake:
    """A misconception. The first sentence of `advice` names it, and the rest teaches.

    `evidence` takes all the runs of a task and returns those that prove it, if any do.
    """

    id: str
    advice: str
    evidence: Callable[[list[Run]], list[Run]]


@dataclass(eq=False)
class Task:
    """One function, or one question. Its points are shared equally between its checks.

    `essence` is the part of a result that all right answers share, for the comparison with the
    reference solution. `praise` is shown on a pass.
    """

    name: str
    exercise: str
    points: float
    hints: tuple[str, str, str]
    judge: Judge
    kind: Kind = "required"
    driver: str = DIRECTLY
    bans: tuple[str, ...] = ()
    own_randomness: bool = False
    returns: bool = True
    essence: Callable[[Run], Any] = field(default=lambda run: run.value)
    praise: str = ""
    checks: list[Check] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)

    def check(
        self, title: str, cases: Cases, judge: Judge | None = None, driver: str | None = None
    ) -> None:
        self.checks.append(Check(title, cases, judge or self.judge, driver or self.driver))

    def acts_like(
        self,
        mistake: str,
        advice: str,
        *models: Callable[..., Any],
        view: Callable[[Run], Any] = lambda run: run.value,
    ) -> None:
        """A mistake that is named when every result is what one of these wrong models gives.

        A model that raises, or returns None, predicts nothing for that case. Code that raises
        where a model has a result does not match it.
        """

        def matches(runs: list[Run], model: Callable[..., Any]) -> list[Run]:
            proof = []
            for run in sorted(runs, key=lambda run: not run.failed):
                predicted = attempt(run.of, model) if run.check.driver == self.driver else None
                if predicted is None:
                    continue
                if run.error or not attempt(lambda: same(view(run), predicted)):  # noqa: B023
                    return []
                proof += [run] * run.failed
            return proof

        def evidence(runs: list[Run]) -> list[Run]:
            return next(filter(None, (matches(runs, model) for model in models)), [])

        self.mistakes.append(Mistake(mistake, advice, evidence))

    def always_shows(self, mistake: str, advice: str, symptom: Symptom) -> None:
        """A mistake that is named when every failing run has the symptom."""

        def evidence(runs: list[Run]) -> list[Run]:
            failing = [run for run in runs if run.failed]
            return failing if all(bool(attempt(symptom, run)) for run in failing) else []

        self.mistakes.append(Mistake(mistake, advice, evidence))

    def once_shows(self, mistake: str, advice: str, symptom: Symptom) -> None:
        """A mistake that one failing run is enough to prove."""

        def evidence(runs: list[Run]) -> list[Run]:
            return [run for run in runs if run.failed and bool(attempt(symptom, run))]

        self.mistakes.append(Mistake(mistake, advice, evidence))

    def proven_by(self, mistake: str, advice: str, evidence: Callable[[list[Run]], Any]) -> None:
        """A mistake that shows only across runs. `evidence` returns the runs to show."""
        self.mistakes.append(Mistake(mistake, advice, lambda runs: attempt(evidence, runs) or []))


@dataclass(eq=False)
class Exercise:
    """One file that a student edits. `bans` hold for all its tasks."""

    name: str
    title: str
    bans: tuple[str, ...] = ()
    tasks: list[Task] = field(default_factory=list)

    def task(
        self,
        name: str,
        points: float,
        judge: Judge,
        hints: tuple[str, str, str],
        bans: tuple[str, ...] = (),
        **options: Any,
    ) -> Task:
        task = Task(name, self.name, points, hints, judge, bans=self.bans + bans, **options)
        self.tasks.append(task)
        return task


def equals(definition: Callable[..., Any], what: str = "The result") -> Judge:
    """The judge of a task with one right answer."""
    return lambda run: expect(run.value, run.of(definition), what)


def attempt(function: Callable[..., T], *args: Any) -> T | None:
    """A symptom or wrong model that cannot make sense of a result simply does not apply."""
    try:
        return function(*args)
    except Exception:
        return None
