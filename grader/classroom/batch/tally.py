"""Every student's marks in brief, for grades.csv, changes.csv and the class report."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from grader.classroom.overview.concerns import concerns
from grader.classroom.roster import Student
from grader.engine.task import Task
from grader.intake.names import listed
from grader.report.final_marks import Decisions, FinalMarks

_LONGEST_REMARK = 300


@dataclass(frozen=True, slots=True)
class Summary:
    student: Student
    status: Literal["graded", "ungraded", "excused"]
    score: float | None  # the final one
    marks: tuple[float | None, ...]  # by hand, where there is such a mark
    automatic: float | None
    penalty: float
    decisions: Decisions
    digest: str
    concerns: tuple[str, ...]  # reasons to look by hand
    notes: tuple[str, ...]
    our_fault: bool
    only_waits: bool  # it has no score only because a written answer has no mark
    parts: dict[str, float | None]  # the totals of the optional parts that are begun, by title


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
        self._summaries: list[Summary] = []

    def add(self, student: Student, final: FinalMarks, accepted: Collection[str] = ()) -> None:
        """`accepted` are the tasks whose automatic mark a person has confirmed."""
        result = final.result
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
                tuple(map(_shortened, concerns(final, accepted))),
                tuple(
                    map(
                        _shortened,
                        ["Handed in late."] * student.late + final.remarks() + result.notes,
                    )
                ),
                result.grader_fault,
                final.only_waits,
                {part.title: part.score for part in result.parts if part.tasks},
            )
        )

    @property
    def summaries(self) -> list[Summary]:
        self._summaries.sort(key=lambda summary: summary.student.id)
        return self._summaries

    def grade_rows(
        self, with_decisions: bool, last_columns: Mapping[str, Mapping[str, float | None]]
    ) -> Iterator[Sequence[str | float | None]]:
        """The header and rows of grades.csv. `with_decisions` adds the columns on lateness."""
        more = ("automatic_score", "days_late", "late_penalty", "partner", "name") * with_decisions
        yield "student", "status", "score", "max_score", *self.columns[1:], *more, *last_columns
        for one in self.summaries:
            days = late.days if (late := one.decisions.lateness) else None
            decided = one.automatic, days, one.penalty, one.decisions.partner, one.student.name
            row = one.student.id, one.status, one.score, self.max_score, *one.marks
            last = (column.get(one.student.id) for column in last_columns.values())
            yield *row, *decided[: len(more)], *last

    def note_on_late_work(self) -> list[str]:
        late = [
            f"{one.student.id} ({lateness.days} d, {lateness.percent:g}% off)"
            for one in self.summaries
            if (lateness := one.decisions.lateness)
        ]
        return [f"Late: {listed(late, 20)}."] if late else []

    def marks(self) -> dict[str, Sequence[float | None]]:
        return {one.student.id: (one.score, *one.marks) for one in self.summaries}

    def changes(self, last: Mapping[str, Any]) -> Iterator[Change]:
        """Each mark that differs from the `last` run's."""
        for student, marks in self.marks().items():
            before = dict(zip(last["columns"], last["marks"].get(student, ()), strict=False))
            for column, after in zip(self.columns, marks, strict=True):
                if before.get(column, after) != after:
                    yield Change(student, column, before[column], after)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_REMARK else f"{text[: _LONGEST_REMARK - 1]}…"
