"""The folder that a student works in: stubs, the text to read, a README and pytest's settings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import distribution
from pathlib import Path

from grader.authoring import record
from grader.authoring.pieces import fingerprints
from grader.authoring.record import Release, Terms
from grader.authoring.stubs import pristine_stubs
from grader.engine.course import Course
from grader.engine.show import count
from grader.engine.task import Task
from grader.errors import UsageError
from grader.files import PACKAGE, digest_of, inside, read_tree, write_atomically
from grader.report.final_marks import time_text
from grader.sealing.answer_forms import is_by_form
from grader.text_files import text_of

LAB_SUFFIX = ".lab.html"  # after an exercise's name, in text/
_PYTEST_INI = "[pytest]\ntestpaths = exercises\naddopts = -p grader.pytest_plugin\n"
_PYTEST_CONFIGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_INSTALLING = """\
These exercises come with their own grader, Foldwise. They need Python {python} or later.

```sh
python -m venv .venv
source .venv/bin/activate    # on Windows: .venv\\Scripts\\activate
pip install .
pytest exercises/
```

"""
_README = """\
# {title}

{installing}Read `lessons/`, and write your code in `exercises/`. Each function's docstring says
what it must do. Hand in the `exercises` folder.

| Command | What it does |
|---|---|
| `pytest exercises/{first}.py` | Checks one file |
| `foldwise check` | Checks everything |
| `foldwise lesson` | Writes the lessons for your browser, with your progress |
| `foldwise watch` | Checks each file as you save it |
| `foldwise hint TASK` | Gives the hints, one at a time |
| `foldwise reset TASK` | Puts a stub back, and keeps your version as a backup |

The commands work from any folder inside this one. Run your own code from this one, so that it finds
any files in `data/`.

A failure comes with a *Try it* line, which repeats the call that went wrong. Start Python with the
task's file, as in `python -i exercises/{first}.py`, and paste the line there.

To try something in a notebook, run `from grader import check, hint`, define the function in a
cell, and pass it to `check` or `hint`. Copy it into its file when it passes.

## When you get a new release

Unpack it **somewhere else**, for its empty files would replace your work. Then, in this folder:

```sh
pip install PATH-OF-THE-NEW-RELEASE
foldwise update
```

That adds new exercises and corrections, and leaves every function that you have begun as it is.
"""


def new_release(
    course: Course, assignment: str = "", terms: Terms | None = None, is_open: bool = False
) -> Release:
    """A release made now. Its version is the course's, a digest of any terms, and any ".open"."""
    terms, version = terms or Terms(), course.version
    if assignment or terms != Terms():
        version += "." + digest_of({assignment: repr(terms).encode()})[:6]
    version += ".open" * is_open
    made = datetime.now(UTC).isoformat(timespec="microseconds")
    return Release(course.name, version, made, assignment, {assignment: terms})


def running_release(course: Course) -> Release | None:
    """The installed release, if that is where `course` comes from."""
    installed = record.installed_release()
    ours = installed and installed.course == course.name and course.folder.is_relative_to(PACKAGE)
    return installed if ours else None


def handed_out_exercises(course: Course, assignments: Mapping[str, Terms]) -> list[str]:
    """The names of the exercises that these assignments need, in order."""
    if "" in assignments:
        return course.exercise_names
    tasks = {name for terms in assignments.values() for name in terms.points or ()}
    return [one.name for one in course.exercises_for(tasks & course.tasks.keys())]


def student_files(course: Course, release: Release, installable: bool) -> dict[str, bytes]:
    """All that is handed out beside the package, by path."""
    exercises = handed_out_exercises(course, release.assignments)
    stubs = {name: text.encode() for name, text in pristine_stubs(course, exercises).items()}
    python = distribution("foldwise").metadata["Requires-Python"].removeprefix(">=")
    installing = _INSTALLING.format(python=python) * installable
    readme = _README.format(title=course.title, installing=installing, first=exercises[0])
    readme += "".join(_terms(course, *entry) for entry in reversed([*release.assignments.items()]))
    lessons = inside("lessons", lesson_files(course, exercises))
    return inside("exercises", stubs) | lessons | course.data_files | {"README.md": readme.encode()}


def with_given(release: Release, files: Mapping[str, bytes]) -> Release:
    """The release, with the fingerprints of these handed-out files added to `given`."""
    new = (fingerprints(name, content) for name, content in files.items())
    return replace(release, given=release.given.union(*new))


def deadline_text(terms: Terms) -> str:
    if not terms.due:
        return ""
    text = f"It is due on {time_text(datetime.fromisoformat(terms.due))}."
    if terms.percent_per_day:
        text += f" Each started day after that costs {terms.percent_per_day:g}% of your score"
        text += f", up to {terms.most:g}%." if terms.most < 100 else "."
    return text


def what_marking_adds(course: Course, tasks: list[Task]) -> list[str]:
    """Sentences on what these tasks' marks depend on, and a student's copy does not check."""
    hidden = {task.name: task.hidden_checks for task in tasks if task.hidden_checks}
    by_form = [task.name for task in tasks if course.sealed and is_by_form(task)]
    sentences = []
    if hidden:
        each = ", ".join(f"{number} for {name}" for name, number in hidden.items())
        more = count(sum(hidden.values()), "more check")
        sentences.append(f"Marking runs {more}, hidden from this copy: {each}.")
    if by_form:
        sentences.append(
            f"Only the form of {count(len(by_form), 'answer')} is checked here, so a pass does "
            "not mean that one is right."
        )
    return sentences


def init_course(course: Course, root: Path) -> tuple[list[Path], list[Path]]:
    """Write the files that are missing. Returns those, and the ones kept because they differ."""
    known = Release.read(root / record.RELEASE_FILE)
    if known:
        record.require_same_course(root, known.course, course.name, "Name another folder.")
    release = known or running_release(course) or new_release(course)
    wanted = student_files(course, release, installable=(root / PACKAGE.name).is_dir())
    is_new = not (known or any(root.glob("exercises/*.py")))
    if is_new:
        wanted[record.RELEASE_FILE] = with_given(release, wanted).to_json()
    # With it, a bare `pytest` and an editor find the options and the tasks.
    if not any((root / name).exists() for name in _PYTEST_CONFIGS):
        wanted["pytest.ini"] = _PYTEST_INI.encode()
    written, kept = [], []
    try:
        for name, content in wanted.items():
            path = root / name
            if not (path.exists() or path.is_symlink()):
                write_atomically(path, content)
                written.append(path)
            elif not path.is_file() or path.read_bytes() != content:
                kept.append(path)
        if course.package and not (known or running_release(course)):
            record.write_link(root, course.name, course.folder)
    except OSError as error:
        raise UsageError(f"Cannot write the course in {root}: {error}.") from error
    return written, kept


def lesson_files(course: Course, exercises: list[str]) -> dict[str, bytes]:
    """These exercises' pages with pictures and labs, and the pages that belong to none."""
    found: dict[str, bytes] = {}
    for owner in reversed(course.lineage):
        text = read_tree(owner.folder / "text")
        shown = {name: _page(name, text) for name in owner.exercise_names}
        if owner is course:
            claimed = {file for files in shown.values() for file in files}
            found |= {name: file for name, file in text.items() if name not in claimed}
        for name in exercises:
            if course.origin(name) is owner:
                found |= {file: text[file] for file in shown[name]}
    return found


def _page(exercise: str, text: Mapping[str, bytes]) -> list[str]:
    page = f"{exercise}.md"
    pictures = re.findall(r"!\[[^]]*\]\(([^)\s]+)", text_of(text.get(page, b"")))
    return [name for name in (page, exercise + LAB_SUFFIX, *pictures) if name in text]


def _terms(course: Course, assignment: str, terms: Terms) -> str:
    text = ""
    if terms.edition:
        text += (
            f"\nYour class uses the {terms.edition} edition of the data: "
            "run `foldwise data fetch`.\n"
        )
    if not terms.points:
        return text
    if assignment:
        check = f"`foldwise check --assignment {assignment}` checks these tasks."
        text += f"\n## {assignment}\n\n{f'{deadline_text(terms)} {check}'.strip()}\n"
    else:
        text += (
            "\n## What counts\n\nOnly these tasks are marked, and with these points, whatever "
            "`pytest` adds up. The rest\nare for practice, and a task may build on them.\n"
        )
    text += "\n| File | Task | Points |\n|---|---|---|\n"
    for name, points in terms.points.items():
        if task := course.tasks.get(name):
            bonus = " (bonus)" * (task.kind == "bonus")
            text += f"| `{task.exercise}.py` | `{name}` | {points:g}{bonus} |\n"
    return text
