"""From one student's files to the sources that are graded."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import UsageError
from grader.intake import limits, names
from grader.intake.entries import DiskEntry, Entry
from grader.intake.limits import Refused
from grader.intake.magics import neutralise
from grader.intake.notebooks import (
    notebook_module,
    notebook_sources,
    parse_notebook,
    unreadable_notebook,
)
from grader.intake.ranking import Candidate, parse, ranked
from grader.intake.text import Unreadable, decode
from grader.intake.walk import Walk
from grader.sandbox.submission import Source, Submission

_NOTEBOOK_START = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat|worksheets)"\s*:')


def read_submission(path: Path, exercises: Sequence[str]) -> Submission:
    """Read one student's folder, zip or single file. `exercises` are module names.

    The sources come as exercises, then notebooks, then other modules.
    Raises `Refused` if the submission is unsafe to read or past a limit.
    """
    if not os.path.exists(path):
        raise UsageError(f"{path} does not exist.")
    real = os.path.realpath(path)
    return read_entries([(path.name, DiskEntry.at(real, real))], exercises)


def read_entries(tops: Iterable[tuple[str, Entry]], exercises: Sequence[str]) -> Submission:
    walk, pile = Walk(), _Pile(exercises)
    try:
        for label, entry in walk.files(tops):
            pile.add(label, entry)
        sources = pile.choose()
    except MemoryError:
        raise Refused("The submission takes too much memory to read.") from None
    except OSError as error:
        name = names.printable(os.path.basename(error.filename or "")) or "The submission"
        raise Refused(f"{name} cannot be read: {error.strerror or error}.") from error
    archives = [label for label in pile.other_files if names.split_name(label)[1] == "archive"]
    if archives and not sources:
        raise Refused(f"{archives[0]} is not a zip. Unpack it, or hand in a zip.")
    notes = pile.notes
    if pile.other_files:
        notes.append(f"Ignored, as not Python or a notebook: {names.listed(pile.other_files)}.")
    if walk.skipped:
        notes.append(f"Ignored, as part of the course or of a tool: {names.listed(walk.skipped)}.")
    if not sources:
        notes.append("The submission holds no code to grade.")
    return Submission(tuple(sources), tuple(notes))


class _Pile:
    """The files of a submission, sorted by what they would become."""

    def __init__(self, exercises: Sequence[str]) -> None:
        self.exercises = exercises
        self.modules: list[Candidate] = []
        self.notebooks: list[Candidate] = []
        self.other_files: list[str] = []
        self.notes: list[str] = []
        self.code_bytes = 0

    def add(self, label: str, entry: Entry) -> None:
        stem, form = names.split_name(label)
        exercise = names.exercise_of(label, self.exercises)
        if not exercise and form not in ("python", "notebook"):
            self.other_files.append(label)
            return
        limits.check_size(entry.size, limits.MAX_FILE_BYTES, label)
        text, problem = "", None
        try:
            text = decode(entry.read())
        except Unreadable as reason:
            problem = reason
        if form == "notebook" or _NOTEBOOK_START.match(text):
            self._add_notebook(label, text, problem)
        elif names.without_copy_mark(stem).lower() in ("conftest", "__init__"):
            if text and ("pytest_plugin" not in text or "def " in text):
                self.notes.append(f"{label} was not run: it has no part in grading.")
        else:
            self._count(len(text), label)
            module = exercise or stem
            unreadable = f"{label} {problem}." if problem else None
            source = Source(module, label, _as_python(text), unreadable)
            self.modules.append(Candidate(module, label, [source]))

    def _add_notebook(self, label: str, text: str, problem: Unreadable | None) -> None:
        try:
            if problem:
                raise problem
            sources = notebook_sources(parse_notebook(text), label)
        except Unreadable as reason:
            sources = [unreadable_notebook(label, reason)]
        self._count(sum(len(source.text) for source in sources), label)
        if not sources:
            self.notes.append(f"{label} has no code in it.")
        own = notebook_module(label)
        for module, cells in _by_module(sources).items():
            if module == own:
                self.notebooks.append(Candidate(module, label, cells))
            elif module != "conftest":
                module = names.exercise_of(f"{module}.py", self.exercises) or module
                self.modules.append(Candidate(module, cells[0].filename, cells, True))

    def _count(self, size: int, label: str) -> None:
        limits.check_size(size, limits.MAX_SOURCE_BYTES, f"The code in {label}")
        self.code_bytes += size
        limits.check_size(self.code_bytes, limits.MAX_CODE_BYTES, "The submission's code")

    def choose(self) -> list[Source]:
        rivals: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in self._with_importable_names():
            rivals[candidate.module].append(candidate)
        chosen = {module: self._best(rivals[module]) for module in sorted(rivals)}
        taken = {*chosen, *self.exercises}
        graded = [chosen.pop(module) for module in self.exercises if module in chosen]

        notebooks = ranked(self.notebooks)
        if len(notebooks) > 1:
            order = names.listed([notebook.filename for notebook in notebooks])
            self.notes.append(f"A task in several notebooks is taken from the first of: {order}.")
        for notebook in notebooks:
            graded.append(replace(notebook, module=names.unused(notebook.module, taken)))
            taken.add(graded[-1].module)

        # A broken side file costs nothing, unless it is all that there is.
        has_code = bool(graded) or any(not one.sources[0].unreadable for one in chosen.values())
        for helper in ranked(list(chosen.values())):
            if has_code and (problem := helper.sources[0].unreadable):
                self.notes.append(f"{problem} It was ignored.")
            else:
                graded.append(helper)
        return [replace(source, module=one.module) for one in graded for source in one.sources]

    def _with_importable_names(self) -> Iterable[Candidate]:
        """`utils-1.py` is `utils`, unless it is one of a series such as `part-1`, `part-2`."""
        plain = Counter(names.without_copy_mark(one.module) for one in self.modules)
        for candidate in self.modules:
            module = candidate.module
            stem = names.split_name(candidate.filename)[0]
            if not module.isidentifier():
                original = names.without_copy_mark(module)
                module = names.identifier(original if plain[original] == 1 else module)
            elif stem != module and plain[module] > 1 and self._is_imported(stem):
                module = stem  # `ex01_folds_utils.py` serves `ex01_folds.py` and is not its rival
            yield candidate if module == candidate.module else replace(candidate, module=module)

    def _is_imported(self, stem: str) -> bool:
        if not stem.isidentifier():
            return False
        statement = re.compile(rf"\b(?:from|import) +(?:\w*\.)?{stem}\b")
        return any(statement.search(one.sources[0].text) for one in self.modules)

    def _best(self, candidates: list[Candidate]) -> Candidate:
        best, *others = ranked(candidates)
        expected = f"{best.module}.py"
        if others:
            self.notes.append(
                f"Several files could be {expected}. Used: {best.filename}. "
                f"Ignored: {names.listed([other.filename for other in others])}."
            )
        elif best.module in self.exercises and best.filename.rpartition("/")[2] != expected:
            self.notes.append(f"{best.filename} was read as {expected}.")
        return best


def _by_module(sources: Iterable[Source]) -> dict[str, list[Source]]:
    grouped = defaultdict(list)
    for source in sources:
        grouped[source.module].append(source)
    return grouped


def _as_python(text: str) -> str:
    """Code pasted from a notebook loses its magics. Valid Python is never touched."""
    plain = neutralise(text)
    return text if plain == text or parse(text) else plain
