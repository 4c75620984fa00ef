"""Read the course's pages and questions, and reword them for a notebook's cells."""

import ast
import base64
import mimetypes
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt

from grader.errors import UsageError
from grader.source.solution_markers import BEGIN, END, assigned_names
from grader.text_files import text_of

Attachments = dict[str, dict[str, str]]  # by name and media type, in Base64

_PICTURE = re.compile(r"(!\[[^\]]*\]\()([^)\s]+)")
_PAGE_LINK = re.compile(r"\[([^\]]*)\]\([\w-]+\.md(?:#[\w-]*)?\)")
_NAVIGATION = re.compile(r"^(?:Next|Back to)\b.*\.md\)\.\s*\Z", re.MULTILINE)
_FOR_TERMINAL = re.compile(r"<!-- terminal -->.*?<!-- /terminal -->", re.DOTALL)
_SETS_QUESTION = re.compile(r"^Answer `(\w+)`[^:\n]*:", re.MULTILINE)
_ASKING = re.compile(r"<!-- questions -->(.*?)<!-- /questions -->", re.DOTALL)
_NAME = re.compile(r"`(\w+)`")
_NAMES = re.compile(r"`\w+`(?:,\s`\w+`)*\sand\s`\w+`")
_UNASKED = "For yourself, with no points and nothing to hand in:"
_HEADER = re.compile(r"^# -{4} (.+?)(?: \(after (\w+)\))? -{4}\n((?:#.*\n)*)", re.MULTILINE)
_QUESTION = re.compile(
    rf"((?:^# .*\n)*)^(?:#+ {BEGIN}\n((?:.*\n)+?)#+ {END}|(\w+ = None  # YOUR ANSWER HERE))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    code: str


@dataclass(frozen=True)
class Section:
    """Questions that share a set-up. They follow the exercise whose name starts with `after`."""

    title: str
    after: str
    setup: str
    questions: list[Question] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return self.title if ":" in self.title else f"Questions: {self.title}"


def page_text(content: bytes) -> str:
    """A page's Markdown, without a last line that only links to the next page."""
    return _NAVIGATION.sub("", text_of(content))


def split_at_tasks(text: str, exercise: str) -> tuple[str, str]:
    """A page up to the end of the last section that names the exercise's file, and the rest."""
    lines = text.split("\n")
    naming = [number for number, line in enumerate(lines) if f"{exercise}.py" in line]
    headings = [t.map[0] for t in MarkdownIt().parse(text) if t.type == "heading_open" and t.map]
    cut = next((line for line in headings if naming and line > naming[-1]), len(lines))
    return "\n".join(lines[:cut]), "\n".join(lines[cut:])


def asking_only(text: str, asked: Container[str]) -> str:
    """A page that sets no question but those `asked`.

    "Answer `name`:" becomes an invitation to think. A passage between `<!-- questions -->` and
    `<!-- /questions -->` loses the other names from its lists, and goes if it names none that is.
    """

    def shortened(found: re.Match[str]) -> str:
        kept = [name[0] for name in _NAME.finditer(found[0]) if name[1] in asked]
        if not kept or len(kept) == len(_NAME.findall(found[0])):
            return found[0]
        return " and ".join(filter(None, [", ".join(kept[:-1]), kept[-1]]))

    def passage(found: re.Match[str]) -> str:
        is_asked = any(name in asked for name in _NAME.findall(found[1]))
        return _NAMES.sub(shortened, found[0]) if is_asked else ""

    text = _SETS_QUESTION.sub(lambda found: found[0] if found[1] in asked else _UNASKED, text)
    return _ASKING.sub(passage, text)


def notebook_page(path: Path, asked: Container[str]) -> tuple[str, str]:
    """An exercise's page reworded for a notebook, as `split_at_tasks` parts it. It may be empty."""
    text = page_text(path.read_bytes()) if path.is_file() else ""
    text = _PAGE_LINK.sub(r"\1", _FOR_TERMINAL.sub("", asking_only(text, asked)))
    before, after = split_at_tasks(text, path.stem)
    return re.sub(rf"In\s`{path.stem}\.py`,", "Below,", before), after


def with_attachments(text: str, folder: Path) -> tuple[str, Attachments]:
    """The text of a cell, and the pictures from `folder` that it shows, as its attachments."""
    pictures: Attachments = {}

    def attach(found: re.Match[str]) -> str:
        path = (folder / unquote(found[2])).resolve()
        if not (path.is_relative_to(folder.resolve()) and path.is_file()):
            return found[0]
        name = re.sub(r"[^\w.-]", "_", found[2])
        kind = mimetypes.guess_type(path)[0] or "image/png"
        pictures[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"{found[1]}attachment:{name}"

    return _PICTURE.sub(attach, text).strip(), pictures


def sections_by_exercise(answers: str, exercises: Sequence[str]) -> dict[str, list[Section]]:
    """The sections of answers.py, by the exercise that they follow. The rest go to "answers"."""
    found: dict[str, list[Section]] = {name: [] for name in [*exercises, "answers"]}
    for section in sections_of(answers):
        home = next((name for name in exercises if name.startswith(section.after)), "answers")
        found[home].append(section)
    return found


def sections_of(answers: str) -> Iterator[Section]:
    """Read answers.py: `# ---- Title (after ex02) ----`, and a comment above each answer."""
    first, *rest = _HEADER.split(answers)
    groups = [rest[start : start + 4] for start in range(0, len(rest), 4)]
    for title, after, setup, body in [["More", "", "", first], *groups]:
        yield Section(title, after or "answers", _markdown(setup), questions_of(body))


def questions_of(text: str) -> list[Question]:
    """The answers in a solution or a stub that are outside any function, with their comments."""
    return [
        Question(_name(solved or blank), _markdown(comment), (solved or blank).strip())
        for comment, solved, blank in _QUESTION.findall(text)
    ]


def answering_rules(answers: str) -> str:
    """The paragraphs of answers.py's docstring that come after those about the terminal."""
    paragraphs = (ast.get_docstring(ast.parse(answers)) or "").split("\n\n")[1:]
    last = max((n for n, text in enumerate(paragraphs) if "experiment(" in text), default=-1)
    return "\n\n".join(paragraphs[last + 1 :])


def _name(code: str) -> str:
    """The last name that an answer's code sets."""
    names = [name for node in ast.parse(code).body for name in assigned_names(node)]
    if not names:
        raise UsageError(f"The answer {code.strip()!r} sets no variable.")
    return names[-1]


def _markdown(comment: str) -> str:
    return re.sub(r"^# ?", "", comment, flags=re.MULTILINE).strip()
