"""Find the course's exercises: any module here named exNN_*, and then the questions."""

import difflib
import hashlib
import importlib
import pkgutil
from functools import cache

import grader
from grader import course
from grader.course import drivers
from grader.engine.task import Exercise, Task
from grader.errors import UsageError
from grader.files import PACKAGE


@cache
def exercises() -> tuple[Exercise, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(course.__path__))
    ordered = [name for name in names if name.startswith("ex") and name[2].isdigit()]
    ordered += [name for name in names if name == "answers"]
    modules = [importlib.import_module(f"grader.course.{name}") for name in ordered]
    # A long exercise may continue in further modules, which import it or a task from the first.
    return tuple(dict.fromkeys(m.exercise for m in modules if hasattr(m, "exercise")))


def exercise_names() -> list[str]:
    return [exercise.name for exercise in exercises()]


@cache
def tasks() -> dict[str, Task]:
    return {task.name: task for exercise in exercises() for task in exercise.tasks}


def find_task(name: str) -> Task:
    if name in tasks():
        return tasks()[name]
    likely = [task for task in tasks() if name and name.lower() in task]
    likely = difflib.get_close_matches(name.lower(), tasks(), n=1) or likely
    advice = f"Did you mean {likely[0]}?" if likely else f"The tasks are: {', '.join(tasks())}."
    raise UsageError(f"There is no task {name!r}. {advice}")


def driver_modules() -> tuple[str, ...]:
    return tuple(
        info.name for info in pkgutil.iter_modules(drivers.__path__, f"{drivers.__name__}.")
    )


@cache
def course_version() -> str:
    """The release, and a digest of the code that decides marks. Solutions are not part of it."""
    digest = hashlib.sha256()
    for part in ("course", "engine", "sandbox"):
        for path in sorted((PACKAGE / part).rglob("*.py"), key=lambda path: path.as_posix()):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{grader.__version__}+{digest.hexdigest()[:10]}"
