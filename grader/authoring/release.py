"""A copy of Foldwise that installs anywhere, with nothing in it that students must not have."""

import json
import os
import shutil
import tempfile
import tomllib
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

import grader
from grader import files
from grader.authoring import stubs
from grader.authoring.workspace import init_course
from grader.classroom.config import Config
from grader.engine.course import Course
from grader.errors import UsageError

# Only these kinds of file are copied, so that a stray note or backup is not handed out.
_SHIPPED = {".py", ".typed", ".json", ".md", ".png", ".html", ".css", ".js", ".gz"}
_PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "foldwise"
version = "{version}"
requires-python = {python}
dependencies = {dependencies}

[project.scripts]
foldwise = "grader.cli:main"

[tool.hatch.build.targets.wheel]
only-include = ["grader"]
ignore-vcs = true

[tool.pytest.ini_options]
testpaths = ["exercises"]
"""
_README = """\
# Foldwise

Exercises on model selection and SVM kernels, with their own grader. They need Python {python}.

```sh
python -m venv .venv
source .venv/bin/activate    # on Windows: .venv\\Scripts\\activate
pip install .
pytest exercises/
```

Read `lessons/`, and write your code in `exercises/`. Each function's docstring says what it must
do. Hand in the `exercises` folder.

| Command | What it does |
|---|---|
| `pytest exercises/ex01_folds.py` | Checks one file |
| `foldwise watch` | Checks each file as you save it |
| `foldwise hint TASK` | Gives three hints, one at a time |
| `foldwise reset TASK` | Puts a stub back, and keeps your version as a backup |
{marking}"""


def write_release(folder: Path, config: Config) -> None:
    """Make `folder`, whole or not at all. It may exist only if it is empty."""
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise UsageError(f"{folder} is already there. Name a new or empty folder.")
    folder = folder.resolve()
    if folder.is_relative_to(files.PACKAGE):
        raise UsageError(f"{folder} is inside Foldwise's own code. Name another folder.")
    python = distribution("foldwise").metadata["Requires-Python"].removeprefix(">=") + " or later"
    readme = _README.format(python=python, marking=_marking(config))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".foldwise-", dir=folder.parent) as staging:
            copy = Path(staging, "copy")
            for name, content in {
                **project_files(config.course),
                "README.md": readme.encode(),
            }.items():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(content)
            (copy / ".gitignore").write_text("__pycache__/\n.foldwise/\n.hypothesis/\n.venv/\n")
            init_course(config.course, copy)
            if folder.exists():  # it may be someone's working folder, so it is not replaced
                for entry in copy.iterdir():
                    shutil.move(entry, folder)
            else:
                copy.rename(folder)
    except OSError as error:
        raise UsageError(f"Cannot write the release in {folder}: {error}.") from error


def project_files(course: Course, pins: Mapping[str, str] | None = None) -> dict[str, bytes]:
    """An installable project with no solutions, by path. `pins` fixes libraries' versions."""
    installed = distribution("foldwise")
    dependencies = _dependencies() + [f"{name}=={pin}" for name, pin in (pins or {}).items()]
    pyproject = _PYPROJECT.format(
        version=grader.__version__,
        python=json.dumps(installed.metadata["Requires-Python"]),
        dependencies=json.dumps(dependencies, indent=4),
    )
    code = _contents(files.PACKAGE, "grader")
    licence = installed.read_text("licenses/LICENSE") or (files.ROOT / "LICENSE").read_text("utf-8")
    return {
        **{name: content for name, content in code.items() if "/bundle/" not in name},
        **_contents(files.DATA, "grader/bundle/data"),
        # Made afresh, for the solutions may have been edited since it was stored.
        "grader/course/stubs.json": stubs.to_json(stubs.pristine_stubs(course)).encode(),
        "pyproject.toml": pyproject.encode(),
        "LICENSE": licence.encode(),
    }


def _dependencies() -> list[str]:
    if (path := files.ROOT / "pyproject.toml").is_file():  # newer than an editable install's record
        return list(tomllib.loads(path.read_text("utf-8"))["project"]["dependencies"])
    return [need for need in distribution("foldwise").requires or [] if "extra ==" not in need]


def _contents(folder: Path, prefix: str) -> dict[str, bytes]:
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        f"{prefix}/{name.as_posix()}": path.read_bytes()
        for name, path in found.items()
        if path.is_file()
        and name.suffix in _SHIPPED
        and not any(part.startswith(".") for part in name.parts)
    }


def _marking(config: Config) -> str:
    text = ""
    if config.edition == "lesson":
        text += "\nYour class uses the lesson's edition of the data: run `foldwise data fetch`.\n"
    if config.points:
        tasks = config.course.tasks
        text += (
            "\n## What counts\n\nOnly these tasks are marked, and with these points, whatever "
            "`pytest` adds up. The rest\nare for practice, and a task may build on them.\n\n"
            "| File | Task | Points |\n|---|---|---|\n"
        )
        for name, points in config.points.items():
            bonus = " (bonus)" * (tasks[name].kind == "bonus")
            text += f"| `{tasks[name].exercise}.py` | `{name}` | {points:g}{bonus} |\n"
    return text
