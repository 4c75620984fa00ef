"""CSV files that have been through a spreadsheet, or will go into one."""

import contextlib
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bs4 import UnicodeDammit

from grader.errors import UsageError
from grader.intake.limits import MAX_FILE_BYTES, MB

if TYPE_CHECKING:
    from _csv import Reader

Row = list[str]

_FORMULA_SIGNS = "=+@＝＋－＠-"
_GUARD = re.compile(rf"^ *'(?=\s*[{_FORMULA_SIGNS}])")
_NOT_A_FORMULA = re.compile(r"[+-]?(\d+([.,]\d+)?)?")


class Table(NamedTuple):
    """`rows` are as long as the header, and keyed by the number that a spreadsheet shows."""

    header: Row
    rows: dict[int, Row]
    delimiter: str
    header_number: int
    margin: int  # the empty columns to its left


def read_table(path: Path, is_header: Callable[[Row], bool], expected: str) -> Table:
    """The table that starts at the first row which `is_header`, whatever its delimiter.

    Empty rows, empty columns to the left, and apostrophes that only guard a cell are dropped.
    """
    return parse_table(decode_table(read_table_bytes(path), path)[0], path, is_header, expected)


def parse_table(text: str, path: Path, is_header: Callable[[Row], bool], expected: str) -> Table:
    """What `read_table` gives for a file at `path` that holds this text."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a comment can be long
    start, delimiter = None, ""
    # The earliest, as a row further down can look like a header when it is cut at the wrong marks.
    for other in ",;\t":
        if found := _header_row(islice(_rows(text, other), start and start - 1), is_header):
            start, delimiter = found, other
    if not start:
        raise UsageError(f"{path} is not {expected}.")
    header: Row = []
    rows, margin, number = {}, 0, 0
    try:
        for number, row in enumerate(_rows(text, delimiter), start=1):
            if number == start:
                margin, header = _trimmed(row)
            elif number > start and "".join(row).strip():
                if "".join([*row[:margin], *row[margin + len(header) :]]).strip():
                    raise UsageError(
                        f"{path}, row {number} is longer than the header. "
                        f"A cell with {delimiter!r} in it needs double quotes."
                    )
                cells = [_GUARD.sub("", cell) for cell in row[margin:]]
                rows[number] = (cells + [""] * len(header))[: len(header)]
    except csv.Error:
        raise UsageError(f"{path}, row {number + 1} has a stray double quote.") from None
    return Table(header, rows, delimiter, start, margin)


def rows_as_written(text: str, delimiter: str) -> list[tuple[Row, str]]:
    """Every row of a text that `parse_table` reads: its cells, and its own part of the text."""
    lines, rows, found, start = list(io.StringIO(text, newline="")), _rows(text, delimiter), [], 0
    for row in rows:
        found.append((row, "".join(lines[start : rows.line_num])))
        start = rows.line_num
    return found


def _rows(text: str, delimiter: str) -> "Reader":
    is_spaced = text.partition("\n")[0].count(f"{delimiter} ") > 2  # as when typed by hand
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=is_spaced)


def _header_row(rows: Iterable[Row], is_header: Callable[[Row], bool]) -> int | None:
    with contextlib.suppress(csv.Error):
        for number, row in enumerate(rows, start=1):
            if "".join(row).strip() and is_header(_trimmed(row)[1]):
                return number
    return None


def _trimmed(row: Row) -> tuple[int, Row]:
    """The number of empty cells on the left, and the row without those at either end."""
    filled = [column for column, cell in enumerate(row) if cell.strip()]
    return filled[0], row[filled[0] : filled[-1] + 1]


def read_table_bytes(path: Path) -> bytes:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"{path} is not a file of at most {MAX_FILE_BYTES // MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    if not data.strip():
        raise UsageError(f"{path} is empty.")
    return data


def decode_table(data: bytes, path: Path) -> tuple[str, str]:
    """The text without any byte-order mark, and the name of its encoding."""
    # Not intake's `decode`, which would change the line breaks inside a person's comment.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise UsageError(f"{path} is not plain text. In a spreadsheet, save it as CSV UTF-8.")
    return text, decoded.original_encoding or "utf-8"


@lru_cache(maxsize=2**15)
def cell_key(cell: str) -> str:
    """A cell for loose comparison: without case or extra spaces, and 01001 or 1,001 as 1001."""
    text = " ".join(unicodedata.normalize("NFKC", cell).split()).casefold()
    text = text.replace("’", "'").removeprefix("'")  # some spreadsheets curl it as you type
    if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^0*(\d+)(?:[.,]0{1,2})?$", r"\1", text)


def spreadsheet_text(cell: str) -> str:
    """`cell`, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple(_FORMULA_SIGNS))
    return f"'{cell}" if risky and not _NOT_A_FORMULA.fullmatch(cell) else cell
