"""A student's final marks: the automatic result, with lateness and the instructor's decisions."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, Literal, Self

from grader.engine.result import Result, TaskResult

_TIMES = ("due", "submitted")


@dataclass(frozen=True)
class Lateness:
    """Work that came after the student's own deadline. Both times are in the course's zone."""

    due: datetime
    submitted: datetime
    days: int  # started ones
    percent: float  # of the score, which is taken off
    free_days: int = 0  # those of `days` that are the term's free late days, and cost nothing
    free_days_left: int = 0

    @property
    def free_days_text(self) -> str:
        """A sentence on the free late days that this work used, or "" if it used none."""
        used = f"{self.free_days} free late day{'s' * (self.free_days > 1)} used"
        return f"{used}, and {self.free_days_left} left." * bool(self.free_days)

    def to_json(self) -> dict[str, Any]:
        return _times_as_text(asdict(self))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**_with_times(stored))


def late_penalty(points: float, late: Lateness | None) -> float:
    """How many of these points the lateness costs."""
    return round(points * late.percent / 100, 2) if late else 0.0


@dataclass(frozen=True)
class Decisions:
    """All that bears on a student's marks besides their code."""

    hand_marks: Mapping[str, float] = field(default_factory=dict)  # by task
    task_comments: Mapping[str, str] = field(default_factory=dict)
    comment: str = ""  # on the whole submission
    lateness: Lateness | None = None
    excused: bool = False
    partner: str = ""  # the student or team whose work was graded for this student
    # The times that an adjustment or an LMS gives this student, for work on time too.
    due: datetime | None = field(default=None, compare=False)
    submitted: datetime | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        late = self.lateness and self.lateness.to_json()
        return _times_as_text(asdict(self)) | {"lateness": late}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        fields = _with_times(stored)
        fields["lateness"] = stored["lateness"] and Lateness.from_json(stored["lateness"])
        return cls(**fields)


@dataclass(frozen=True)
class FinalMarks:
    """The automatic `result`, and the marks after the decisions. None is a blank, not a zero."""

    result: Result
    decisions: Decisions = field(default_factory=Decisions)

    def mark(self, task: TaskResult) -> float | None:
        return self.decisions.hand_marks.get(task.task, task.score)

    @property
    def awaited(self) -> list[TaskResult]:
        """The written answers that nobody has marked yet."""
        tasks = self.result.tasks
        return [task for task in tasks if task.awaits_a_person and self.mark(task) is None]

    @property
    def only_waits(self) -> bool:
        """Whether the score is blank only because written answers have no mark yet."""
        tasks = self.result.tasks
        blank = [task for task in tasks if task.kind != "bonus" and self.mark(task) is None]
        return self.status == "ungraded" and all(task.awaits_a_person for task in blank)

    @property
    def before_penalty(self) -> float | None:
        marks = [self.mark(task) for task in self.result.tasks if task.kind != "bonus"]
        if self.decisions.excused or None in marks:
            return None
        return round(sum(filter(None, marks)), 2)

    @property
    def penalty(self) -> float:
        """The points that lateness costs."""
        return late_penalty(self.before_penalty or 0, self.decisions.lateness)

    @property
    def score(self) -> float | None:
        total = self.before_penalty
        return None if total is None else round(total - self.penalty, 2)

    @property
    def bonus(self) -> float:
        bonuses = (self.mark(task) for task in self.result.tasks if task.kind == "bonus")
        return round(sum(filter(None, bonuses)), 2)

    @property
    def status(self) -> Literal["graded", "ungraded", "excused"]:
        if self.decisions.excused:
            return "excused"
        return "ungraded" if self.score is None else "graded"

    def remarks(self) -> list[str]:
        """The decisions as plain sentences, for the student."""
        decided = self.decisions
        lines = ["Excused: this assignment has no score."] * decided.excused
        if decided.partner:
            lines.append(f"Marked on the work that {decided.partner} handed in.")
        for task in self.result.tasks:
            words = decided.task_comments.get(task.task, "")
            if task.task in decided.hand_marks:
                automatic = "none" if task.score is None else f"{task.score:g}"
                marked = f"{self.mark(task):g} / {task.max_score:g}"
                beside = f" (automatic mark: {automatic})" * (not task.awaits_a_person)
                words = f"{marked} by hand{beside}. {words}".strip()
            if words:
                lines.append(f"{task.task}: {words}")
        if (late := decided.lateness) and not decided.excused:
            cost = f"{late.percent:g}% off: {self.before_penalty or 0:g} - {self.penalty:g}."
            when = (
                f"{late.days} day{'s' * (late.days > 1)} late: due {time_text(late.due)}, handed "
                f"in {time_text(late.submitted)}."
            )
            parts = [when, late.free_days_text, cost * bool(self.penalty)]
            lines.append(" ".join(filter(None, parts)))
        return lines + [decided.comment] * bool(decided.comment)


def _times_as_text(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {**fields, **{key: fields[key].isoformat() for key in _TIMES if fields.get(key)}}


def _with_times(stored: Mapping[str, Any]) -> dict[str, Any]:
    times = {key: datetime.fromisoformat(stored[key]) for key in _TIMES if stored.get(key)}
    return {**stored, **times}


def time_text(time: datetime) -> str:
    seconds = ":%S" * bool(time.second)
    return f"{time.day} {time.strftime(f'%b %Y %H:%M{seconds} %Z')}"
