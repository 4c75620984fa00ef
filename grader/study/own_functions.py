"""Find the student's own functions, for an experiment that runs in this process."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from grader.calling.loader import loaded_here
from grader.engine.course import Course
from grader.errors import UsageError, require_known
from grader.report.notebook import place_name
from grader.session import Session, compile_submission, read_folder
from grader.study.folder import find_exercises
from grader.study.live import grade_live, is_own


def callers_namespace() -> dict[str, Any]:
    """The names of the nearest caller outside this package."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "grader":
        frame = frame.f_back
    return {**frame.f_globals, **frame.f_locals} if frame else {}


def exercises_folder() -> Path:
    try:
        return find_exercises()
    except UsageError:
        return Path()


def import_saved_work(course: Course, exercises: Sequence[str]) -> None:
    """Put these exercises in `sys.modules`, each task from whichever saved file has work on it."""
    for exercise in exercises:
        require_known(exercise, course.exercise_names, "exercise")
    folder = exercises_folder()
    code = compile_submission(course, read_folder(course, folder), folder)
    modules = {exercise: ModuleType(exercise) for exercise in exercises}
    for exercise, module in modules.items():
        sys.modules.pop(exercise, None)
        with suppress(Exception):  # its file may be broken or gone, with the work in a notebook
            vars(module).update(vars(importlib.import_module(exercise)))
    found = {}
    with loaded_here(code) as loader:
        for name in (name for name, definition in code.definitions.items() if definition.runs):
            with suppress(NameError):
                found[name] = loader.lookup(name)
    # A task that calls one in another notebook looks it up later, when nothing can be loaded.
    loader.replacements.update(found)
    for name, value in found.items():
        if module_of_task := modules.get(course.tasks[name].exercise):
            setattr(module_of_task, name, value)
    sys.modules.update(modules)


def run_experiment(
    course: Course,
    question: str | None,
    namespace: Mapping[str, Any],
    folder: Path | None = None,
    session: Session | None = None,
) -> object:
    """What a question's experiment finds with the student's own functions.

    A `session` checks those functions too, and a warning follows the findings if one is wrong.
    """
    experiments = {q: one for owner in course.lineage for q, one in owner.experiments.items()}
    if not isinstance(question, str):
        raise UsageError('Put the name of the question in quotes: experiment("name").')
    if course.find_task(question).name not in experiments:
        others = ", ".join(name for name in experiments if name in course.tasks)
        raise UsageError(f"{question} has no experiment." + f" These do: {others}." * bool(others))
    needs, run = experiments[question]
    with own_functions(course, needs, namespace, folder or exercises_folder()) as own:
        found = run(SimpleNamespace(**{name: _returning(name, own[name]) for name in needs}))
        wrong = _not_passing(session, own) if session else []
    if not wrong:
        return found
    return f"{found}\n\nDo not rely on these figures until you have fixed {' and '.join(wrong)}."


def _not_passing(session: Session, functions: Mapping[str, Any]) -> list[str]:
    """The tasks to fix, which may be earlier ones that these call."""
    results = [grade_live(session, name, one, functions)[0] for name, one in functions.items()]
    failures = [result for result in results if result.status not in ("passed", "ungraded")]
    return list(dict.fromkeys(result.blocked_by or result.task for result in failures))


@contextmanager
def own_functions(
    course: Course, names: Sequence[str], namespace: Mapping[str, Any], folder: Path
) -> Iterator[dict[str, Any]]:
    """Yield the student's functions by name, from `namespace` or else from `folder`.

    An exception in the block becomes a UsageError that names the task to look at.
    """
    found = {name: namespace[name] for name in names if is_own(namespace.get(name))}
    with ExitStack() as stack:
        if missing := [name for name in names if name not in found]:
            found |= stack.enter_context(_from_folder(course, missing, folder))
        try:
            yield found
        except (UsageError, BrokenPipeError):
            raise
        except (Exception, SystemExit) as error:
            raise UsageError(_blame(course, error, names)) from error


@contextmanager
def _from_folder(course: Course, names: list[str], folder: Path) -> Iterator[dict[str, Any]]:
    if not any(folder.glob("ex[0-9][0-9]_*.py")):
        raise UsageError(
            f"{_finish(names[0])} It is not defined, and {folder.resolve()} holds no exercises."
        )
    code = compile_submission(course, read_folder(course, folder), folder)
    for name in names:
        definition = code.definitions.get(name)
        if definition is None or definition.stub:
            raise UsageError(_finish(f"{name} ({course.tasks[name].exercise}.py)"))
        if not definition.runs:
            why = definition.unparsed.message if definition.unparsed else definition.unreadable
            where = f"{definition.filename}:{definition.line or 1}"
            raise UsageError(f"Fix {name} first. {where} cannot be run: {why}.")

    with loaded_here(code) as loader:
        try:
            functions = {name: loader.lookup(name) for name in names}
        except NameError as error:
            raise UsageError(f"Fix {error.name} first: its definition fails.") from error
        yield functions


def _returning(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        # The data sets are read-only, which would trip code that the checks accept.
        result = function(*(arg.copy() if isinstance(arg, np.ndarray) else arg for arg in args))
        if result is None:
            raise UsageError(f"{_finish(name)} It returns nothing yet.")
        return list(result) if isinstance(result, Iterator) else result

    return call


def _finish(name: str) -> str:
    return f"Finish {name} first: this experiment needs it."


def _blame(course: Course, error: BaseException, names: Sequence[str]) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name in course.tasks]
    frames = [frame for frame in frames if "sklearn" not in Path(frame.filename).parts]
    what = f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")
    if not frames:
        return f"The experiment failed on a result of yours ({what}). Check {', '.join(names)}."
    last = frames[-1]
    if isinstance(error, NotImplementedError):
        file = Path(last.filename)
        return _finish(last.name + f" ({file.name})" * (file.stem in course.exercise_names))
    return f"Fix {last.name} first. {place_name(last.filename)}:{last.lineno} raised {what}"
