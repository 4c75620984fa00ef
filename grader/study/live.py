"""Grade functions that already live in this process, as in a notebook."""

import ast
import inspect
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FunctionType, ModuleType
from typing import Any

from grader.calling.local import LocalRunner
from grader.engine.course import Course
from grader.engine.result import TaskResult
from grader.report.notebook import place_name
from grader.session import Session, compile_submission
from grader.source.parsing import parse
from grader.source.starters import is_untouched
from grader.source.statements import is_stub
from grader.source.student_code import Definition, StudentCode
from grader.study.live_source import live_submission
from grader.submission import Submission

_LIBRARIES = ("numpy", "scipy", "sklearn")


def grade_live(
    session: Session, name: str, value: Any, caller: Mapping[str, Any]
) -> tuple[TaskResult, bool]:
    """The verdict on `value`, and whether `mark_live` could raise its mark.

    The earlier tasks that it calls are looked for around it.
    """
    course = session.course
    objects = {**_tasks_in(course, caller), **_tasks_in(course, _globals_of(value)), name: value}

    def runner(code: StudentCode) -> LocalRunner:
        for task, found in objects.items():
            code.definitions[task] = _definition(found, course.starters)
        if (function := _function(value)) and (written := live_submission(name, function)):
            code.written_out = compile_submission(course, written)
        return LocalRunner(code, objects)

    with _bound(name, value), session.grading(Submission(()), runner) as grading:
        result, is_provisional = grading.provisional(name), grading.is_provisional(name)
    result.file = result.file and place_name(result.file)
    return result, is_provisional


def mark_live(session: Session, verdict: TaskResult, value: Any) -> TaskResult | None:
    """The verdict with its final mark, if follow-through or a repair changes it.

    Edited code is never run in the student's own process, so this works on a copy, in a worker.
    """
    function = _function(value)
    if not (function and (submission := live_submission(verdict.task, function))):
        return None
    with session.grading(submission) as grading:
        final = grading.marked(verdict.task)
    same = (final.status, final.checks) == (verdict.status, verdict.checks)
    if not (same and (final.slip or final.supplied)):
        return None
    final.file = final.file and place_name(final.file)
    return final


def _tasks_in(course: Course, namespace: Mapping[str, Any]) -> dict[str, Any]:
    """The student's tasks in a namespace, and in the exercise modules that it draws on."""
    found: dict[str, Any] = {}
    tasks, exercises = course.tasks, course.exercise_names
    spaces = [namespace]
    for space in spaces:
        for name, value in list(space.items()):
            if name in tasks and is_own(value):
                found.setdefault(name, value)
                more = _globals_of(value)
            elif type(value) is ModuleType and value.__name__.rpartition(".")[2] in exercises:
                more = vars(value)
            else:
                continue
            if all(more is not known for known in spaces):
                spaces.append(more)
    return found


def is_own(value: Any) -> bool:
    """Whether `value` is callable and not a library's, such as one imported to compare with."""
    return callable(value) and not str(getattr(value, "__module__", "")).startswith(_LIBRARIES)


def _function(value: Any) -> FunctionType | None:
    function = inspect.unwrap(value) if callable(value) else None
    return function if isinstance(function, FunctionType) else None


def _globals_of(value: Any) -> dict[str, Any]:
    function = _function(value)
    return function.__globals__ if function and is_own(value) else {}


def _definition(value: Any, starters: Mapping[str, str]) -> Definition:
    function = _function(value)
    if function is None:
        return Definition("", "your answer", None, stub=value is None or value is ...)
    code = function.__code__
    return Definition("", code.co_filename, code.co_firstlineno, _is_stub(function, starters))


def _is_stub(function: FunctionType, starters: Mapping[str, str]) -> bool:
    """Whether the function is still the stub. False in a plain REPL, which keeps no source."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
    except OSError:
        return False
    if is_untouched(function.__name__, text, starters):
        return True
    pieces = parse(text[max(text.find("def "), 0) :])
    return any(isinstance(piece, ast.FunctionDef) and is_stub(piece) for piece in pieces)


@contextmanager
def _bound(name: str, value: Any) -> Iterator[None]:
    """Bind the function's name for the block, so that it can call itself under `@check`."""
    namespace = _globals_of(value) if getattr(value, "__qualname__", None) == name else {}
    before = {name: namespace[name]} if name in namespace else {}
    namespace[name] = value
    try:
        yield
    finally:
        namespace.pop(name, None)
        namespace.update(before)
