"""Make the sealed course that a release holds: its checks, and only its own stubs and text."""

import re
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.authoring.cells.prose import asking_only
from grader.authoring.pieces import split
from grader.authoring.workspace import LAB_SUFFIX, lesson_files
from grader.engine.course import STUBS, Course
from grader.engine.course_loading import load_course
from grader.errors import UsageError
from grader.files import PACKAGE, inside, write_tree
from grader.sealing.agreement import require_agreement
from grader.sealing.refusal import CannotSeal
from grader.sealing.seal import BUILT_IN_FILES, Sealed, Sealing
from grader.session import Session, Settings
from grader.text_files import text_of

_LINK = re.compile(r"\]\(([^)#\s]+\.md)")


class SealedCopy(NamedTuple):
    """A sealed course, the mistakes that it cannot name, and how many functions it holds."""

    course: Course
    left_out: list[str]
    functions: int


@contextmanager
def sealed_copy(course: Course, tasks: Collection[str], edition: str = "") -> Iterator[SealedCopy]:
    """The course with only these tasks, sealed and proven, in a folder that lasts for the block."""
    handed_out = _handed_out(course, tasks)
    with Session(Settings(course, edition)) as session, tempfile.TemporaryDirectory() as temporary:
        casebook, folder = session.casebook, Path(temporary, "sealed").resolve()
        if not (solutions := casebook.solutions):
            raise UsageError("Sealing needs the course's solutions, and this copy has none.")

        def load(sealed: Sealed) -> Course:
            files = sealed.files | handed_out
            write_tree(folder, files | inside(BUILT_IN_FILES, _data_modules(course, files)))
            return load_course(folder)

        def seal() -> Sealed:
            sealing = Sealing(course, tasks, casebook)
            require_agreement(load(sealing.seal()), sealing.solved, solutions.runner)
            return sealing.result

        key = ("sealed", course.version, solutions.digest, casebook.options, sorted(tasks))
        try:
            sealed = casebook.store.get(repr((key, str(course.folder))), seal)
        except CannotSeal as problem:
            raise UsageError(
                f"The course cannot be sealed. {problem}\n"
                "`foldwise release --open` makes a copy for practice, which holds the answers."
            ) from None
        yield SealedCopy(load(sealed), sealed.left_out, sealed.functions)


def tasks_to_release(course: Course, wanted: Collection[str], later: Collection[str]) -> list[str]:
    """The `wanted` tasks, all that they may call, and the others in the same files.

    A question that is not wanted stays out. So does a task of a `later` assignment, unless a wanted
    one may call it.
    """
    needs = {
        need
        for owner in course.lineage
        for name, experiment in owner.experiments.items()
        for need in experiment.needs * (name in wanted)
    }
    asked = {*wanted, *needs}
    exercises = course.exercises_for(asked)
    stubs = course.stubs([one.name for one in exercises])
    released = []
    for exercise in exercises:
        others = "".join(text for name, text in stubs.items() if name != exercise.name)
        imports = "".join(re.findall(rf"from {exercise.name} import (?:\([^)]*|.*)", others))
        is_whole = "*" in imports or f"import {exercise.name}" in others
        names = [task.name for task in exercise.tasks]
        called = [n for n, name in enumerate(names) if name in asked or name in imports or is_whole]
        for number, task in enumerate(exercise.tasks):
            is_optional = task.kind in ("question", "written")
            may_be_called = number <= max(called, default=-1)
            if task.name in asked or (
                not is_optional and (may_be_called or task.name not in later)
            ):
                released.append(task.name)
    return released


def without_tasks(stub: str, withheld: Collection[str]) -> str:
    """A stub without these tasks. A comment that heads a group of them stays with those left."""
    text = heading = ""
    for piece in split(stub):
        group, gap, own = piece.lead.rpartition("\n\n")
        if piece.key in withheld:
            heading = group + gap if group.strip() else heading
        else:
            is_headed = heading and piece.key and not group.strip()
            text += (heading + own.lstrip("\n") if is_headed else piece.lead) + piece.code
            heading = ""
    return text


def _handed_out(course: Course, tasks: Collection[str]) -> dict[str, bytes]:
    """The stubs, text and data that go with these tasks, by their paths in a course's folder."""
    exercises = [one.name for one in course.exercises if any(t.name in tasks for t in one.tasks)]
    withheld = course.tasks.keys() - {*tasks}
    stubs = {
        f"{module}.py": without_tasks(text, withheld).encode()
        for module, text in course.stubs(exercises).items()
    }
    text = lesson_files(course, exercises)
    absent = {f"{name}.md" for owner in course.lineage for name in owner.exercise_names} - {*text}
    for name in (one for one in text if one.endswith(".md")):
        page = text_of(text[name])
        is_lesson = name[:-3] in exercises
        cut = asking_only(page, tasks) if is_lesson else _without_links_to(page, absent)
        text[name] = cut.encode()
    for name in exercises:
        if lab := course.origin(name).labs.get(name):
            text[name + LAB_SUFFIX] = lab().encode()
    return inside(STUBS, stubs) | inside("text", text) | course.data_files


def _without_links_to(page: str, absent: set[str]) -> str:
    """An index without the table rows that link to absent pages, nor a section left with none."""
    kept = []
    for number, section in enumerate(re.split(r"(?m)^(?=## )", page)):
        lines = section.splitlines(keepends=True)
        rows = [line for line in lines if line.startswith("|") and _LINK.search(line)]
        gone = [row for row in rows if absent.issuperset(_LINK.findall(row))]
        if not (number and rows and gone == rows):
            kept += [line for line in lines if line not in gone]
    return "".join(kept)


def _data_modules(course: Course, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The built-in course's modules that load data, where a copy has or may need them."""
    names = ["data", "fetch"] if not course.lineage[-1].package else []
    mentions = b"".join(file for name, file in files.items() if name.endswith((".py", ".md")))
    names += ["data", "fetch"] * (b"grader.course" in mentions)
    names += ["families"] * (b"grader.course.families" in mentions)
    return {f"{name}.py": (PACKAGE / "course" / f"{name}.py").read_bytes() for name in names}
