"""A course outside the package, through the commands that its author and students use."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from machine import UNCONFINED, needs_confinement

from grader.engine.course_loading import load_course
from grader.files import PACKAGE, read_tree, write_tree
from grader.session import Session, Settings
from grader.submission import Source, Submission

EXAMPLE = PACKAGE.parent / "examples/regression"
MANUAL = PACKAGE.parent / "docs/writing-a-course.md"
FILE = "ex01_summaries.py"
SUBJECT = re.compile(r"svm|splice|edition", re.IGNORECASE)
# The traps that an author meets first, in one scheme.
WORDS = {
    "solutions/ex02_words.py": """
def commonest(text, skip):
    ### BEGIN SOLUTION
    words = [word for word in text.split() if word != skip]
    return {"word": max(words, key=words.count), "all": set(words)}
    ### END SOLUTION
""",
    "schemes/sentence.txt": "to be or not to be that is to ask",
    "schemes/words.py": """
from pathlib import Path
from grader.scheme import Case, Examples, Exercise, Task, equals

def right(text, skip):
    words = [word for word in text.split() if word != skip]
    return {"word": max(words, key=words.count), "all": set(words)}

task = Task("commonest", 2, equals(right), ("a", "b", "c"), bans=("numpy.argsort",))
sentence = Path(__file__).with_name("sentence.txt").read_text()
task.check("a sentence", Examples(Case(skip="be", text=sentence)))
exercise = Exercise("ex02_words", "Words", tasks=[task])
""",
    "course.py": """
from grader.scheme import Course
from .schemes import words
course = Course("Words", [words.exercise])
""",
}


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch, foldwise):
    monkeypatch.chdir(tmp_path)
    foldwise("new mine")
    return tmp_path / "mine"


def write(folder, texts):
    write_tree(Path(folder), {name: text.encode() for name, text in texts.items()})


def verdicts(printed):
    return {line.split()[0] for line in printed.splitlines()}


@pytest.mark.slow
def test_the_manual_adds_a_working_exercise_to_a_new_course(foldwise):
    files = re.findall(
        r"^`(\S+\.py)`\n\n```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S | re.M
    )
    assert len(files) == 6
    write("mine", dict(files))
    assert verdicts(foldwise("verify --course mine")) == {"ok"}
    assert "error_rate" in load_course(Path("mine")).tasks


@pytest.mark.slow
def test_the_worked_example_is_sound(foldwise):
    assert verdicts(foldwise(f"verify --course {EXAMPLE}")) == {"ok"}


def test_a_class_is_graded_and_its_results_keep_to_their_course(mine, foldwise):
    half = "def variance(v):\n    return sum((x - sum(v) / len(v)) ** 2 for x in v) / len(v)\n"
    write("in", {f"ada/{FILE}": (mine / "solutions" / FILE).read_text(), f"bo/{FILE}": half})
    (mine / "foldwise.toml").write_text("version = 2\nseed = 918273645")
    printed = foldwise(f"grade in --out out --course mine --jobs 1{UNCONFINED}")
    with open("out/grades.csv", encoding="utf-8-sig") as table:
        assert {r["student"]: r["score"] for r in csv.DictReader(table)} == {"ada": "10", "bo": "3"}
    foldwise("release handout --course mine")
    foldwise("nbgrader nb --course mine")
    pages = [*Path("out").rglob("*.html"), *Path("nb").rglob("*.ipynb"), Path("handout/README.md")]
    texts = [
        printed,
        foldwise("check --course mine --help"),
        *(p.read_text("utf-8") for p in pages),
    ]
    assert len(pages) >= 5 and not SUBJECT.findall("".join(texts))
    release = json.loads(Path("handout/foldwise-release.json").read_bytes())["version"]
    assert release in Path("out/feedback/bo.html").read_text("utf-8")

    foldwise("new other")
    before = read_tree(Path("out"))
    for course in ("", " --course other"):
        for command in ("grade in --out out", "appeal out/results/bo.json in", "nbgrader nb"):
            if course or command != "nbgrader nb":
                assert "belongs to the course 'mine'" in foldwise(command + course, 2)
    assert read_tree(Path("out")) == before
    assert "as recorded" in foldwise(f"appeal out/results/bo.json in --course mine{UNCONFINED}")


@needs_confinement
def test_confined_code_reads_the_data_and_nothing_else_of_the_course(tmp_path):
    folder = Path(shutil.copytree(EXAMPLE, tmp_path / "regression"))
    course = load_course(folder)
    (folder / "foldwise.toml").write_text("version = 1")
    files = [str(path) for path in folder.rglob("*") if path.is_file()]
    prying = f"""
import importlib, os, sys
def descend(gradient, start, rate, steps):
    found = [name for name in sys.modules if ".schemes" in name]
    for path in {files!r}:
        try:
            found.append(os.path.basename(open(path, "rb").name))
        except OSError:
            pass
    try:
        found.append(importlib.import_module("{course.package}.schemes.points").__name__)
    except ImportError:
        print(found, len(gradient(start)))
    return start
"""
    work = Submission((Source("ex02_descent", "ex02_descent.py", prying),))
    with Session(Settings(course, confined=True)) as session:
        result = session.grade(work, ["descend"])["descend"]
    assert result.output.splitlines()[0] == "['anscombe.csv'] 2"


def test_a_release_holds_nothing_else_that_lies_in_the_course(mine, foldwise, monkeypatch):
    private = ["out/grades.csv", "in/ada/work.py", "solutions/draft.py", "notes.py", "old.csv"]
    write(mine, dict.fromkeys(private, "PRIVATE = 1"))
    (mine / "foldwise.toml").write_text("version = 1\nseed = 918273645")
    monkeypatch.chdir(mine / "text")
    assert "among the course's own files" in foldwise("release handout", 2)
    assert "foldwise.toml" in foldwise("release ../handout")
    foldwise("gradescope ../autograder.zip")
    released = b"".join(read_tree(mine / "handout").values())
    for secret in ("PRIVATE = 1", "918273645", "ordered[(count - 1)", "# mistake: floor-division"):
        assert secret.encode() not in released
    with zipfile.ZipFile(mine / "autograder.zip") as packed:
        assert "foldwise/grader/bundle/course/course.py" in packed.namelist()


def test_an_authors_first_traps_work_in_a_release(mine, foldwise, monkeypatch):
    write(mine, WORDS)
    foldwise("release handout --course mine")
    right = WORDS["solutions/ex02_words.py"]
    shutil.rmtree(mine)
    monkeypatch.chdir("handout/lessons")
    write("../exercises", {"ex02_words.py": right})
    assert "Score 2 / 2" in foldwise("check")
    banned = right.replace("    words =", "    import numpy; numpy.argsort([1])\n    words =")
    write("../exercises", {"ex02_words.py": banned})
    assert "argsort" in foldwise("check", 1)
    assert "Hint 1 of 3 for commonest" in foldwise("hint")
    foldwise("reset commonest")
    assert "YOUR CODE HERE" in Path("../exercises/ex02_words.py").read_text()


def test_a_file_that_a_release_would_drop_is_named(mine, foldwise):
    scheme = WORDS["schemes/words.py"].replace('with_name("', 'parents[1].joinpath("')
    write(mine, {**WORDS, "schemes/words.py": scheme, "sentence.txt": "a b a"})
    message = foldwise("release handout --open --course mine", 2)
    assert f"{mine}/schemes/words.py:10: " in message and "schemes/, drivers/, data/" in message
    assert not Path("handout").exists()


def test_pytest_and_a_notebook_find_a_releases_course(mine, foldwise):
    foldwise("release handout --course mine")
    shutil.copy(mine / "solutions" / FILE, "handout/exercises")
    shutil.rmtree(mine)
    program = (
        "import pytest, grader, ex01_summaries as work; "
        "print(grader.check(work.median, points=4)); "
        "pytest.main(['.'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd="handout/exercises", capture_output=True, text=True
    )
    assert "\n4.0\n" in done.stdout and "Score 10 / 10" in done.stdout, done.stdout + done.stderr
    assert "Note" not in done.stdout


@pytest.mark.slow
def test_built_in_exercises_come_with_their_text_and_solutions(mine, foldwise):
    (mine / "course.py").write_text(
        "from grader.course.syllabus import course as built_in\n"
        "from grader.scheme import Course\n"
        "from .schemes.ex01_summaries import exercise\n"
        "course = Course('Both', [*built_in.take('ex05_metrics'), exercise], builds_on=built_in)"
    )
    result = json.loads(foldwise("check --solutions --json --course mine"))
    assert [task["exercise"][:4] for task in result["tasks"]] == ["ex05", "ex05", "ex01", "ex01"]
    foldwise("release handout --course mine")
    lessons = {"ex05_metrics.md", "ex05_confusion.png", "ex01_summaries.md"}
    assert read_tree(Path("handout/lessons")).keys() == lessons
    assert read_tree(Path("handout/exercises")).keys() == {"conftest.py", "ex05_metrics.py", FILE}


@pytest.mark.parametrize("command", ["init", "nbgrader"])
def test_a_folder_remembers_its_course_and_says_when_it_has_moved(mine, foldwise, command):
    foldwise(f"{command} made --course mine")
    assert "Hint 1 of 3" in foldwise("hint median --folder made")
    mine.rename("moved")
    assert "foldwise-course.json" in foldwise("hint median --folder made", 2)
