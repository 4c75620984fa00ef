"""A copy of a sheet with our grades in it. What a person wrote there stays as it is."""

import csv
import html
import io
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from grader.classroom.lms.sheet import Person, Sheet, number
from grader.classroom.tables import Row, cell_key

EXCUSED = "EX"  # Canvas's mark. Moodle has none.


@dataclass(frozen=True)
class Grade:
    score: float | None
    excused: bool = False
    comment: str = ""  # plain text
    penalty_left_to_lms: bool = False


class Left(Enum):
    """Why a cell is left as it was."""

    NO_SUBMISSION = "no new grade for students with no submission"
    UNGRADED = "no new grade for students who could not be graded"
    EXCUSED = "no new grade for excused students"
    NOT_ASSIGNED = "no new grade for students who are not assigned"
    LOCKED = "no new grade for students whose grade is locked"
    EDITED = "kept grades that Foldwise did not write (--overwrite-grades replaces them)"
    COMMENTED = "kept comments that Foldwise did not write"
    CANNOT_EXCUSE = "no way to excuse a student, so exclude these in Moodle's gradebook"


@dataclass
class Written:
    """What earlier uploads held for each LMS id, oldest first.

    The last one alone would not do: not every file that is written is uploaded. Of the grades,
    only the last and the one that it replaced are kept, as a person may well go back to another.
    """

    grades: dict[str, list[str]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)


class Upload:
    """`grades` is by LMS id. `written` is brought up to date."""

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
        self.left: dict[Left, list[str]] = defaultdict(list)
        text = io.StringIO()
        rows = [self._row(person, grades.get(person.id)) for person in sheet.people]
        csv.writer(text, delimiter=sheet.delimiter).writerows([*sheet.head, *rows])
        self.content = text.getvalue().encode("utf-8-sig", errors="replace")

    def _row(self, person: Person, grade: Grade | None) -> Row:
        sheet, row = self.sheet, [*person.cells]
        who, old = f"{person.name} ({person.id})", person.cells[sheet.grade].strip()
        history = self.written.grades.setdefault(person.id, [])
        is_ours = _is_ours(_grade_key(old), history)
        if grade is None:
            earlier = f", who has {old} from an earlier upload" if old and is_ours else ""
            self.left[Left.NO_SUBMISSION].append(who + earlier)
            return row
        if person.locked or cell_key(old) == "n/a":
            self.left[Left.LOCKED if person.locked else Left.NOT_ASSIGNED].append(who)
            return row
        if old.upper() == EXCUSED and not (is_ours or grade.excused):
            self.left[Left.EXCUSED].append(who)
            return row
        if grade.excused:
            new = EXCUSED if sheet.system == "canvas" else ""
        elif grade.score is None:
            self.left[Left.UNGRADED].append(who)
            return row
        else:
            new = scaled(grade.score, self.max_score, sheet.maximum)
        if not new:
            self.left[Left.CANNOT_EXCUSE].append(who)
        if not (is_ours or self.overwrite or _grade_key(old) == new):
            self.left[Left.EDITED].append(f"{who} has {old}, not {new or 'a blank'}")
            return row
        row[sheet.grade] = new.replace(".", sheet.decimal_point)
        history[:] = [_grade_key(old)] * bool(old and is_ours)
        _remember(new, history)
        if sheet.comments is not None and grade.comment:
            comment = html.escape(" ".join(grade.comment.split()), quote=False)  # Moodle shows HTML
            comments = self.written.comments.setdefault(person.id, [])
            if _is_ours(_comment_key(row[sheet.comments]), comments):
                row[sheet.comments] = comment
                _remember(_comment_key(comment), comments)
            elif _comment_key(row[sheet.comments]) != _comment_key(comment):
                self.left[Left.COMMENTED].append(who)
        return row


def scaled(score: float, max_score: float, maximum: float | None) -> str:
    """`score` out of the LMS's `maximum`. Moodle skips a grade that is a hair above that."""
    maximum = maximum or max_score
    ceiling = math.floor(round(maximum * 100, 6)) / 100
    return f"{min(round(max(0.0, score) / max_score * maximum, 2), ceiling):.2f}"


def _is_ours(cell: str, history: list[str]) -> bool:
    """Once the LMS shows one of ours, an older one can come back only by a person's hand."""
    if cell in history:
        del history[: history.index(cell)]
    return not cell or cell in history


def _remember(cell: str, history: list[str]) -> None:
    if cell and history[-1:] != [cell]:
        history.append(cell)


def _grade_key(cell: str) -> str:
    return cell.upper() if (value := number(cell)) is None else f"{value:.2f}"


def _comment_key(cell: str) -> str:
    """Moodle may give back `&lt;` as `<`."""
    return " ".join(html.unescape(cell).split())
