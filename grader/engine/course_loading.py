"""Load a course from its folder. Whatever is wrong with it is named by file and line."""

import ast
import importlib
import re
import shutil
import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from grader.calling.mounting import Mount
from grader.engine.course import PARTS, STUBS, Course
from grader.engine.drivers import COURSE_PACKAGE, DRIVERS
from grader.engine.scheme_errors import SchemeError, loading_schemes
from grader.engine.task import ASSERTS, DIRECTLY, Exercise, Task
from grader.errors import UsageError
from grader.files import cache_folder, digest_of, read_tree, write_tree
from grader.source.solution_markers import BEGIN, END, assigned_names, imported
from grader.text_files import text_of

COURSE_FILE = "course.py"
_EXERCISE_NAME = re.compile(r"ex\d\d_[a-z0-9_]+|answers")


def load_course(folder: Path) -> Course:
    """The course in `folder`. It is loaded again only when one of its files has changed."""
    if not (folder / COURSE_FILE).is_file():
        problem = f"has no {COURSE_FILE}" if folder.is_dir() else "is not a folder"
        raise UsageError(f"{folder} {problem}, so it is not a course. `foldwise new` makes one.")
    return _load(folder.resolve(), digest_of(_read_course(folder)))


def restore_course(folder: str, files: Mapping[str, bytes]) -> Course:
    """Unpickle a course: from `folder` if that still holds these files, or else from a copy."""
    digest = digest_of(files)
    if digest_of(_read_course(Path(folder))) == digest:
        return _load(Path(folder), digest)
    copy = cache_folder() / "courses" / digest
    if not copy.exists():
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(dir=copy.parent))
        write_tree(staging, files)
        try:
            staging.rename(copy)
        except OSError:  # another process was first
            shutil.rmtree(staging)
    return load_course(copy)


def _read_course(folder: Path) -> dict[str, bytes]:
    return read_tree(folder, [*PARTS, "solutions" if (folder / "solutions").is_dir() else STUBS])


@cache
def _load(folder: Path, digest: str) -> Course:
    package = COURSE_PACKAGE + digest_of({str(folder): digest.encode()})
    source, files = folder / COURSE_FILE, _read_course(folder)
    importlib.invalidate_caches()
    # The drivers come first and alone, as in a worker, where no scheme may be.
    mount = Mount(package, str(folder), [DRIVERS])
    try:
        with loading_schemes(str(source)):
            drivers = _import_drivers(folder, package)
            mount.parts = ["schemes", DRIVERS, "course"]
            course = getattr(importlib.import_module(f"{package}.course"), "course", None)
    except SchemeError as error:
        message, cause = str(error).replace(f"{package}.", ""), error.__cause__
        missing = cause.name if isinstance(cause, ModuleNotFoundError) else None
        if missing and (missing in mount.parts or any(folder.glob(f"schemes/**/{missing}.py"))):
            message += ". Import your own files with dots, as in `from .schemes import x`."
        raise SchemeError(message) from cause
    if not isinstance(course, Course):
        raise SchemeError(f"{source}:1: This file has to set `course = Course(title, exercises)`.")
    solutions = folder / "solutions"
    course = replace(
        course,
        name=course.name if course.sealed else course.name or course.title,
        folder=folder,
        solutions=solutions if solutions.is_dir() or not (folder / STUBS).is_dir() else None,
        corpus=folder / "corpus",
        package=package,
        files=files,
        own_drivers=drivers,
        pickled_as=(restore_course, (str(folder), files)),
    )
    exercises = [one for one in course.exercises if one.name in course.exercise_names]
    for exercise in exercises:
        if course.origin(exercise.name) is course:
            _check_exercise(course, exercise)
    _check_imports(course)
    for exercise in exercises:
        _note_parameters(course, exercise)
    return course


def _import_drivers(folder: Path, package: str) -> tuple[str, ...]:
    files = [*folder.glob(f"{DRIVERS}.py"), *sorted(folder.glob(f"{DRIVERS}/**/[!.]*.py"))]
    names = [".".join([package, *path.relative_to(folder).with_suffix("").parts]) for path in files]
    return tuple(importlib.import_module(n.removesuffix(".__init__")).__name__ for n in names)


def _check_exercise(course: Course, exercise: Exercise) -> None:
    if not _EXERCISE_NAME.fullmatch(exercise.name):
        raise SchemeError(
            f"{exercise.declared}: Name an exercise like ex01_means, and not {exercise.name!r}. "
            "That is how its file is told from others in a submission."
        )
    for task in exercise.tasks:
        if not (task.checks or task.writing):
            raise SchemeError(f"{task.declared}: {task.name} has no check, so nothing could fail.")
    if solution := course.solution_file(exercise.name):
        _check_solution(exercise, solution)


def _check_solution(exercise: Exercise, path: Path) -> None:
    if not path.is_file():
        raise SchemeError(
            f"{exercise.declared}: {exercise.name} has no solution. Write {path}, or, if it is "
            "taken from another course, name that one in `builds_on`."
        )
    with loading_schemes(f"{path}:1"), warnings.catch_warnings(action="ignore"):
        text = text_of(path.read_bytes())
        body = ast.parse(text, path).body
    lines = text.split("\n")
    for task in (task for task in exercise.tasks if not task.writing):
        found = [node for node in body if task.name in assigned_names(node)]
        if not found:
            raise SchemeError(f"{task.declared}: {path} does not define {task.name}.")
        for node in found:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                marked = any(BEGIN in line for line in lines[node.lineno : node.end_lineno])
            else:
                before = "\n".join(lines[: node.lineno])
                marked = before.count(BEGIN) > before.count(END)
            if not marked:
                raise SchemeError(
                    f"{path}:{node.lineno}: {task.name} has no `### {BEGIN}`, so its stub would "
                    "give the solution away."
                )
        _check_kind(task, found[-1], path)
        if task.is_variable:
            _check_one_block(task.name, body, lines, path)


def _check_one_block(name: str, body: list[ast.stmt], lines: list[str], path: Path) -> None:
    """Raise SchemeError if two solution blocks set or change this variable."""
    blocks = set()
    for node in body:
        before = "\n".join(lines[: node.lineno])
        changes = re.match(rf"{name}\b.*inplace=True|{name}[.\[].*[^=!<>]= ", ast.unparse(node))
        if (changes or name in assigned_names(node)) and before.count(BEGIN) > before.count(END):
            blocks.add(before.count(BEGIN))
        if len(blocks) > 1:
            raise SchemeError(
                f"{path}:{node.lineno}: A second solution block changes {name}, but only its last "
                f"value is checked. Give this step a name of its own, as in `new = {name}.copy()`."
            )


def _check_kind(task: Task, node: ast.stmt, path: Path) -> None:
    """Raise SchemeError if the solution is not of the kind that the scheme takes it for."""
    drivers = {check.driver for check in task.checks}
    _note_variable(task, node)
    if isinstance(node, ast.ClassDef) and DIRECTLY in drivers:
        advice = "a class. Check it with task.steps(...) or task.asserts(...)"
    elif isinstance(node, ast.FunctionDef | ast.ClassDef) and task.is_variable:
        advice = "no variable. Declare it with Task(...)"
    else:
        return
    raise SchemeError(f"{task.declared}: In {path}, {task.name} is {advice}.")


def _note_variable(task: Task, node: ast.stmt) -> None:
    """A task with nothing but asserts is a variable if this statement, which sets it, makes one."""
    is_defined = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    if not is_defined and {check.driver for check in task.checks} == {ASSERTS}:
        task.is_variable, task.returns, task.definition = True, False, None


def _note_parameters(course: Course, exercise: Exercise) -> None:
    """Tell each task the names of its function's parameters, which its stub shows."""
    for node in ast.parse(course.stub(exercise.name)).body:
        for task in exercise.tasks:
            if isinstance(node, ast.FunctionDef) and node.name == task.name:
                task.solution.parameters[:] = [one.arg for one in node.args.args]
            elif task.name in assigned_names(node):  # for a copy without solutions
                _note_variable(task, node)


def _check_imports(course: Course) -> None:
    """Raise SchemeError if a stub does not compile, or imports an exercise that is not taken."""
    absent = [name for c in course.lineage for name in c.exercise_names]
    absent = [name for name in absent if name not in course.exercise_names]
    for name in course.exercise_names:
        place = course.solution_file(name) or name
        try:
            missing = imported(course.stub(name), absent)
        except SyntaxError as error:
            raise SchemeError(
                f"{place}: Without its solutions, this file does not compile (line {error.lineno} "
                f"of the stub: {error.msg}). Indent each marker like the lines that it encloses."
            ) from None
        if missing:
            raise SchemeError(f"{course.declared}: {place} imports {missing[0]}. Take that too.")
