"""The released form of a task: `exercise.task(...)`, and one text for each mistake."""

import re
from collections.abc import Callable
from typing import Any

from grader.engine.task import Check, Exercise, Judge, Task


def _taking_one_text(method: Callable[..., None]) -> Any:
    def declare(task: Task, mistake: str, advice: str, *tests: Any, **options: Any) -> None:
        headline, *rest = re.split(r"(?<=[.?]) ", advice, maxsplit=1)
        method(task, mistake, headline, "".join(rest), *tests, reuses_id=True, **options)

    return declare


class ReleasedTask(Task):
    """A mistake's headline is the first sentence of its advice. Ids and titles may repeat."""

    acts_like = _taking_one_text(Task.acts_like)
    always_shows = _taking_one_text(Task.always_shows)
    once_shows = _taking_one_text(Task.once_shows)
    proven_by = _taking_one_text(Task.proven_by)

    def _add_check(self, check: Check) -> None:
        self.checks.append(check)


def add_task(
    exercise: Exercise,
    name: str,
    points: float,
    judge: Judge,
    hints: tuple[str, str, str],
    bans: tuple[str, ...] = (),
    **options: Any,
) -> Task:
    if "essence" in options:
        options["invariant"] = options.pop("essence")
    task = ReleasedTask(name, points, judge, hints, bans=bans, **options)
    exercise.add(task)
    return task
