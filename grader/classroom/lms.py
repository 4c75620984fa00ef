"""Grades filled into the instructor's own Canvas export or Moodle grading worksheet."""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UsageError
from grader.intake.limits import MAX_FILE_BYTES, MB
from grader.intake.text import Unreadable, decode

Row = list[str]
Scores = Mapping[str, float | None]

_NOT_A_FORMULA = re.compile(r"[+-]?(\d+([.,]\d+)?)?")
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[.,' \xa0\u202f]\d{3})+(?=[.,]))(?:[.,](\d+))?")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_CANVAS_OTHER_IDS = ("sis user id", "sis login id", "integration id")
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass(frozen=True)
class Filled:
    """A file to upload, in UTF-8, and the students whose cell in it is unchanged."""

    content: bytes
    missing: list[str]  # on the roster with no submission, as "name (id)"
    unmatched: list[str]  # ids of submissions that are not on the roster
    ungraded: list[str]  # ids whose score is None
    excused: list[str]  # ids marked EX in Canvas


def spreadsheet_text(cell: str) -> str:
    """`cell`, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky and not _NOT_A_FORMULA.fullmatch(cell) else cell


def fill_canvas(
    export: Path, scores: Scores, max_score: float, column: str | None = None
) -> Filled:
    """Fill one assignment of a gradebook export. `column` is its title, its id or its header."""
    rows, delimiter = _read(export, _canvas_header, "Canvas gradebook CSV (Student, ID, ...)")
    header = [_key(cell) for cell in rows[0]]
    id_column = header.index("id")
    students = [row for row in rows[1:] if _key(row[id_column]).isdigit()]
    grade = _canvas_column(export, rows[0], students, column)
    if not students:
        raise UsageError(f"{export} lists no student with a number under ID.")
    # Above the students are the posting policy and Points Possible, whose label may be edited.
    above = rows[1 : rows.index(students[0])]
    points = [row for row in rows if _key(row[0]) == "points possible"]
    points += [row for row in above if re.search(r"\d", row[grade])]
    sheet = _Sheet(
        rows,
        students,
        ids=[_key(row[id_column]) for row in students],
        names=[", ".join(row[:id_column]) for row in students],
        other_ids=[header.index(name) for name in _CANVAS_OTHER_IDS if name in header],
        grade=grade,
        maximum=points[0][grade] if points else f"{max_score:.2f}",
    )
    return sheet.fill(export, scores, max_score, ";" if delimiter == ";" else ",")


def fill_moodle(worksheet: Path, scores: Scores, max_score: float) -> Filled:
    """Fill an assignment's grading worksheet, in whatever language it is."""
    rows, _ = _read(worksheet, _moodle_header, "Moodle worksheet CSV with participants in it")
    students = rows[1:]
    ids = []
    for row in students:
        if not (participant := _PARTICIPANT.fullmatch(row[0].strip())):
            raise UsageError(f"{worksheet}: {row[0]!r} is not a Moodle participant.")
        ids.append(participant[1])
    maximum = _moodle_maximum_column(worksheet, rows[0], students)
    sheet = _Sheet(
        rows,
        students,
        ids=ids,
        names=[row[1] for row in students],
        other_ids=range(2, maximum - 2),  # between the full name and the status
        grade=maximum - 1,
        maximum=students[0][maximum],
    )
    return sheet.fill(worksheet, scores, max_score, ",")


@dataclass(frozen=True)
class _Sheet:
    rows: list[Row]
    students: list[Row]
    ids: list[str]
    names: list[str]
    other_ids: Sequence[int]
    grade: int
    maximum: str

    def fill(self, path: Path, scores: Scores, max_score: float, delimiter: str) -> Filled:
        maximum = _number(self.maximum)
        if not maximum:
            raise UsageError(
                f"{path}: the maximum of {self.rows[0][self.grade]!r} is {self.maximum!r}. "
                "It must be a number above 0, written like 100 or 100.00."
            )
        if max_score <= 0:
            raise UsageError("The graded tasks are worth no points, so there is nothing to scale.")
        point = "," if re.search(r",\d+\s*$", self.maximum) else "."
        submitted = self._match(path, list(scores))
        missing, ungraded, excused = [], [], []
        for row, lms_id, name in zip(self.students, self.ids, self.names, strict=True):
            if lms_id not in submitted:
                missing.append(f"{name.strip()} ({lms_id})")
            elif (score := scores[submitted[lms_id]]) is None or not math.isfinite(score):
                ungraded.append(submitted[lms_id])
            elif _key(row[self.grade]) == "ex":
                excused.append(submitted[lms_id])
            else:
                grade = round(max(0.0, score) / max_score * maximum, 2)
                ceiling = math.floor(round(maximum * 100, 6)) / 100
                row[self.grade] = f"{min(grade, ceiling):.2f}".replace(".", point)
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(map(spreadsheet_text, r) for r in self.rows)
        unmatched = sorted(set(scores) - set(submitted.values()))
        return Filled(text.getvalue().encode("utf-8-sig"), missing, unmatched, ungraded, excused)

    def _match(self, path: Path, submissions: list[str]) -> dict[str, str]:
        """The submission of each LMS id."""
        columns = [self.ids, *([row[i] for row in self.students] for i in self.other_ids)]
        columns += [[cell.rpartition("@")[0] for cell in cells] for cells in columns[1:]]
        indexes = []
        for cells in columns:
            index = defaultdict(set)
            for cell, lms_id in zip(cells, self.ids, strict=True):
                index[_key(cell)].add(lms_id)
            indexes.append(index)
        # One student's SIS id can be another's LMS id: the column that fits the class decides.
        indexes.sort(key=lambda index: -sum(_key(name) in index for name in submissions))
        matched: dict[str, str] = {}
        for name in submissions:
            owners = next((sorted(one[_key(name)]) for one in indexes if _key(name) in one), [])
            if len(owners) > 1:
                raise UsageError(f"{path}: {name} could be any of the ids {', '.join(owners)}.")
            if owners and matched.setdefault(owners[0], name) != name:
                raise UsageError(
                    f"{path}: {matched[owners[0]]} and {name} are the same student. "
                    "Remove one of the two submissions."
                )
        return matched


def _read(
    path: Path, find_header: Callable[[list[Row]], int | None], expected: str
) -> tuple[list[Row], str]:
    """The rows from the header on, all as long as the header, and their delimiter."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"{path} is not a file of at most {MAX_FILE_BYTES // MB} MB.")
        text = decode(path.read_bytes())
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except Unreadable as reason:
        raise UsageError(f"{path} {reason}. It must be a CSV file.") from None
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # online text can be long
    for delimiter in ",;\t":
        try:
            reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
            rows = [row for row in reader if "".join(row).strip()]
        except csv.Error:
            continue
        if (start := find_header(rows)) is not None:
            width = len(rows[start])
            for row in rows[start:]:
                if "".join(row[width:]).strip():
                    raise UsageError(f"{path}: the row of {row[0]!r} is longer than the header.")
            return [(row + [""] * width)[:width] for row in rows[start:]], delimiter
    raise UsageError(f"{path} is not a whole {expected}, with its columns in their own order.")


def _canvas_header(rows: list[Row]) -> int | None:
    for number, row in enumerate(rows):
        start = [_key(cell) for cell in row[:3]]
        if start[:2] == ["student", "id"] or start == ["lastname", "firstname", "id"]:
            return number
    return None


def _canvas_column(export: Path, header: Row, students: list[Row], wanted: str | None) -> int:
    matches = (_CANVAS_ASSIGNMENT.fullmatch(cell.strip()) for cell in header)
    assignments = {number: match for number, match in enumerate(matches) if match}
    if wanted is None:
        found = [number for number in assignments if "foldwise" in _key(header[number])]
        if not found and len(assignments) == 1:  # but never over another assignment's grades
            found = [n for n in assignments if not any(row[n].strip() for row in students)]
    else:
        found = [n for n, m in assignments.items() if _key(wanted) in map(_key, m.group(0, 1, 2))]
    if len(found) == 1:
        return found[0]
    if not assignments:
        raise UsageError(f"{export} has no assignment. Create it in Canvas, and export again.")
    choices = ", ".join(match[0] for match in assignments.values())
    problem = f"{wanted!r} does not name one column" if wanted else "name the column to fill"
    raise UsageError(f"{export}: {problem}. Its assignments are: {choices}.")


def _moodle_header(rows: list[Row]) -> int | None:
    for number, row in enumerate(rows[:-1]):
        if sum(map(bool, row)) >= 6:  # a title above the header is shorter
            return None if _PARTICIPANT.fullmatch(row[0].strip()) else number
    return None


def _moodle_maximum_column(worksheet: Path, header: Row, students: list[Row]) -> int:
    """Headers are translated, but the order is fixed: status, grade, maximum, two more at least."""
    found = [
        column
        for column in range(3, len(header) - 2)
        if len({_number(row[column]) for row in students}) == 1
        and all(
            _number(row[column])
            and (not row[column - 1].strip() or _NUMBER.fullmatch(row[column - 1].strip()))
            and _number(row[column + 1]) is None
            for row in students
        )
    ]
    if len(found) > 1:
        found = [column for column in found if re.search(r"[.,]", students[0][column])]
    if len(found) != 1:
        raise UsageError(
            f"{worksheet} has no column of numbers or blanks before one maximum, such as 100.00. "
            "Set the assignment's grade type to points in Moodle, and download its worksheet."
        )
    return found[0]


def _number(cell: str) -> float | None:
    """None also for `1.000` and `1,000`, which may be one or a thousand."""
    found = _NUMBER.fullmatch(cell.strip())
    if not found or (len(found[2] or "") == 3 and len(found[1]) <= 3):
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))


def _key(cell: str) -> str:
    """A cell as it is compared. A spreadsheet may have saved the id 1001 as 1001.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", " ".join(cell.split()).casefold())
