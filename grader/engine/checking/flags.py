"""Flags: sentences that say what was chosen, skipped or not read, where a task lost marks."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterator, Mapping

from grader.calling.protocol import Problem
from grader.engine.checking.explain import exception_text, explain_unparsed
from grader.engine.checking.missing_parts import missing_parts
from grader.engine.result import TaskResult
from grader.intake.names import listed
from grader.source.newer_python import Version, newer_library_name
from grader.source.parsing import parse
from grader.source.statements import Binding, Statement, is_stub
from grader.source.student_code import StudentCode

MAX_FLAGS = 5
_MOST_LINES = 200  # of a stray definition that are looked at
_MOST_MENTIONS = 20


def add_flags(
    result: TaskResult, code: StudentCode, failures: Mapping[int, Problem], errors: list[Problem]
) -> None:
    """Add the flags of a task that did not pass, and reword its verdict if one shows the cause.

    `failures` are the top-level statements that failed, and `errors` what the task's calls raised.
    """
    if result.status == "passed" or result.kind == "written" or not code.submission.sources:
        return
    needed, is_variable = code.needed_by(result.task), result.task in code.variables
    flags = [
        *_cut_off(result, needed),
        *_from_experiment(result, needed),
        *_unparsed(result, code, needed, _lacking(errors, needed, failures)),
        *_not_run(code.sources_of(result.task)[0] if is_variable else needed, failures),
        *missing_parts(code, needed, errors),
        *_elsewhere(result, code),
        *_bound_again(result, code, needed),
        *_library_changed(result, code, needed),
        *_changed_later(result, code),
    ]
    if result.status == "todo" and not flags:
        flags += [*_never_given(result, code), *_absent(result, code)]
    result.flags = list(dict.fromkeys(flags))[:MAX_FLAGS]


def _cut_off(result: TaskResult, needed: list[Statement]) -> Iterator[str]:
    """Flag work that ends at a `raise NotImplementedError`."""
    own = [s for s in needed if (s.filename, s.line) == (result.file, result.line)]
    if result.status != "todo" or all(s.bindings.get(result.task) == Binding.STUB for s in own):
        return
    if statement := next((s for s in own + needed if s.unwritten_line), None):
        result.file, result.line = statement.filename, statement.unwritten_line
        result.headline = "The code stops at `raise NotImplementedError`."
        result.detail = "Take that line out, and make sure that the function returns its result."
        yield f"There is work on {result.task}, but the `raise` at {result.location} cuts it off."
    else:
        yield f"{result.location} defines {result.task}, but that gave no result."


def _from_experiment(result: TaskResult, needed: list[Statement]) -> Iterator[str]:
    for statement in needed:
        if result.kind == "question" and "experiment" in statement.calls and statement.bindings:
            result.headline = "Copy the answer that the experiment prints."
            result.detail = (
                "experiment() shows its results, and does not return them. Run it, and write the "
                f"number or the word itself after `{result.task} =`."
            )
            result.mistake, result.mistakes = None, []
            yield f"{statement.place} calls experiment(), which is not run in grading."


def _lacking(
    errors: list[Problem], needed: list[Statement], failures: Mapping[int, Problem]
) -> set[str]:
    """The names that the task failed to find, itself or through a statement that it needs."""
    if not any(error.undefined or error.kind == "ImportError" for error in errors):
        return set()
    problems = [*errors, *(failures[s.number] for s in needed if s.number in failures)]
    imported = (re.match(r"cannot import name '(\w+)'", one.message) for one in problems)
    return {one.subject or "" for one in problems} | {found[1] for found in imported if found}


def _unparsed(
    result: TaskResult, code: StudentCode, needed: list[Statement], lacking: set[str]
) -> Iterator[str]:
    """Flag syntax errors, and code for a newer Python.

    A syntax error becomes the verdict only if it should have defined a name in `lacking`.
    """
    for statement in needed:
        imported = {f"{one.module}.{one.name}" for one in statement.imports}
        newer = newer_library_name(statement.attributes | imported)
        if newer and (result.status == "error" or result.blocked_by):
            yield _needs_newer_python(
                result, statement.place, f"uses {newer[0]}", newer[1], statement
            )
        if not (unparsed := statement.unparsed):
            continue
        place = f"{statement.filename}:{unparsed.line}"
        if unparsed.newer_python:
            yield _needs_newer_python(result, place, "has syntax", unparsed.newer_python, statement)
            continue
        if result.status == "error" and not result.mistake and lacking & statement.binds:
            result.file, result.line = statement.filename, unparsed.line
            result.case = result.try_it = None
            explain_unparsed(result, unparsed)
        if result.task not in statement.bindings:
            yield f"{place} has a syntax error, so {listed([*statement.bindings])} was not run."
    if result.status == "error" and result.task in code.definitions:
        module = code.definitions[result.task].module
        for statement in code.statements:
            if statement.unparsed and statement.module == module and statement not in needed:
                yield f"{statement.place} has a syntax error, and was not run."


def _needs_newer_python(
    result: TaskResult, place: str, what: str, version: Version, statement: Statement
) -> str:
    ours = "{}.{}".format(*sys.version_info)
    result.status, result.score, result.checks = "ungraded", None, {}
    result.mistake = result.blocked_by = result.case = result.try_it = None
    result.file, result.line, result.mistakes = statement.filename, statement.line, []
    result.headline = "Could not be graded: the code needs a newer Python."
    result.detail = "{} {} from Python {}.{}, and the grader runs {}.".format(
        place, what, *version, ours
    )
    return f"{result.detail} Grade it with the newer Python, or rewrite that line."


def _not_run(needed: list[Statement], failures: Mapping[int, Problem]) -> Iterator[str]:
    for statement in needed:
        if failure := failures.get(statement.number):
            problem = exception_text(failure)
            yield f"{statement.place}, which this task may need, did not finish ({problem})."


def _elsewhere(result: TaskResult, code: StudentCode) -> Iterator[str]:
    """Flag work on the task that lies elsewhere, and was not graded."""
    name, chosen = result.task, code.definitions.get(result.task)
    untouched = result.status == "todo" and not (chosen and chosen.runs)
    top_level = {(s.filename, s.line): s for s in code.statements if name in s.bindings}
    for source in code.submission.sources:
        for line, commented in _work_in(source.text, result):
            place, statement = f"{source.filename}:{line}", top_level.get((source.filename, line))
            if chosen and (chosen.filename, chosen.line) == (source.filename, line):
                continue
            if untouched:
                why = (
                    "is commented out" if commented else "is not at the top level of code that runs"
                )
                yield f"{place} has work on {name} that was not graded: it {why}."
            elif statement and statement.unparsed:
                if not (chosen and chosen.unparsed is statement.unparsed):
                    yield f"{place} has a syntax error, so that version of {name} was not run."
            elif chosen and statement and chosen.module == statement.module and chosen.runs:
                graded = f"{chosen.filename}:{chosen.line}"
                yield f"{name} is also defined at {place}. The one at {graded} was graded."
    graded_text = "".join(code.text(chosen).split()) if chosen and chosen.runs else None
    for unread in code.submission.unread:
        has_work = any(not commented for _, commented in _work_in(unread.text or "", result))
        if has_work and not (graded_text and graded_text in "".join((unread.text or "").split())):
            yield f"{unread.place} has work on {name}, but was not read: {unread.reason}."


def _bound_again(result: TaskResult, code: StudentCode, needed: list[Statement]) -> Iterator[str]:
    """Flag each name that the task uses, and that is bound again below it."""
    chosen = code.definitions.get(result.task)
    own = [s for s in needed if chosen and (s.filename, s.line) == (chosen.filename, chosen.line)]
    if not own or result.status == "todo":
        return
    above = [s for s in code.statements[: own[0].number] if s.module == own[0].module]
    used = {name for s in needed for name in s.later.reads} - code.wanted.keys()
    bound = {name for s in above for name in s.bindings}
    used &= used if "*" in bound else bound.union(vars(builtins))
    imports = {one for s in above for one in s.imports}
    for statement in code.statements[own[0].number + 1 :]:
        is_repeat = statement.imports and imports.issuperset(statement.imports)
        if statement.module == own[0].module and not (is_repeat or statement.unparsed):
            counts = statement.role != "unused" and statement in needed
            for name in sorted(used.intersection(statement.bindings)):
                yield (
                    f"{name}, which this task uses, is defined again at {statement.place}."
                    + " The task was graded with that later one." * counts
                )


def _changed_later(result: TaskResult, code: StudentCode) -> Iterator[str]:
    """Flag a variable that is set or changed again below the work on another task."""
    if result.task in code.variables and result.status == "failed":
        own = [s for s in code.sources_of(result.task)[0] if result.task in s.binds | s.now.changes]
        first = next((s for s in code.statements if s.bindings.get(result.task)), None)
        between = code.statements[first.number + 1 : own[-1].number] if own and first else []
        if any(s.binds & code.wanted.keys() - {result.task} for s in between):
            yield f"{own[-1].place} changes {result.task} again, and its last value was graded."


def _library_changed(
    result: TaskResult, code: StudentCode, needed: list[Statement]
) -> Iterator[str]:
    """Flag top-level code that assigns to an attribute of a library that the task uses."""
    libraries = {one.bound for statement in needed for one in statement.imports}
    for statement in code.statements if result.status != "todo" else ():
        others = {name for s in needed if s is not statement for name in s.attributes}
        for name in sorted(statement.attributes & others) if statement.now.changes else ():
            if name.partition(".")[0] in libraries & statement.now.changes:
                yield f"{statement.place} may change {name}, which this task uses."


def _work_in(text: str, result: TaskResult) -> Iterator[tuple[int, bool]]:
    """The lines at which the task is defined as more than a stub, and if each is a comment."""
    if result.task not in text:
        return
    name = result.task
    assigned = r"[^\s=]" if result.kind == "question" else r"lambda\b"
    pattern = rf"\bdef +{name} *[(\[]|(?<![\w.]){name}(?: *: *\w+)? *= *{assigned}"
    for _, found in zip(range(_MOST_MENTIONS), re.finditer(pattern, text), strict=False):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        commented = before.lstrip().startswith("#")
        first, *rest = text[found.start() :].split("\n", _MOST_LINES)[:_MOST_LINES]
        indent = before if commented or before.isspace() else ""
        body = "\n".join([first, *(line.removeprefix(indent) for line in rest)])
        pieces = parse(body.replace("`", "\n"))
        if not (pieces and isinstance(pieces[0], ast.stmt) and is_stub(pieces[0])):
            yield text.count("\n", 0, found.start()) + 1, commented


def _never_given(result: TaskResult, code: StudentCode) -> Iterator[str]:
    """Leave a task blank if the student's notebook may be older than the task."""
    if result.task not in code.submission.never_given or result.task in code.definitions:
        return
    if result.kind != "bonus":
        result.status, result.score = "ungraded", None
        result.headline = "Not graded: your notebook has no cell for this task."
        result.detail = (
            "It may have been added after you fetched the notebook. Ask your instructor."
        )
    yield (
        f"The notebook has no cell for {result.task}, so it may have been fetched before that was "
        "added. Ask for the new notebook, or mark the task by hand."
    )


def _absent(result: TaskResult, code: StudentCode) -> Iterator[str]:
    """Flag the likely reasons why no work on a task was found. An untouched stub gives none."""
    name, expected = result.task, f"{result.exercise}.py"
    has_stub = name in code.definitions
    own = {n for s in code.statements for n, how in s.bindings.items() if how >= Binding.VALUE}
    used = {read for s in code.statements if s.role != "unused" for read in s.later.reads}
    unused = {n.lower(): n for n in own - used - code.wanted.keys()}
    for alike in difflib.get_close_matches(name, unused, 1, 0.9 if has_stub else 0.75):
        place = next(s.place for s in code.statements if unused[alike] in s.bindings)
        yield f"{place} defines {unused[alike]}, but the task's name is {name}."
    for statement in code.statements:
        if statement.bindings.get(name, Binding.STUB) in (Binding.VALUE, Binding.EXPRESSION):
            yield f"{statement.place} assigns to {name}, but does not define the function."
    is_missing = all(path[-1] != result.exercise for path in code.layout.paths.values())
    if is_missing and not (has_stub or result.part):  # an optional part may not be handed out
        yield f"No {expected} was handed in, and no other file or notebook defines this task."
    for source in code.unreadable.values():
        if code.layout.paths[source.module][-1] == result.exercise:
            yield f"{source.unreadable} It was not read."
    worked = any(not definition.stub for definition in code.definitions.values())
    for unread in code.submission.unread:
        if (unread.corrupt or unread.text is None) and not (has_stub and worked):
            yield f"{unread.place} was not read: {unread.reason}."
