"""What Foldwise is measured against: other graders, the lesson's search, and an import."""

import os
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

IMPORT = [sys.executable, "-c", "import sklearn.svm"]
GRID_SEARCH = """
import time
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
from grader.course import data
from grader.course import figures
from grader.course.shared import fits

X, y, _, _ = data.splice("bundled")
grid = {"svc__C": figures.CS, "svc__gamma": figures.GAMMAS}
search = GridSearchCV(fits.scaled(SVC()), grid, cv=data.lesson_folds(y))
start = time.perf_counter()
search.fit(X, y)
print(time.perf_counter() - start)
"""
ANSWER = "import sklearn.svm\n\ndef double(x):\n    return 2 * x"
OTTER_TEST = """
OK_FORMAT = True
test = {"name": "q1", "points": 1, "suites": [{"type": "doctest", "cases": [
    {"code": ">>> assert double(2) == 4", "hidden": False}]}]}
"""


def timed(command: list[str | Path], folder: Path, statuses: tuple[int, ...] = (0,)) -> float:
    """Wall seconds. The command's own folder leads the PATH, as in an activated environment."""
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True)
    if done.returncode not in statuses:
        sys.exit(f"{command} failed:\n{done.stdout.decode()}{done.stderr.decode()}")
    return time.perf_counter() - start


def grid_search() -> float:
    one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return float(subprocess.check_output([sys.executable, "-c", GRID_SEARCH], env=one_core))


def nbgrader_student(folder: Path, more: int = 8) -> float:
    """The time that each student after the first adds to `nbgrader autograde`."""
    nbgrader = [sys.executable, "-m", "nbgrader"]
    _write_notebook(folder / "source/ps/ps.ipynb", graded=True)
    timed([*nbgrader, "generate_assignment", "ps"], folder)
    released = (folder / "release/ps/ps.ipynb").read_text()
    seconds = []
    for students in (1, 1, 1 + more):  # the first run only warms the caches
        for student in range(students):
            notebook = nbformat.reads(released, 4)
            notebook.cells[0].source = ANSWER
            (folder / f"submitted/s{student}/ps").mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, folder / f"submitted/s{student}/ps/ps.ipynb")
        seconds.append(timed([*nbgrader, "autograde", "ps", "--force"], folder))
    return (seconds[2] - seconds[1]) / more


def otter_student(otter: Path, folder: Path) -> float:
    _write_notebook(folder / "ps.ipynb", graded=False)
    (folder / "tests").mkdir()
    (folder / "tests/q1.py").write_text(OTTER_TEST)
    timed([otter, "generate", "--no-requirements", "-o", "autograder.zip"], folder)
    return min(timed([otter, "run", "ps.ipynb", "-a", "autograder.zip"], folder) for _ in range(2))


def _write_notebook(path: Path, graded: bool) -> None:
    cells = [new_code_cell(ANSWER)]
    if graded:
        cells.append(new_code_cell("assert double(2) == 4"))
        common = {"schema_version": 3, "locked": False}
        cells[0].metadata.nbgrader = common | {"grade_id": "a", "grade": False, "solution": True}
        test = {"grade_id": "t", "grade": True, "solution": False, "points": 1}
        cells[1].metadata.nbgrader = common | test
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
