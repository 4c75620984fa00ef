"""Find a written answer in a submission, for a person to mark."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from grader.engine.result import TaskResult
from grader.engine.task import Writing
from grader.intake.names import listed, without_copy_mark
from grader.intake.text import Unreadable, decode
from grader.intake.unread import legible
from grader.submission import Cell, Submission

LONGEST = 50_000  # characters of an answer that a result holds
_TEXT_FILE = re.compile(r"([^/]*?)(?:\.(?:md|markdown|txt))+$", re.IGNORECASE)
# Any space will do: on a Mac, the Option key that types # easily makes the next one no-break.
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")


class _Found(NamedTuple):
    place: str
    text: str


def add_written_answer(
    result: TaskResult, writing: Writing, submission: Submission, others: Sequence[str] = ()
) -> None:
    """Put the question and the student's answer into `result`, and leave its score blank.

    `others` are the names of the course's other written answers, which may share a file with it.
    """
    result.score, result.question = None, writing.question
    result.file = f"{result.task}.md"
    places = [
        *_in_cells(result.task, writing, submission.text_cells, others),
        *_in_files(result.task, submission, others),
    ]
    answers: dict[str, str] = {}
    for place, text in places:
        if own := _own_words(text, result.task, writing):
            answers.setdefault(own, place)
    if not answers:
        _explain_absence(result, writing, submission, places)
        return
    result.status, result.headline = "unmarked", "Answered. Your instructor marks this by hand."
    result.answer, result.file = next(iter(answers.items()))
    if len(answers) > 1:
        result.answer = "\n\n".join(f"[{place}]\n{text}" for text, place in answers.items())
        result.flags.append(f"It is answered in several places: {listed([*answers.values()])}.")
    if len(result.answer) > LONGEST:
        result.answer = result.answer[:LONGEST]
        result.flags.append(f"Only the first {LONGEST:,} characters of the answer are shown.")


def _explain_absence(
    result: TaskResult, writing: Writing, submission: Submission, untouched: list[_Found]
) -> None:
    """Say that there is no answer, and flag the files that might hold one all the same."""
    if untouched:
        result.file = untouched[0].place
        if writing.zero_if_untouched:
            result.score = 0
    else:
        result.detail = (
            f"No answer was found. Write it in {result.task}.md, or under the heading "
            f"`# {result.task}` in a notebook or a Markdown file."
        )
    if unread := [one.place for one in submission.unread if one.text is None or one.corrupt]:
        result.score = None
        result.flags.append(f"The answer may be in {listed(unread)}, which was not read.")


def _in_cells(
    name: str, writing: Writing, cells: Sequence[Cell], others: Sequence[str]
) -> Iterator[_Found]:
    """In each notebook: the answer's own cell, or else what follows its heading or question."""
    for file in dict.fromkeys(cell.file for cell in cells):
        notebook = [cell for cell in cells if cell.file == file]
        own = [cell for cell in notebook if writing.cell and cell.id == writing.cell]
        for cell in own:
            yield _Found(cell.place, cell.text)
        for start, cell in enumerate(notebook):
            if cell in own or cell.is_code or cell.is_from_a_lesson:
                continue
            lines = cell.text.split("\n")
            is_question = _letters(writing.question) and _letters(cell.text).endswith(
                _letters(writing.question)
            )
            if not (is_question or any(_names(title, name) for _, _, title in _headings(lines))):
                continue
            following = takewhile(
                lambda pair: pair[1].number == pair[0] and pair[1].id not in others,
                enumerate(notebook[start + 1 :], cell.number + 1),
            )
            below = [one for _, one in following if one not in own]
            if own and writing.cell != name:
                continue  # in another tool's notebook, the cells below are the next questions
            text = "\n\n".join(one.text for one in [*([] if is_question else [cell]), *below])
            text = f"###### {name}\n{text}" if is_question else text
            place = below[0].place if below and is_question else cell.place
            yield from (_Found(place, part) for part in _sections(text, name, others))


def _in_files(name: str, submission: Submission, others: Sequence[str]) -> Iterator[_Found]:
    """Each text file that is named for the answer, and each section of another that is."""
    for path, content in submission.data:
        if not (match := _TEXT_FILE.search(path)) or "lessons" in path.split("/")[:-1]:
            continue
        is_own = _is_about(without_copy_mark(match[1]), name, others)
        try:
            text = decode(content)
        except Unreadable:  # a person can still make out what is left of the answer's own file
            text = legible(content) if is_own else ""
        for part in [text] if is_own else _sections(text, name, others):
            yield _Found(path, part)


def _sections(text: str, name: str, others: Sequence[str]) -> Iterator[str]:
    """The text under each heading that names the answer, up to the next heading of its rank."""
    lines = text.split("\n")
    headings = list(_headings(lines))
    for index, (start, level, title) in enumerate(headings):
        if _is_about(title, name, others):
            ends = (
                line
                for line, rank, words in headings[index + 1 :]
                if rank <= level or any(_names(words, other) for other in (name, *others))
            )
            yield "\n".join(lines[start + 1 : next(ends, None)])


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The index, level and title of each Markdown heading. A comment in fenced code is none."""
    fenced = False
    for index, line in enumerate(lines):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (match := _HEADING.fullmatch(line)):
            yield index, len(match[1]), match[2]


def _is_about(title: str, name: str, others: Sequence[str]) -> bool:
    """Whether a title names this answer, and not another whose name contains this one's."""
    longer = (other for other in others if _names(other, name))
    return _names(title, name) and not any(_names(title, other) for other in longer)


def _names(title: str, name: str) -> bool:
    """Whether the words of `name` stand in `title`, in any case and with any separators."""
    title, name = (" ".join(re.findall(r"[^\W_]+", text.casefold())) for text in (title, name))
    return f" {name} " in f" {title} "


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _own_words(text: str, name: str, writing: Writing) -> str:
    """The text without what was handed out: the heading, the question and the placeholder."""
    if _letters(text) == _letters(writing.placeholder):
        return ""
    given = {_letters(line) for line in (name, *writing.question.split("\n"))} | {""}
    lines = text.split("\n")
    opening = takewhile(lambda line: _letters(line) in given and not _is_sign(line), lines)
    lines = lines[len(list(opening)) :]
    placeholder = _letters(writing.placeholder)
    return "\n".join(
        one for one in lines if not placeholder or _letters(one) != placeholder
    ).strip()


def _is_sign(line: str) -> bool:
    """Whether a line without letters says something, as `$$` or a fence does."""
    return not _letters(line) and bool(line.strip("> \t"))
