"""Weekly releases and fixes reach a student's folder, and leave their work alone."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.authoring import record
from grader.authoring.pieces import fingerprint, fingerprints, split
from grader.authoring.stubs import pristine_stubs
from grader.authoring.workspace import new_release
from grader.course.syllabus import course as built_in
from grader.engine.course_loading import load_course
from grader.files import PACKAGE, read_tree
from grader.study.updating import merge, update_folder

NAME = "exercises/ex01_a.py"
BLANK = "    # YOUR CODE HERE\n    raise NotImplementedError\n"
OLD = f'"""Old."""\n\nimport math\n\n\ndef f():\n    """Old f."""\n{BLANK}\n\ndef g():\n{BLANK}'
NEW = OLD.replace("Old", "New").replace("math\n", "math\nimport os\n") + f"\n\ndef h():\n{BLANK}"
WEEKS = """\
version = 2
seed = 918273645

[assignments.week1]
tasks = ["ex05_metrics"]
due = 2027-02-01T23:59:00Z

[assignments.week2]
tasks = ["margin_width", "hinge_losses"]
points = { margin_width = 6, hinge_losses = 4 }
due = 2027-02-08T23:59:00Z
late = { percent_per_day = 10, most = 50 }
"""


def merged(work, old=OLD, new=NEW):
    given = fingerprints(NAME, old.encode())
    return merge(work, new, lambda text: not text.strip() or fingerprint(NAME, text) in given)


def edit(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), "utf-8")


def run(*command, cwd, status=0):
    done = subprocess.run([sys.executable, *command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_untouched_file_becomes_the_new_stub():
    assert merged(OLD) == (NEW, [])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "begun",
    [
        '    """Old f."""\n    return 1\n',
        f'    """Old f."""\n    # first sort\n{BLANK}',
        f'    """Old f."""\n{BLANK}\n    # first sort\n',
        f'    """Old f. I wonder."""\n{BLANK}',
    ],
)
def test_a_function_that_is_begun_stays_and_its_change_is_reported(begun, newline):
    work = OLD.replace(f'    """Old f."""\n{BLANK}', begun).replace("\n", newline)
    wanted = NEW.replace(f'    """New f."""\n{BLANK}', begun).replace("\n", newline)
    assert merged(work) == (wanted, ["f"])


@pytest.mark.parametrize(
    "own", ["from mine import h", "if True:\n    def h(): pass", "g, h = 1, 2"]
)
def test_a_new_stub_never_hides_the_students_own_definition(own):
    text, _ = merged(f"{OLD}\n{own}")
    assert text.rstrip().endswith(own) and f"def h():\n{BLANK}" not in text


def test_a_new_import_goes_below_the_students_future_import():
    work = OLD.replace("import math", "from __future__ import annotations\nimport math")
    text, _ = merged(work, new=OLD.replace("import math", "import csv\nimport math"))
    assert "import csv" in text and compile(text, NAME, "exec")


def test_a_task_that_the_student_moved_away_is_not_put_back():
    assert "def g" not in merged(OLD.replace(f"def g():\n{BLANK}", "from helpers import *\n"))[0]


def test_a_question_is_corrected_above_its_answer():
    old = "# How many?\nq_a = None  # YOUR ANSWER HERE\n\n# Why?\nq_b = None  # YOUR ANSWER HERE\n"
    new = old.replace("many", "few").replace("Why", "How")
    work = old.replace("None  # YOUR ANSWER HERE", "3", 1).replace("Why?", "Why? Ask Bo.")
    assert merged(work, old, new) == (work.replace("many", "few"), ["q_b"])


@pytest.mark.parametrize(
    ("given", "edited"),
    [
        ("def size(x):\n    return x + 1\n", "def size(x):\n    return x + 1  # mine\n"),
        ("size = 1\n", "size = 1  # mine\n"),
        ("size = 1\n", "if True:\n    size = 1\n"),
    ],
)
def test_a_corrected_helper_is_applied_or_named(given, edited):
    corrected = given.replace("1", "2")
    assert merged(given, given, corrected) == (corrected, [])
    assert merged(edited, given, corrected) == (edited, ["size"])
    assert merged(edited, given, given) == (edited, [])


@pytest.mark.parametrize("step", [0, 1, 2])
def test_an_update_that_is_stopped_is_finished_by_the_next(foldwise, monkeypatch, step):
    foldwise("new mine")
    foldwise("release student --course mine")
    Path("student/.foldwise-mybackup/notes").mkdir(parents=True)
    before = {path.name for path in Path("student").iterdir()}
    edit("mine/text/ex01_summaries.md", "Five people", "Five friends")
    course = load_course(Path("mine"))
    rename, renames = os.rename, itertools.count()

    def stop_there(source, target):
        if ".foldwise-" in str(source) + str(target) and next(renames) == step:
            raise KeyboardInterrupt
        rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "rename", stop_there)
        update_folder(course, Path("student"), new_release(course))
    update_folder(course, Path("student"), new_release(course))
    assert any(b"Five friends" in file for file in read_tree(Path("student/grader")).values())
    assert {path.name for path in Path("student").iterdir()} - {".foldwise"} == before


@pytest.mark.slow
def test_a_default_path_is_beside_the_exercises_wherever_the_command_runs(foldwise, monkeypatch):
    foldwise("init work")
    monkeypatch.chdir("work/exercises")
    foldwise("lesson")
    foldwise("rubric")
    assert Path("../lesson/lesson.html").is_file() and Path("../rubric.html").is_file()
    assert not Path("lesson").exists()


def test_no_line_of_real_work_is_lost_or_moved():
    rng, old = random.Random(0), pristine_stubs(built_in)["ex09_margins.py"]
    new = old.replace("margin", "gap") + f"\n\ndef more():\n{BLANK}"
    for path in rng.sample(sorted(built_in.corpus.glob("*/*margin*/*.py")), 20):
        own = path.read_text("utf-8")
        text, _ = merged(old + own, old, new)
        kept = iter(text.splitlines())
        given = {line for piece in split(old) for line in piece.code.splitlines()}
        assert all(line in kept for line in own.splitlines() if line and line not in given)
        assert "def more" in text and split(text)


@pytest.mark.slow
def test_weeks_join_one_folder_and_each_has_its_total(foldwise, monkeypatch):
    Path("foldwise.toml").write_text(WEEKS)
    foldwise("release handout --assignment week1")
    assert read_tree(Path("handout/exercises")).keys() == {"conftest.py", "ex05_metrics.py"}
    work = Path(shutil.copy(built_in.solution_file("ex05_metrics"), "handout/exercises"))
    before = work.read_bytes()
    assert "Added exercises/ex09_margins.py" in foldwise("release handout --assignment week2")
    assert work.read_bytes() == before
    assert b"918273645" not in b"".join(read_tree(Path("handout")).values())

    monkeypatch.chdir("handout/lessons")
    readme = Path("../README.md").read_text("utf-8")
    assert "## week1" in readme and "`margin_width` | 6 |" in readme
    for printed in (foldwise("check", 1), run("-m", "pytest", "exercises/", cwd=".", status=1)):
        words = " ".join(printed.split())
        assert "Score 0 / 10, 0 of 2 passed" in words and "is installed" not in words
        assert "due on 8 Feb 2027 23:59 UTC" in words and "10% of your score, up to 50%" in words
    earlier = json.loads(foldwise("check --assignment week1 --json"))
    assert {task["exercise"] for task in earlier["tasks"]} == {"ex05_metrics"}
    assert "Did you mean week1?" in foldwise("check --assignment week", 2)
    assert "for margin_width" in foldwise("hint")


@pytest.mark.slow
def test_a_fix_reaches_a_student_through_the_installed_release(foldwise, tmp_path):
    foldwise("new mine")
    foldwise("release old --course mine")
    shutil.copytree("old", "student")
    file = "exercises/ex01_summaries.py"
    edit(f"student/{file}", "raise NotImplementedError", "return sorted(values)[0]")
    edit("mine/solutions/ex01_summaries.py", "Give the middle", "Return the middle")
    edit("mine/solutions/ex01_summaries.py", "Give the sample", "Return the sample")
    edit("mine/text/ex01_summaries.md", "Five people", "Five friends")
    edit("mine/schemes/ex01_summaries/median.py", "    4,", "    5,")
    foldwise("release new --course mine")
    old, new = (
        record.Release.read(Path(one, record.RELEASE_FILE)).version for one in ("old", "new")
    )
    assert old != new and new in Path("new/pyproject.toml").read_text()

    # Run in its folder, a release is the installed Foldwise.
    student = str(tmp_path / "student")
    assert run("-m", "grader", "--version", cwd="new") == f"foldwise {new}\n"
    result = json.loads(run("-m", "grader", "check", student, "--json", cwd="new", status=1))
    assert (result["max_score"], result["course_version"]) == (11, new)
    assert old in result["notes"][0] and "foldwise update" in result["notes"][0]
    assert "has changed median in" in run("-m", "grader", "update", student, cwd="new")

    text = Path("student", file).read_text("utf-8")
    assert "Give the middle" in text and "sorted(values)[0]" in text and "Return the sample" in text
    assert "Five friends" in Path("student/lessons/ex01_summaries.md").read_text("utf-8")
    result = json.loads(foldwise("check student --json", 1))
    assert (result["max_score"], result["notes"]) == (11, [])
    after = read_tree(Path("student"))
    run("-m", "grader", "update", student, cwd="old", status=2)
    assert "pip install" in foldwise("update student", 2)
    assert read_tree(Path("student")) == after


def test_a_file_with_a_syntax_error_waits_for_the_next_update(foldwise):
    foldwise("new mine")
    foldwise("init student --course mine")
    file = Path("student/exercises/ex01_summaries.py")
    edit(file, "raise NotImplementedError", "return (")
    edit("mine/solutions/ex01_summaries.py", "Give the sample", "Return the sample")
    before = file.read_bytes()
    assert "cannot be read as Python" in foldwise("update student")
    assert file.read_bytes() == before
    edit(file, "return (", "return 1")
    foldwise("update student")
    assert "Return the sample" in file.read_text() and "return 1" in file.read_text()
    renamed = file.rename(file.with_name("mine.py"))
    assert "If you renamed yours" in foldwise("update student")
    assert "return 1" in renamed.read_text() and "return 1" not in file.read_text()


def test_a_folder_of_the_first_release_is_updated(foldwise, move_solutions, monkeypatch, tmp_path):
    shutil.unpack_archive(PACKAGE.parent / "tests/migrations/3a9147a.zip")
    move_solutions(Path(shutil.copytree(built_in.solutions, tmp_path / "fixed")))
    monkeypatch.setitem(vars(built_in), "version", "1.0.0+fixed")
    edit("fixed/ex06_roc.py", '    """', '    """Corrected. ')
    edit("fixed/ex05_metrics.py", '    """', '    """Corrected. ')
    work = Path("student/exercises/ex05_metrics.py")
    functions = [piece.code for piece in split(work.read_text("utf-8")) if "def " in piece.code]
    foldwise("update student")
    assert functions and all(code in work.read_text("utf-8") for code in functions)
    assert work.with_name("ex06_roc.py").read_text("utf-8") == built_in.stub("ex06_roc")
    assert Path("student/lessons/ex06_roc.md").is_file()
    assert foldwise("update student") == "The folder is at release 1.0.0+fixed.\n"


@pytest.mark.parametrize("text", ["", "[]", '{"schema": 1}', '{"schema": 2}'])
def test_a_record_that_cannot_be_read_is_named(foldwise, text):
    foldwise("init student")
    Path("student", record.RELEASE_FILE).write_text(text)
    assert record.RELEASE_FILE in foldwise("check student", 2)
