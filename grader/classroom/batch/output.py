"""The folder of results. One run at a time writes to it, and every file appears whole."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock

from grader.classroom.batch.job import is_our_fault
from grader.classroom.lms import spreadsheet_text
from grader.classroom.roster import Student, file_stem
from grader.engine.result import Result
from grader.errors import UsageError
from grader.files import write_atomically
from grader.report.html import result_page

VERSION = 1
REPORTS = ("grades.csv", "changes.csv", "class.html", "canvas.csv", "moodle.csv")
OWN_NAMES = (*REPORTS, "results", "feedback")

Terms = dict[str, Any]  # the configuration, the build and the confinement of a run


@dataclass(frozen=True)
class Stored:
    result: Result
    student: str
    terms: Terms


def read_result(path: Path) -> Stored:
    try:
        stored = json.loads(path.read_bytes())
        result, batch = Result.from_json(stored), stored["batch"]
        if batch["version"] != VERSION:
            raise UsageError(f"{path} has version {batch['version']!r}, not {VERSION}.")
        return Stored(result, batch["student"], batch["terms"])
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(f"{path} is not a result that `foldwise grade` wrote.") from None


class Output:
    def __init__(self, folder: Path, terms: Terms) -> None:
        self.folder, self.terms = folder, terms
        self.state = folder / ".foldwise"

    @contextmanager
    def held(self) -> Iterator[None]:
        """The system drops the lock with the process, so a killed run leaves none."""
        if self.folder.exists() and not self.folder.is_dir():
            raise UsageError(f"{self.folder} is a file. Give --out a folder.")
        foreign = [name for name in OWN_NAMES if (self.folder / name).exists()]
        if foreign and not (self.state.exists() or self._holds_results()):
            raise UsageError(
                f"{self.folder / foreign[0]} was not written by Foldwise. Choose another --out."
            )
        self.state.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.state / "lock").acquire(blocking=False)
        except filelock.Timeout:
            raise UsageError(f"Another `foldwise grade` is writing to {self.folder}.") from None
        with lock:
            for name in (".", ".foldwise", "results", "feedback"):
                for leftover in (self.folder / name).glob(".*.partial"):
                    leftover.unlink()
            yield

    def result_path(self, student_id: str) -> Path:
        return self.folder / "results" / f"{file_stem(student_id)}.json"

    def reusable(self, student: Student, digest: str) -> Result | None:
        """This student's own earlier result, if the grader did not fail and nothing changed."""
        try:
            stored = read_result(self.result_path(student.id))
        except UsageError:
            return None
        result = stored.result
        same = (stored.student, stored.terms, result.digest) == (student.id, self.terms, digest)
        return result if same and not is_our_fault(result) else None

    def write_result(self, student: Student, result: Result) -> None:
        batch = {"version": VERSION, "student": student.id, "terms": self.terms}
        text = json.dumps({**result.to_json(), "batch": batch})
        write_atomically(self.result_path(student.id), text)

    def write_feedback(self, student: Student, result: Result) -> None:
        page = result_page(result, f"Foldwise feedback for {student.name or student.id}")
        write_atomically(self.folder / "feedback" / f"{file_stem(student.id)}.html", page)

    def write_table(self, name: str, rows: Iterable[Sequence[str | float | None]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in rows)
        write_atomically(self.folder / name, text.getvalue())

    def strangers(self, students: Iterable[Student]) -> list[str]:
        """The results that belong to none of these students."""
        known = {file_stem(student.id) for student in students}
        return sorted({path.stem for path in self.folder.glob("results/*.json")} - known)

    def last_marks(self) -> dict[str, Any]:
        """The marks of the last run that finished, which an interrupted regrade leaves alone."""
        try:
            stored: dict[str, Any] = json.loads((self.state / "marks.json").read_bytes())
            if stored["version"] == VERSION:
                return {"columns": list(stored["columns"]), "marks": dict(stored["marks"])}
        except (OSError, ValueError, LookupError, TypeError):
            pass
        return {"columns": [], "marks": {}}

    def write_marks(self, columns: list[str], marks: dict[str, Sequence[float | None]]) -> None:
        text = json.dumps({"version": VERSION, "columns": columns, "marks": marks})
        write_atomically(self.state / "marks.json", text)

    def _holds_results(self) -> bool:
        """A copy of the folder may have lost its hidden files."""
        try:
            return any(map(read_result, self.folder.glob("results/*.json")))
        except UsageError:
            return False


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return spreadsheet_text(value)
    return "" if value is None else f"{value:.2f}".rstrip("0").removesuffix(".")
