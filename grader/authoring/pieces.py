"""Split an exercise file into statements, to tell what was handed out from a student's work."""

import ast
import hashlib
import io
import warnings
from dataclasses import dataclass

from grader.authoring.cells.exercise_file import name_of


@dataclass
class Piece:
    """One statement. `lead` is the blank lines and comments above it, and `key` names it."""

    key: str
    lead: str
    code: str

    @property
    def is_blank(self) -> bool:
        """Whether it still holds the line that a stub has in place of the solution."""
        return "# YOUR CODE HERE" in self.code or "# YOUR ANSWER HERE" in self.code


def split(text: str) -> list[Piece]:
    """The top-level statements of `text`, and one last piece for whatever follows them."""
    lines = io.StringIO(text, newline="").readlines()
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(text).body
    pieces: list[Piece] = []
    done = 0
    for node in body:
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        end = max(node.end_lineno or 0, done)
        for number in range(end, len(lines)):  # a comment that ends a function belongs to it
            if lines[number].startswith((" ", "\t")) and lines[number].lstrip().startswith("#"):
                end = number + 1
            elif lines[number].strip():
                break
        if start < done:  # after a semicolon
            pieces[-1].code += "".join(lines[done:end])
        else:
            pieces.append(Piece(_key(node), "".join(lines[done:start]), "".join(lines[start:end])))
        done = end
    return [*pieces, Piece("", "".join(lines[done:]), "")]


def fingerprint(name: str, text: str) -> str:
    """A short digest of some text in the file `name`, which ignores changes to white space."""
    words = " ".join([name, *text.split()])
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:8]


def fingerprints(name: str, content: bytes) -> set[str]:
    """The digests of a file that is handed out, and of each of its pieces if it is an exercise."""
    text = content.decode(errors="replace")
    pieces = split(text) if is_exercise(name) else []
    parts = [part for piece in pieces for part in (piece.key, piece.lead, piece.code)]
    return {fingerprint(name, part) for part in (text, *parts)}


def is_exercise(name: str) -> bool:
    """Whether a file that is handed out is Python for a student to edit."""
    return name.startswith("exercises/") and name.endswith(".py")


def _key(node: ast.stmt) -> str:
    match node:
        case ast.Expr(value=ast.Constant(value=str())):
            return "a docstring"
    return name_of(node) or ast.unparse(node)
