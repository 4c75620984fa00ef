import ast
import doctest
import importlib
import sys

import matplotlib
import pytest

from grader.course.syllabus import course as built_in

FOLDER = built_in.solutions
PATHS = sorted(FOLDER.glob("ex*.py")) if FOLDER else []
pytestmark = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


@pytest.fixture
def module(path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.syspath_prepend(FOLDER)
    yield importlib.import_module(path.stem)
    # Later tests load students' files under the same names.
    for solution in PATHS:
        sys.modules.pop(solution.stem, None)


def test_every_task_has_a_worked_example_that_passes(module):
    tasks = [test for test in doctest.DocTestFinder().find(module) if test.name != module.__name__]
    assert tasks
    for task in tasks:
        failed, attempted = doctest.DocTestRunner(verbose=False).run(task)
        assert attempted and not failed, task.name


def test_every_task_names_the_common_bans(path):
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and built_in.tasks[node.name].bans:
            assert "sklearn.model_selection" in ast.get_docstring(node), node.name
            assert "sklearn.kernel_approximation" in ast.get_docstring(node), node.name
