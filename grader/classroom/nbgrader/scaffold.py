"""Write a ready nbgrader course. No file that is already there is ever changed."""

from pathlib import Path

import nbformat

from grader.classroom import config
from grader.classroom.nbgrader import ASSIGNMENT, NOTEBOOK
from grader.classroom.nbgrader.assignment import source_notebook
from grader.engine.course import Course
from grader.errors import UsageError
from grader.files import write_atomically

# Names, not imports: nbgrader carries on past an error in its configuration, and would then run
# students' code unconfined. A name that cannot be imported stops it.
WIRING = """\
c.GenerateAssignment.exporter_class = "grader.classroom.nbgrader.autograde.Exporter"
c.Autograde.exporter_class = "grader.classroom.nbgrader.autograde.Exporter"
c.Autograde.pre_convert_hook = "grader.classroom.nbgrader.autograde.accept_any_name"
c.ExportApp.plugin_class = "grader.classroom.nbgrader.export.ExportWithBlanks"
"""

NBGRADER_CONFIG = f"""\
import os
import sysconfig

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "foldwise"

# Where assignments are handed out and in. If your JupyterHub has an exchange, delete this line.
c.Exchange.root = os.path.join(os.path.dirname(os.path.abspath(__file__)), "exchange")

# Foldwise's confined engine grades the assignment "{ASSIGNMENT}". Others are graded as usual.
{WIRING}
# True goes on where students' code cannot be confined. It then runs with your own rights.
c.Engine.unconfined = False

# In a kernel, the first check of a task computes what it expects, which can take a while.
c.Execute.timeout = 300

# nbgrader looks for alembic on the PATH, which lacks it when the environment is not activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
"""

DEFAULT_CONFIG = """\
version = 1

# Change this to a number of your own, and marks rest on examples that no student has seen.
seed = 0
"""


def write_course(course: Course, folder: Path, config_file: Path | None = None) -> list[str]:
    """Write what is missing, and return notes on the files that were left as they are."""
    if course.solutions is None:
        raise UsageError("This copy of Foldwise has no solutions, and the notebook needs them.")
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise UsageError(f"{folder} cannot be a folder: a file is in the way.")
    own = config.find(folder)
    chosen = config.load(course, config_file or own)
    if own and config_file and own.read_bytes() != config_file.read_bytes():
        raise UsageError(f"{own} differs from {config_file}. Remove it, or leave out --config.")
    notebook = nbformat.writes(source_notebook(course, chosen.points)) + "\n"
    files = {
        folder / config.FILENAME: (chosen.path.read_bytes() if chosen.path else None)
        or DEFAULT_CONFIG.encode(),
        folder / "nbgrader_config.py": NBGRADER_CONFIG.encode(),
        folder / "source" / ASSIGNMENT / NOTEBOOK: notebook.encode(),
    }
    notes = []
    for path, content in files.items():
        if not path.exists():
            write_atomically(path, content)
        elif path.suffix == ".py" and b"nbgrader.autograde.Exporter" not in path.read_bytes():
            notes.append(f"Kept {path}. Grading is not confined until you add to it:\n{WIRING}")
        elif path.suffix == ".ipynb" and path.read_bytes() != content:
            notes.append(f"Kept {path}, which differs from a new one. Move it away to get that.")
    (folder / "exchange").mkdir(exist_ok=True)
    return notes
