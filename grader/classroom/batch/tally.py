"""What the reports need of each result. The results themselves stay on disk."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.classroom.roster import Student
from grader.engine.diagnose import GENERAL_MISTAKES
from grader.engine.result import Result, TaskResult
from grader.engine.task import Task
from grader.intake.names import listed
from grader.report.marks import Decisions, FinalMarks

_LONGEST_REMARK = 300


@dataclass(frozen=True, slots=True)
class Summary:
    student: Student
    status: str
    score: float | None  # the final one
    marks: tuple[float | None, ...]  # by hand, where there is such a mark
    automatic: float | None
    penalty: float
    decisions: Decisions
    digest: str
    concerns: tuple[str, ...]  # reasons to look by hand
    notes: tuple[str, ...]
    our_fault: bool


@dataclass
class Misconception:
    headline: str
    advice: str
    tasks: set[str] = field(default_factory=set)
    students: set[str] = field(default_factory=set)


class Change(NamedTuple):
    student: str
    column: str  # "score", or a task
    before: float | None
    after: float | None


class Tally:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks = tasks
        self.columns = ["score", *(task.name for task in tasks)]
        self.max_score = round(sum(task.points for task in tasks if task.kind != "bonus"), 2)
        self.statuses: dict[str, Counter[str]] = {task.name: Counter() for task in tasks}
        self._summaries: list[Summary] = []
        self._misconceptions: dict[tuple[str, str], Misconception] = {}
        self._advice = {
            (task.name, mistake.id): (mistake.headline, mistake.advice)
            for task in tasks
            for mistake in reversed((*GENERAL_MISTAKES, *task.mistakes))
        }

    def add(self, student: Student, final: FinalMarks) -> None:
        result = final.result
        for task in result.tasks:
            self.statuses[task.task]["blocked" if task.blocked_by else task.status] += 1
            if task.mistake and not task.blocked_by:
                # Two tasks may use one id for different things, so the words decide.
                words = self._advice.get((task.task, task.mistake), (task.headline, ""))
                held = self._misconceptions.setdefault(words, Misconception(*words))
                held.tasks.add(task.task)
                held.students.add(student.id)
        self._summaries.append(
            Summary(
                student,
                final.status,
                final.score,
                tuple(map(final.mark, result.tasks)),
                result.score,
                final.penalty,
                final.decisions,
                result.digest,
                tuple(map(_shortened, _concerns(result))),
                tuple(
                    map(
                        _shortened,
                        ["Handed in late."] * student.late + final.remarks() + result.notes,
                    )
                ),
                result.grader_fault,
            )
        )

    @property
    def summaries(self) -> list[Summary]:
        self._summaries.sort(key=lambda summary: summary.student.id)
        return self._summaries

    @property
    def misconceptions(self) -> list[Misconception]:
        """The most widely held first."""
        return sorted(self._misconceptions.values(), key=lambda m: (-len(m.students), m.headline))

    def grade_rows(self, with_decisions: bool) -> Iterator[Sequence[str | float | None]]:
        """The columns on decisions come last, and only in a run that can have any."""
        more = ("automatic_score", "days_late", "late_penalty", "partner", "name") * with_decisions
        yield "student", "status", "score", "max_score", *self.columns[1:], *more
        for one in self.summaries:
            days = late.days if (late := one.decisions.lateness) else None
            decided = one.automatic, days, one.penalty, one.decisions.partner, one.student.name
            row = one.student.id, one.status, one.score, self.max_score, *one.marks
            yield *row, *decided[: len(more)]

    def marks(self) -> dict[str, Sequence[float | None]]:
        return {one.student.id: (one.score, *one.marks) for one in self.summaries}

    def changes(self, last: dict[str, Any]) -> Iterator[Change]:
        for student, marks in self.marks().items():
            before = dict(zip(last["columns"], last["marks"].get(student, ()), strict=False))
            for column, after in zip(self.columns, marks, strict=True):
                if before.get(column, after) != after:
                    yield Change(student, column, before[column], after)


def _concerns(result: Result) -> list[str]:
    if result.refusal:
        return [result.refusal]
    if all(task.status == "todo" for task in result.tasks):
        return ["No task was attempted. Is this the right file?"]
    tasks = defaultdict(list)
    for task in sorted(result.tasks, key=lambda task: task.status != "ungraded"):
        if concern := _concern(task):
            tasks[concern].append(task.task)
    return [f"{concern} ({listed(names, 4)})" for concern, names in tasks.items()]


def _concern(task: TaskResult) -> str | None:
    """Lost marks that may say little about what the student knows."""
    if task.status == "ungraded":
        return f"The grader failed: {task.detail}" if task.grader_fault else task.detail
    if task.blocked_by:
        return f"Lost marks through their own {task.blocked_by}."
    if task.status == "timeout" or (task.status == "error" and not task.mistake):
        return task.headline
    if task.mistake == "banned-call":
        return "Used a library function that the task rules out."
    return None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_REMARK else f"{text[: _LONGEST_REMARK - 1]}…"
