"""Grades on their way out: to Canvas, to Moodle and to nbgrader's gradebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom import lms
from grader.classroom.batch.output import Output, read_result
from grader.classroom.roster import Roster
from grader.engine.course import Course
from grader.errors import UsageError
from grader.files import write_atomically


@dataclass(frozen=True)
class Exports:
    """The instructor's own downloads, of which filled copies are written."""

    canvas: Path | None = None
    canvas_column: str | None = None
    moodle: Path | None = None

    def filled(self, scores: lms.Scores, max_score: float) -> dict[str, lms.Filled]:
        files = {}
        if self.canvas:
            files["canvas.csv"] = lms.fill_canvas(
                self.canvas, scores, max_score, self.canvas_column
            )
        if self.moodle:
            files["moodle.csv"] = lms.fill_moodle(self.moodle, scores, max_score)
        return files

    def write(self, folder: Path, scores: lms.Scores, max_score: float) -> Iterator[str]:
        """Write the files, and name every student whose cell is left as it was."""
        files = self.filled(scores, max_score)
        for name in ("canvas.csv", "moodle.csv"):
            if filled := files.get(name):
                write_atomically(folder / name, filled.content)
                groups = {
                    "submissions that match nobody": filled.unmatched,
                    "students with no submission": filled.missing,
                    "excused students": filled.excused,
                    "students who could not be graded": filled.ungraded,
                }
                for group, students in groups.items():
                    if students:
                        yield f"{name} has no new grade for {group}: {'; '.join(students)}."
            elif (folder / name).exists():
                yield f"{name} is from an earlier run, and may hold old grades."


def nbgrader_course(roster: Roster) -> Path | None:
    marks = (roster.root / name for name in ("nbgrader_config.py", "gradebook.db"))
    return roster.root if roster.layout == "nbgrader" and any(map(Path.exists, marks)) else None


def fill_nbgrader(course: Course, folder: Path, roster: Roster, output: Output) -> list[str]:
    """SQLite wants one writer, so this runs in the parent, after all the grading."""
    results = ((s.id, read_result(output.result_path(s.id)).result) for s in roster.students)
    try:
        from grader.classroom.nbgrader.gradebook import fill_gradebook

        return fill_gradebook(course, folder, results)
    except ImportError as error:
        raise UsageError(
            f"The grades are in {output.folder}, but not in nbgrader's gradebook ({error}). "
            "Install Foldwise with its `instructor` extra, and run this again."
        ) from error
