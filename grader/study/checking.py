"""Grade a student's own work, with the settings that all their commands share."""

from collections.abc import Sequence
from pathlib import Path

from grader.course.data import find_edition, splice
from grader.engine.result import Result
from grader.errors import UsageError
from grader.intake import Refused
from grader.report.console import activity
from grader.sandbox.submission import Submission
from grader.session import Session, Settings, read_folder


def open_session(
    edition: str | None = None, seed: int = 0, full: bool = False, shrink: bool = True
) -> Session:
    if edition is not None:
        splice(edition)  # type: ignore[arg-type]  # it refuses an unknown or absent edition
    return Session(Settings(edition or find_edition(), seed, full, shrink=shrink))


def read_work(path: Path) -> Submission:
    try:
        return read_folder(path)
    except Refused as refusal:
        raise UsageError(f"Cannot check {path}. {refusal}") from refusal


def check_work(session: Session, path: Path, only: Sequence[str] | None = None) -> Result:
    tasks = session.select(only)
    try:
        submission = read_folder(path)
    except Refused as refusal:
        return session.refusal(str(refusal))
    with activity() as say:
        return session.grade(
            submission,
            only,
            lambda task: say(f"Checking {task.name} ({tasks.index(task) + 1} of {len(tasks)})"),
        )
