"""Real pytest processes, in a folder made by `foldwise init`."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from grader.authoring.workspace import init_course
from grader.course.syllabus import course as built_in

MARGINS = """\
import numpy as np

def margin_width(w):
    return 2 / np.linalg.norm(w)

def hinge_losses(w, b, X, y):
    print("γ")
    shortfall = "mine"
    return np.linalg.inv(w)

def svm_objective(w, b, X, y, C):
    penalty = "also mine"
    return w @ w
"""


@pytest.fixture
def course(tmp_path):
    init_course(built_in, tmp_path)
    return tmp_path


def run(folder, *arguments, typed="", **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "pytest", *arguments],
        cwd=folder,
        env=environment | {"COLUMNS": "80", "PYTHONIOENCODING": "cp1252"} | variables,
        input=typed,
        capture_output=True,
        encoding="cp1252",
        timeout=300,
    )
    return done.returncode, done.stdout + done.stderr


def write(course, name, text):
    (course / "exercises" / name).write_text(text, encoding="utf-8")


def test_stubs_get_one_screen_without_loading_the_slow_libraries(course):
    (course / "conftest.py").write_text(
        "import sys\ndef pytest_unconfigure():\n"
        "    assert not {'sklearn', 'scipy', 'matplotlib', 'hypothesis'} & set(sys.modules)\n"
    )
    status, screen = run(course, "exercises/", "-p", "no:hypothesispytest")
    assert status == 1
    assert len(screen.splitlines()) <= 24
    assert max(map(len, screen.splitlines())) <= 80
    assert "Begin here: write kfold_indices in ex01_folds.py:" in screen
    assert screen.splitlines()[-1].startswith("==")
    assert f"{len(built_in.core)} to do" in screen


def test_items_follow_the_course_and_include_the_tasks_of_a_deleted_file(course):
    (course / "exercises/ex09_margins.py").unlink()
    (course / "pytest.ini").unlink()
    status, screen = run(course, "--collect-only", "-q")
    expected = [
        f"exercises/{t.exercise}.py::{t.name}" for t in built_in.tasks.values() if not t.part
    ]
    assert (status, [line for line in screen.splitlines() if "::" in line]) == (0, expected)


def test_no_file_of_the_folder_is_imported_or_shadows_a_library(course):
    trap = f"open({str(course / 'imported')!r}, 'w')\n"
    names = ["ex01_folds.py", "numpy.py", "grader.py", "rich.py"]
    for name in names:
        write(course, name, trap)
    status, screen = run(course / "exercises", *names, "conftest.py", "--doctest-modules", "-x")
    assert (status, "1 to do" in screen) == (1, True)
    assert not (course / "imported").exists()


@pytest.mark.slow
def test_failures_reach_the_screen_junit_and_last_failed(course):
    write(course, "ex09_margins.py", MARGINS)
    options = ["--junitxml=out.xml", "-o", "junit_family=xunit1"]
    status, screen = run(course, "exercises/ex09_margins.py", *options)
    assert status == 1
    assert screen.count("ex09_margins.py:9  hinge_losses") == 1
    assert "It printed:     g\n" in screen
    assert "grader/" not in screen
    assert "2 failed, 1 passed, 1 to do" in screen
    cases = {case.get("name"): case for case in ElementTree.parse(course / "out.xml").iter()}
    assert cases["margin_width"].find("failure") is None
    assert cases["hinge_losses"].get("line") == "5"  # counted from 0
    assert "LinAlgError" in cases["hinge_losses"].find("failure").text
    _, again = run(course, "exercises/", "--lf", "--collect-only", "-q")
    rerun = [line.partition("::")[2] for line in again.splitlines() if "::" in line]
    assert rerun == ["hinge_losses", "svm_objective", "support_vector_mask"]


def test_a_wrong_bonus_and_blank_answers_do_not_fail_the_run(course):
    write(course, "ex07_threshold.py", "def safe_threshold(:")
    status, screen = run(course, "-k", "bonus or question")
    assert (status, "Syntax error" in screen) == (0, True)


def test_a_fault_of_the_grader_exits_3(course):
    (course / "exercises/ex09_margins.py").write_bytes(b"\0" * 50)
    status, screen = run(course, "exercises/ex09_margins.py::margin_width")
    assert (status, "Score ? / " in screen) == (3, True)


def test_a_wrong_data_folder_is_one_sentence(course):
    status, screen = run(course, "exercises/", FOLDWISE_DATA=str(course / "nowhere"))
    assert status == 2
    assert "FOLDWISE_DATA names" in screen
    assert "Traceback" not in screen


@pytest.mark.slow
@pytest.mark.skipif(not built_in.solutions, reason="this copy has no solutions")
def test_solutions_checks_the_reference(course):
    status, screen = run(course, "--solutions", "--full", "-k", "margin_width")
    assert (status, "1 passed" in screen, "full grids" in screen) == (0, True, True)


@pytest.mark.slow
def test_pdb_stops_in_the_students_frame_after_an_exception_and_after_a_wrong_result(course):
    write(course, "ex09_margins.py", MARGINS)
    typed = "p shortfall\nc\np penalty\nc\n"
    _, screen = run(course, "--pdb", "-k", "ex09 and not margin_width", typed=typed)
    assert "ex09_margins.py(9)hinge_losses()" in screen
    assert "(Pdb) 'mine'" in screen
    assert "(Pdb) 'also mine'" in screen
    assert screen.count("entering PDB") == 2  # and not for the task that is still to do


@pytest.mark.slow
def test_breakpoint_stops_under_pdb_and_quitting_ends_the_run(course):
    write(course, "ex09_margins.py", "def margin_width(w):\n    breakpoint()\n    return 1\n")
    status, screen = run(course, "--pdb", "-k", "ex09", typed="p w.tolist()\nq\n")
    assert "(Pdb) [3.0, -4.0]" in screen
    assert (status, "Quitting debugger" in screen) == (2, True)


def test_another_project_never_meets_the_plugin(tmp_path):
    status, screen = run(tmp_path, "--solutions")
    assert (status, "unrecognized arguments: --solutions" in screen) == (4, True)


@pytest.mark.slow
def test_a_students_own_tests_and_doctests_run_apart_from_the_marks(course):
    path = course / "exercises/ex09_margins.py"
    text = path.read_text(encoding="utf-8").replace(
        "raise NotImplementedError", "return 2 / np.linalg.norm(w)", 1
    )
    mine = '\ndef double(x):\n    """\n    >>> double(2)\n    5\n    """\n    return 2 * x\n'
    write(course, path.name, text + mine)
    write(
        course,
        "tools.py",
        '"""\n>>> float(margin_width([2]))\n1.0\n"""\nfrom .ex09_margins import *',
    )
    imports = "from ex09_margins import margin_width\nfrom exercises import ex04_nested_cv\n"
    write(course, "test_mine.py", imports + "def test_it():\n    assert margin_width([4]) == 0.5\n")
    write(course, "test_broken.py", "def test(:")
    status, screen = run(course, "exercises/", "-v")
    assert status == 1 and "Score 2 / 100" in screen
    assert "test_mine.py::test_it PASSED" in screen
    assert "tools.py::doctest of the file PASSED" in screen
    assert "doctest of double FAILED" in screen and "Expected:\n    5\nGot:\n    4" in screen
    assert "doctest of margin_width" not in screen
    _, screen = run(course, "exercises/ex09_margins.py", "-v", "--doctest-modules", "-k", "width")
    assert "doctest of margin_width PASSED" in screen
