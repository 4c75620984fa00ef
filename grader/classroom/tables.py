"""CSV files that have been through a spreadsheet, or will go into one."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from grader.errors import UsageError
from grader.intake.limits import MAX_FILE_BYTES, MB

Row = list[str]

_NOT_A_FORMULA = re.compile(r"[+-]?(\d+([.,]\d+)?)?")


class Table(NamedTuple):
    """`rows` are as long as the header, and keyed by the number that a spreadsheet shows."""

    header: Row
    rows: dict[int, Row]
    delimiter: str


def read_table(path: Path, is_header: Callable[[Row], bool], expected: str) -> Table:
    """What is above the header, empty rows, and empty columns to the left are dropped."""
    text = _read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a comment can be long
    for delimiter in ",;\t":
        # Typed by hand, a file may have a space after each comma.
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=delimiter,
            strict=True,
            skipinitialspace=text.partition("\n")[0].count(f"{delimiter} ") > 2,
        )
        header: Row = []
        rows, margin, number = {}, 0, 0
        try:
            for number, row in enumerate(reader, start=1):
                if not "".join(row).strip():
                    continue
                if not header:
                    filled = [column for column, cell in enumerate(row) if cell.strip()]
                    margin, row = filled[0], row[filled[0] : filled[-1] + 1]
                    header = row if is_header(row) else []
                elif "".join(row[margin + len(header) :]).strip():
                    raise UsageError(
                        f"{path}, row {number} is longer than the header. "
                        f"A cell with {delimiter!r} in it needs double quotes."
                    )
                else:
                    rows[number] = (row[margin:] + [""] * len(header))[: len(header)]
        except csv.Error:
            if header:
                raise UsageError(f"{path}, row {number + 1} has a stray double quote.") from None
        if header:
            return Table(header, rows, delimiter)
    raise UsageError(f"{path} is not {expected}.")


def _read_text(path: Path) -> str:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"{path} is not a file of at most {MAX_FILE_BYTES // MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    if not data.strip():
        raise UsageError(f"{path} is empty.")
    # Not intake's `decode`, which would change the line breaks inside a person's comment.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise UsageError(f"{path} is not plain text. In a spreadsheet, save it as CSV UTF-8.")
    return text


def cell_key(cell: str) -> str:
    """A cell as it is compared. A spreadsheet may have saved the id 01001 as 1001.0."""
    text = " ".join(unicodedata.normalize("NFKC", cell).split()).casefold().removeprefix("'")
    return re.sub(r"^0*(\d+)(?:[.,]0{1,2})?$", r"\1", text)


def spreadsheet_text(cell: str) -> str:
    """`cell`, behind an apostrophe if a spreadsheet would take it for a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky and not _NOT_A_FORMULA.fullmatch(cell) else cell
