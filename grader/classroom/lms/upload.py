"""The file that goes back to the LMS. It holds only the rows that it changes."""

import csv
import html
import io
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum

from grader.classroom.lms.sheet import Person, Sheet, number
from grader.classroom.tables import Row, cell_key

EXCUSED = "EX"  # Canvas's mark. Moodle has none.
# Older Canvas importers take a byte-order mark for a part of the first title.
_ENCODINGS = {"canvas": "utf-8", "moodle": "utf-8-sig"}


@dataclass(frozen=True)
class Grade:
    score: float | None
    excused: bool = False
    comment: str = ""  # plain text
    penalty_left_to_lms: bool = False
    late_in_canvas: bool = False


class Remark(Enum):
    """What the instructor is told about a row. Each value follows "moodle.csv has"."""

    NO_SUBMISSION = "no new grade for students with no submission"
    UNGRADED = "no new grade for students who wait for a mark, or could not be graded"
    EXCUSED = "no new grade for excused students"
    NOT_ASSIGNED = "no new grade for students who are not assigned"
    LOCKED = "no new grade for students whose grade is locked"
    EDITED = "kept grades that Foldwise did not write (--overwrite-grades replaces them)"
    MISSING_ZERO = (
        "replaced a 0 on late work, taken for Canvas's own zero for missing work (where a person "
        "gave the 0, add a `mark` adjustment)"
    )
    ROUNDED = "replaced grades that were taken for our own, as the sheet rounds them"
    COMMENTED = "kept comments that Foldwise did not write"
    CARRIED = (
        "to send a person's comment back with the new grade, without any links, pictures or "
        "formatting that it had in Moodle"
    )
    CANNOT_EXCUSE = "no way to excuse a student, so exclude these in Moodle's gradebook"


@dataclass
class Written:
    """What earlier uploads held for each LMS id, oldest first.

    The last one alone would not do: not every file that is written is uploaded. Of the grades,
    only the last and the one that it replaced are kept, as a person may well go back to another.
    """

    grades: dict[str, list[str]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)
    missing_zeros: dict[str, bool] = field(default_factory=dict)  # that Canvas still shows


class Upload:
    """`content` is the file, with `rows` in it. `grades` is by LMS id. `written` is updated.

    A row that is sent back unchanged does harm. Canvas gives its value to the student's whole
    group, and Moodle stores the comment as the download had flattened it.
    """

    def __init__(
        self,
        sheet: Sheet,
        grades: Mapping[str, Grade],
        max_score: float,
        written: Written,
        overwrite: bool = False,
    ) -> None:
        self.sheet, self.max_score = sheet, max_score
        self.written, self.overwrite = written, overwrite
        self.remarks: dict[Remark, list[str]] = defaultdict(list)
        self.rows = [row for one in sheet.people if (row := self._row(one, grades.get(one.id)))]
        text = io.StringIO()
        csv.writer(text, delimiter=sheet.delimiter).writerows([*sheet.head, *self.rows])
        self.content = text.getvalue().encode(_ENCODINGS[sheet.system], errors="replace")

    def _row(self, person: Person, grade: Grade | None) -> Row | None:
        """The person's row with our grade and comment, or None if it would change nothing."""
        sheet, old = self.sheet, person.cells[self.sheet.grade].strip()
        history = self.written.grades.setdefault(person.id, [])
        ours = [one for one in history if self._shown(one) == self._shown(old)]
        if ours:  # the LMS has had this upload, so only a person can bring an older one back
            del history[: history.index(ours[0])]
        if number(old) != 0:
            self.written.missing_zeros.pop(person.id, None)
        if grade is None:
            earlier = f", who has {old} from an earlier upload" if ours else ""
            self._remark(Remark.NO_SUBMISSION, person, earlier)
            return None
        if reason := _why_no_grade(person, grade, old, bool(ours)):
            self._remark(reason, person)
            return None

        if not grade.excused:
            new = scaled(grade.score or 0, self.max_score, sheet.maximum)
        elif not (new := EXCUSED if sheet.system == "canvas" else ""):
            self._remark(Remark.CANNOT_EXCUSE, person)
        # Only our own grade can be known to be rounded. A person's 7 is not our 7.25.
        is_equal = old.upper() == new or (number(old) is not None and number(old) == number(new))
        looks_same = is_equal or (bool(ours) and self._shown(old) == self._shown(new))
        if old and not (ours or looks_same or self.overwrite):
            if not self._is_missing_zero(person, grade, old):
                self._remark(Remark.EDITED, person, f" has {old}, not {new or 'a blank'}")
                return None
            self._remark(Remark.MISSING_ZERO, person, f" gets {new}")
        # The sheet may hide a difference: by rounding, or by being older than our last upload.
        changes_grade = bool(new) and not (looks_same and set(history) <= {new})
        if changes_grade and ours and number(old) not in map(number, ours):
            self._remark(Remark.ROUNDED, person, f" has {old} for our {ours[-1]}")
        history[:] = [*ours]
        _remember(new, history)

        row = [*person.cells]
        row[sheet.grade] = new.replace(".", sheet.decimal_point)
        changes_comment = self._write_comment(person, row, grade.comment, changes_grade)
        return row if changes_grade or changes_comment else None

    def _is_missing_zero(self, person: Person, grade: Grade, old: str) -> bool:
        """Whether `old` is a 0 on late work that has had no grade of ours, and remember it so."""
        zeros = self.written.missing_zeros
        if number(old) == 0 and grade.late_in_canvas and not self.written.grades[person.id]:
            zeros[person.id] = True
        return person.id in zeros

    def _write_comment(self, person: Person, row: Row, comment: str, is_sent: bool) -> bool:
        """Put our comment in `row`, unless a person's is there. Returns whether the cell changed.

        `is_sent` says that the row is uploaded for its grade anyway.
        """
        if (column := self.sheet.comments) is None:
            return False
        comment = html.escape(" ".join(comment.split()), quote=False)  # Moodle shows HTML
        old, new = _comment_key(row[column]), _comment_key(comment)
        history = self.written.comments.setdefault(person.id, [])
        if old in history:
            del history[: history.index(old)]
        elif old and old != new:
            if is_sent or new:
                self._remark(Remark.CARRIED if is_sent else Remark.COMMENTED, person)
            return False
        if not new:
            return False
        row[column] = comment
        _remember(new, history)
        return old != new

    def _shown(self, cell: str) -> str:
        """A grade as the sheet would show it: at its decimals, with halves rounded up."""
        if (value := number(cell)) is None or value > 1e15:
            return cell.upper()
        step = Decimal(10) ** -min(self.sheet.decimals, 5)
        return str(Decimal(str(value)).quantize(step, ROUND_HALF_UP))

    def _remark(self, remark: Remark, person: Person, detail: str = "") -> None:
        self.remarks[remark].append(f"{person.name} ({person.id}){detail}")


def scaled(score: float, max_score: float, maximum: float | None) -> str:
    """`score` out of the LMS's `maximum`, and never above it, as Moodle would skip the row."""
    maximum = maximum or max_score
    ceiling = math.floor(round(maximum * 100, 6)) / 100
    return f"{min(round(max(0.0, score) / max_score * maximum, 2), ceiling):.2f}"


def _why_no_grade(person: Person, grade: Grade, old: str, is_ours: bool) -> Remark | None:
    if person.locked:
        return Remark.LOCKED
    if cell_key(old) == "n/a":
        return Remark.NOT_ASSIGNED
    if grade.excused:
        return None
    if old.upper() == EXCUSED and not is_ours:
        return Remark.EXCUSED
    return Remark.UNGRADED if grade.score is None else None


def _remember(cell: str, history: list[str]) -> None:
    if cell and history[-1:] != [cell]:
        history.append(cell)


def _comment_key(cell: str) -> str:
    """A comment as it is compared. Moodle may give back `&lt;` as `<`."""
    return " ".join(html.unescape(cell).split())
