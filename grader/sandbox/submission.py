"""One student's code as text, whatever files it came in."""

import hashlib
import json
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Source:
    """A file, or one cell of a notebook.

    Sources with the same `module` run in order in one namespace. `filename` is what messages
    show, and is unique in a submission. `unreadable` says why there is no text, for a file that
    was handed in but is empty or corrupt.
    """

    module: str
    filename: str
    text: str
    unreadable: str | None = None


@dataclass(frozen=True)
class Submission:
    """The code to grade, and notes on how it was picked from the student's files."""

    sources: tuple[Source, ...]
    notes: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        content = json.dumps([[astuple(source) for source in self.sources], self.notes])
        return hashlib.sha256(content.encode()).hexdigest()
