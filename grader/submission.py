"""One student's code as text, whatever files it came in, and the data files beside it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self


@dataclass(frozen=True)
class Source:
    """A file, or one cell of a notebook. The text may hold IPython's syntax.

    Sources with the same `module` run in order in one namespace. `filename` is what messages
    show, and is unique in a submission. `unreadable` says why there is no text, for a file that
    was handed in but is empty or corrupt. An `export` is a file that was made from a notebook.
    `import_path` is where imports find it, such as `utils/counts`, if that is not `module`.
    """

    module: str
    filename: str
    text: str
    unreadable: str | None = None
    form: Literal["file", "cell", "export"] = "file"
    import_path: str = ""
    as_exported: str = ""  # before the magics that it hid in comments were restored

    @property
    def file(self) -> str:
        """The name of the file that holds it."""
        return self.filename.rpartition(", cell ")[0] or self.filename

    @property
    def folder(self) -> str:
        """The folder of that file, from the top of the submission. Empty for the top itself."""
        return self.file.rpartition("/")[0]


class DataFile(NamedTuple):
    """A file that student code can open. A `path` that ends in `/` is an empty folder."""

    path: str
    content: bytes


LESSON_CELL = "lesson-"  # starts the id of each cell that `foldwise lesson` writes


class Cell(NamedTuple):
    """A notebook's cell of any kind. `number` counts from 1.

    `grade_id` is nbgrader's name for it, and `jupyter_id` is Jupyter's. nbgrader has a person mark
    a cell that is `by_hand`, and Otter does not run one that is `ignored`.
    """

    file: str
    number: int
    text: str
    is_code: bool = False
    grade_id: str = ""
    jupyter_id: str = ""
    by_hand: bool = False
    ignored: bool = False

    @property
    def id(self) -> str:
        return self.grade_id or self.jupyter_id

    @property
    def is_from_a_lesson(self) -> bool:
        return self.id.startswith(LESSON_CELL)

    @property
    def place(self) -> str:
        return f"{self.file}, cell {self.number}"


@dataclass(frozen=True)
class Unread:
    """Something that was handed in, may hold work, and is not graded.

    `reason` completes "It was not read, because ...". `text` is None if nobody looked inside.
    """

    place: str
    reason: str
    text: str | None = None
    corrupt: bool = False


@dataclass(frozen=True)
class Submission:
    """The code to grade, and notes on how it was picked from the student's files.

    Where several modules hold the same work, the likeliest to be the final one comes first.
    `data` holds the student's other files. `handouts` holds the instructor's, which are put
    beside the code, in place of any copy of the student's. `never_given` names the tasks that the
    student's copy of a handed-out notebook has no cell for.
    """

    sources: tuple[Source, ...]
    notes: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    data: tuple[DataFile, ...] = field(default=(), repr=False)
    handouts: tuple[DataFile, ...] = field(default=(), repr=False)
    cells: tuple[Cell, ...] = field(default=(), repr=False)  # all, of every notebook
    never_given: tuple[str, ...] = ()

    @property
    def text_cells(self) -> list[Cell]:
        """The cells of text, and those of code that a person marks."""
        return [cell for cell in self.cells if cell.by_hand or not cell.is_code]

    def with_handouts(self, files: Mapping[str, bytes]) -> Self:
        """The same submission, whose code can also open these files by their relative paths."""
        every = sorted({**files, **dict(self.handouts)}.items())
        return replace(self, handouts=tuple(DataFile(*file) for file in every))

    @property
    def why_empty(self) -> str:
        """The reason to give when a submission without code is left blank."""
        unread = [f"{item.place} was not read: {item.reason}." for item in self.unread[:3]]
        return " ".join(["The submission holds no code to grade.", *self.notes, *unread])

    @property
    def digest(self) -> str:
        """A hash of the code's names and text. After `+`, one of any data and whole notebooks."""
        sources = [(s.module, s.filename, s.text, bool(s.unreadable)) for s in self.sources]
        content = json.dumps([sources, [(item.place, item.text) for item in self.unread]])
        digest = _hash(content.encode())
        files = [(path, _hash(data)) for path, data in (*self.data, *self.handouts)]
        if files or self.cells:
            digest += "+" + _hash(json.dumps([*files, *self.cells]).encode())[:16]
        return digest


def code_digest(digest: str) -> str:
    """The part of a submission's digest that covers its code, and not its data files."""
    return digest.partition("+")[0]


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
