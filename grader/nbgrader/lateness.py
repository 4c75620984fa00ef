"""When a student's work was due and came in, and what nbgrader's late plugin takes off."""

import contextlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Config as Settings

from grader.classroom.config import Config
from grader.classroom.late_penalty import Deadline
from grader.classroom.times import names_zone, read_time
from grader.errors import UsageError, inside
from grader.nbgrader.autograded_folder import TIMESTAMP, receipt
from grader.nbgrader.folder_config import working_in
from grader.nbgrader.handouts import Handout
from grader.report.final_marks import Decisions, Lateness, time_text
from grader.text_files import text_of


def with_deadline(config: Config, gradebook: Gradebook, handout: Handout) -> Config:
    """`config`, with the gradebook's due date if foldwise.toml has none."""
    due = gradebook.find_assignment(handout.assignment).duedate
    if config.deadline or not due:
        return config
    return replace(config, deadline=Deadline(due.replace(tzinfo=UTC)))


def publish_deadline(config: Config, gradebook: Gradebook, handout: Handout) -> list[str]:
    """Make the deadline the gradebook's due date. Returns a note if that replaces another."""
    assignment = gradebook.find_assignment(handout.assignment)
    if not config.deadline:
        return []
    before, assignment.duedate = assignment.duedate, as_stored(config.deadline.due)
    gradebook.db.commit()
    if before in (None, assignment.duedate):
        return []
    return [
        f"nbgrader's due date was {time_text(before.replace(tzinfo=UTC))}. It is set to "
        f"{time_text(config.deadline.due)}, as `due` in foldwise.toml decides."
    ]


def as_stored(time: datetime) -> datetime:
    """`time` as the gradebook keeps it: in UTC, with no zone."""
    return time.astimezone(UTC).replace(tzinfo=None)


def handed_in_at(handout: Handout, config: Config, folder: Path) -> datetime | None:
    """The time in the folder's timestamp.txt, or None without one.

    Letters such as CST are read by `Exchange.timezone`, which wrote them, or else by the course's
    zone. Raises `UsageError` if the time is unreadable or in doubt.
    """
    text = text_of(receipt(folder / TIMESTAMP)).strip()
    if not text:
        return None
    if not names_zone(text):
        return read_time(text, UTC)
    named = handout.directory.config.get("Exchange", {}).get("timezone")
    if named:
        with contextlib.suppress(UsageError, ZoneInfoNotFoundError, ValueError, OSError):
            return read_time(text, ZoneInfo(named))
    with inside(TIMESTAMP):
        return read_time(text, config.zone)


def lateness_of(
    gradebook: Gradebook,
    submission: SubmittedAssignment,
    author: str,
    config: Config,
    decided: Decisions,
) -> Lateness | None:
    """How late the work is, or None. A `due` row goes before an extension in the gradebook."""
    stamped = submission.timestamp and submission.timestamp.replace(tzinfo=UTC)
    when, deadline = decided.submitted or stamped, config.deadline
    if decided.due:
        deadline = replace(deadline, due=decided.due) if deadline else Deadline(decided.due)
    elif deadline:
        extensions = [submission.extension or timedelta()]
        with contextlib.suppress(MissingEntry):
            theirs = gradebook.find_submission(submission.assignment.name, author).extension
            extensions.append(theirs or timedelta())
        # By the clock or in elapsed time, whichever is later when the clocks change meanwhile.
        ends = [deadline.due.astimezone(zone) + max(extensions) for zone in (config.zone, UTC)]
        deadline = replace(deadline, due=max(ends, key=datetime.timestamp))
    if decided.excused or not (deadline and when):
        return None
    return deadline.lateness(when, config.zone)


class LatePlugin:
    """The late-submission plugin in nbgrader's configuration, given Foldwise's lateness.

    Raises `UsageError` if the plugin cannot be loaded, or fails.
    """

    def __init__(self, settings: Settings, root: str) -> None:
        self._root = root
        try:
            with working_in(root):
                self._step = AssignLatePenalties(config=settings)
                self._step.init_plugin()
        except Exception as error:
            raise UsageError(
                f"The late plugin in nbgrader_config.py cannot be loaded: {error}"
            ) from error

    def charge(self, submission: SubmittedAssignment, late: Lateness | None) -> None:
        """Set each notebook's penalty. With no plugin, a penalty was set by hand, and stays."""
        plugin = self._step.plugin_inst
        if type(plugin) is LateSubmissionPlugin and plugin.penalty_method == "none":
            return
        for notebook in submission.notebooks:
            penalty = self._penalty(submission.student.id, notebook.score, late) if late else None
            notebook.late_submission_penalty = penalty

    def _penalty(self, student: str, score: float, late: Lateness) -> float | None:
        plugin = self._step.plugin_inst
        seconds = late.submitted.timestamp() - late.due.timestamp()
        try:
            with working_in(self._root):
                penalty = plugin.late_submission_penalty(student, score, seconds)
            return None if penalty is None else min(max(0.0, float(penalty)), score)
        except Exception as error:
            raise UsageError(
                f"The late plugin {type(plugin).__name__} failed for {student}: {error!r}."
            ) from error
