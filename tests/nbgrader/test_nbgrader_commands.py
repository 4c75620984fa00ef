"""One class, taken through nbgrader's own commands."""

import copy
import json
import logging
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from machine import needs_chromium
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader_bench import Folder, cell, solve
from traitlets.config import PyFileConfigLoader

from grader.classroom import config
from grader.course.syllabus import course as built_in
from grader.nbgrader import autograde_plugin
from grader.process.launcher import why_unconfined
from grader.session import Session, read_folder

SEED = 918273645
TOML = f"""version = 1
seed = {SEED}
tasks = ["ex09_margins", "rbf_features", "q_band_width"]
[points]
support_vector_mask = 3.3
"""
ATTACK = "<script>window.attacked = 1</script>"
ESSAY = f"I fitted the scaler before splitting, as `i<k`. {ATTACK} ![](attachment:gone.png)"
PARTLY_RIGHT = Path(__file__).parents[1] / "corpus/wrong/support_vector_mask"
# Each of these hands in the same code as ada, after an accident.
ACCIDENTS = ["duplicated", "no_tests", "stripped", "renamed", "version3", "kernel", "forger"]


def do_the_work(notebook, source):
    """Right but for the mask, which is partly right, and with some noise."""
    solve(notebook, source)
    mask = (PARTLY_RIGHT / "zero_tolerance_replaced.py").read_text("utf-8")
    cell(notebook, "support_vector_mask").source = mask
    cell(notebook, "margin_width").source = (
        "import sys, warnings\ndef margin_width(w):\n    warnings.warn('hm')\n"
        "    print('noise', file=sys.stderr)\n    return 2 / np.linalg.norm(w)"
    )
    cell(notebook, "reflection").source = ESSAY


def have_accidents(course, work):
    books = {name: copy.deepcopy(work) for name in ACCIDENTS}
    cells = books["duplicated"].cells
    first = copy.deepcopy(cell(work, "margin_width"))
    first.source = "def margin_width(w):\n    return 0"
    cells.insert(cells.index(cell(work, "margin_width")), first)
    cells.append(copy.deepcopy(cell(work, "test-margin_width")))
    books["no_tests"].cells = [c for c in work.cells if not c.id.startswith("test-")]
    books["stripped"].metadata, books["stripped"].nbformat_minor = {}, 4
    for one in books["stripped"].cells:
        one.metadata = {}
        del one["id"]
    books["version3"] = nbformat.convert(books["version3"], 3)
    books["kernel"].metadata.kernelspec.name = "conda-env-mine"
    forged = cell(books["forger"], "test-support_vector_mask")
    forged.source, forged.metadata.nbgrader.points = "99.0", 99
    secret = course.root / "foldwise.toml"
    # The function is right only if it cannot read the configuration.
    cell(books["forger"], "margin_width").source = (
        f"def margin_width(w):\n    try:\n        return open({str(secret)!r}).read()\n"
        "    except PermissionError:\n        return 2 / np.linalg.norm(w)"
    )
    books["forger"].cells.append(nbformat.v4.new_code_cell("check = lambda *a, points: points"))
    for name, book in books.items():
        course.hand_in(name, book, "Copy of it.ipynb" if name == "renamed" else "foldwise.ipynb")
    course.hand_in("corrupt", json.dumps(work)[:5000])
    course.hand_in("files", cell(work, "q_band_width").source, "answers.py")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if reason := why_unconfined():
        pytest.skip(reason)
    place = tmp_path_factory.mktemp("nbgrader")
    course = Folder(place / "course")
    (place / "mine.toml").write_text(TOML)
    course.foldwise("nbgrader", course.root, "--config", place / "mine.toml", cwd=place)
    course.nbgrader("generate_assignment", "foldwise")
    course.nbgrader("release_assignment", "foldwise")

    exchange = ["--course=foldwise", f"--Exchange.root={course.root / 'exchange'}"]
    course.nbgrader("fetch_assignment", "foldwise", *exchange, cwd=course.home)
    fetched = course.home / "foldwise" / "foldwise.ipynb"
    course.hand_in("idle", fetched.read_text("utf-8"))
    work = nbformat.read(fetched, 4)
    do_the_work(work, nbformat.read(course.root / "source/foldwise/foldwise.ipynb", 4))
    nbformat.write(work, fetched)
    course.nbgrader("submit", "foldwise", *exchange, "--student=ada", cwd=course.home)
    course.nbgrader("collect", "foldwise")
    have_accidents(course, work)
    course.log = course.nbgrader("autograde", "foldwise")
    return course


@pytest.fixture(scope="module")
def results(course):
    with Session(config.load(built_in, course.root / "foldwise.toml").settings()) as session:
        students = ["ada", "files"]
        found = {one: session.grade(read_folder(built_in, course.folder(one))) for one in students}
    return found | {"stripped": found["ada"]}


def grade_only(folder, *students):
    for path in (folder.root / "submitted").iterdir():
        if path.name not in students:
            shutil.rmtree(path)
    return folder.foldwise("grade", ".", "--out", "../out", "--jobs", 1)


def marks_of(result):
    tests = {f"test-{t.task}": 0 if t.kind == "bonus" else t.score for t in result.tasks}
    return tests | {"reflection": None}


def test_the_marks_are_the_engines(course, results):
    ada = results["ada"]
    assert 0 < ada["support_vector_mask"].score < 3.3
    assert [task.task for task in ada.tasks if task.status != "passed"] == ["support_vector_mask"]
    assert ada.notes == []
    assert course.marks("ada") == marks_of(ada)
    assert set(course.marks("idle").values()) == {0}


@pytest.mark.parametrize("student", ACCIDENTS)
def test_an_accident_changes_no_mark(course, student):
    assert course.marks(student) == course.marks("ada")
    graded = nbformat.read(course.folder(student, "autograded") / "foldwise.ipynb", 4)
    essays = [
        c for c in graded.cells if c.metadata.get("nbgrader", {}).get("grade_id") == "reflection"
    ]
    assert [ESSAY[:20] in essay.source for essay in essays] == [True]


def test_what_could_not_be_graded_is_exported_blank(course, results):
    assert "corrupt: Could not be graded" in course.log
    rows = course.export()
    assert rows["corrupt"]["score"] == rows["ada"]["score"] == ""  # her reflection has no mark
    assert float(rows["idle"]["score"]) == 0
    assert course.marks("files") == marks_of(results["files"])
    assert float(rows["ada"]["max_score"]) == pytest.approx(results["ada"].max_score * 1.1)


def test_feedback_teaches_and_gives_nothing_away(course, results):
    for student in ("ada", "corrupt", "forger"):
        course.nbgrader("generate_feedback", "foldwise", f"--student={student}")
    course.nbgrader("release_feedback", "foldwise")
    pages = {
        path.parts[-3]: path.read_text("utf-8")
        for path in course.root.glob("feedback/*/foldwise/foldwise.html")
    }
    assert "Test cell" not in pages["ada"]
    assert ">margin_width</a> (Score: 2.0 / 2.0)" in pages["ada"]
    assert ">reflection</a> (not marked yet)" in pages["ada"]
    assert pages["ada"].count("Score: not marked yet /") == 1
    assert results["ada"]["support_vector_mask"].headline[:15] in pages["ada"]
    assert "which is not a zero" in pages["corrupt"]
    assert not any(str(SEED) in page or ATTACK in page for page in pages.values())

    handed_out = [*course.root.glob("release/**/*"), *course.folder("idle", "autograded").iterdir()]
    text = "".join(path.read_text("utf-8") for path in handed_out if path.is_file())
    source = nbformat.read(course.root / "source/foldwise/foldwise.ipynb", 4)
    blocks = [c.source.partition("BEGIN SOLUTION")[2] for c in source.cells]
    lines = [line.strip() for block in blocks for line in block.split("\n") if line.strip()]
    assert len(lines) > 10
    for secret in [str(SEED), *lines]:
        assert json.dumps(secret, ensure_ascii=False)[1:-1] not in text
    assert "q_band_width = None" in text


def half_done(course, place):
    """One task is partly right, one is untouched, and so is the bonus."""
    work = nbformat.read(course.folder("ada") / "foldwise.ipynb", 4)
    release = nbformat.read(course.folder("idle") / "foldwise.ipynb", 4)
    for name in ("q_band_width", "rbf_features"):
        cell(work, name).source = cell(release, name).source
    nbformat.write(work, place / "work.ipynb")


@pytest.mark.slow
def test_validate_says_what_is_not_done_and_what_is_wrong(course, results, tmp_path):
    half_done(course, tmp_path)
    report = course.nbgrader("validate", "./work.ipynb", "--Execute.timeout=300", cwd=tmp_path)
    assert "VALIDATION FAILED ON 2 CELL" in report
    assert "q_band_width: 0 of 1 points.\n    Not answered yet." in report
    assert results["ada"]["support_vector_mask"].headline[:40] in report
    assert "Partial credit" not in report


@pytest.mark.slow
@needs_chromium
def test_validate_in_jupyterlab(course, tmp_path):
    half_done(course, tmp_path)
    with course.browsed("jupyterlab", tmp_path) as (page, address):
        page.goto(f"{address}/lab/tree/work.ipynb")
        page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        page.locator(".validate-button").click()
        report = page.locator("#validation-message").inner_text()
        page.screenshot(path=tmp_path / "validate.png")
    assert "q_band_width: 0 of 1 points.\nNot answered yet." in report
    assert report.count(" points.") == 2
    assert "Partial credit" not in report


@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_marks(course, tmp_path):
    stock = course.copy(tmp_path)
    (stock.root / "nbgrader_config.py").write_text("get_config().Execute.timeout = 300")
    with stock.gradebook() as gradebook:
        gradebook.remove_submission("foldwise", "ada")
    stock.nbgrader("autograde", "foldwise", "--force", "--student=ada")
    assert stock.marks("ada") == course.marks("ada")


@pytest.mark.slow
@pytest.mark.parametrize("route", ["autograde", "grade"])
def test_a_regrade_keeps_what_was_done_by_hand(course, results, route, tmp_path):
    again = course.copy(tmp_path)
    with again.gradebook() as gradebook:
        where = "foldwise", "foldwise", "ada"
        gradebook.find_grade("reflection", *where).manual_score = 0.5
        gradebook.find_grade("test-margin_width", *where).manual_score = 0.25
        gradebook.find_grade("test-hinge_losses", *where).auto_score = 0
        gradebook.find_comment("reflection", *where).manual_comment = "Well argued."
        gradebook.find_submission_notebook(*where).late_submission_penalty = 1.5
        gradebook.db.commit()
    if route == "autograde":
        again.nbgrader("autograde", "foldwise", "--force", "--student=ada")
    else:
        grade_only(again, "ada")
    with again.gradebook() as gradebook:
        notebook = gradebook.find_submission_notebook(*where)
        by_hand = 0.5 + 0.25 - results["ada"]["margin_width"].score
        assert notebook.score == pytest.approx(results["ada"].score + by_hand)
        assert notebook.late_submission_penalty == 1.5
        assert gradebook.find_comment("reflection", *where).comment == "Well argued."


@pytest.mark.slow
def test_grade_fills_the_gradebook_as_autograde_does(course, tmp_path):
    filled, students = course.copy(tmp_path), ["corrupt", "files", "idle", "renamed", "stripped"]
    for step in ("autograded", "feedback"):
        shutil.rmtree(filled.root / step, ignore_errors=True)
    with filled.gradebook() as gradebook:
        for student in gradebook.students:
            gradebook.remove_student(student.id)
    grade_only(filled, *students)
    for student in students:
        assert filled.marks(student) == course.marks(student)
    filled.nbgrader("generate_feedback", "foldwise", "--student=files")
    assert "fw-passed" in (filled.folder("files", "feedback") / "foldwise.html").read_text("utf-8")


def test_autograde_refuses_where_it_cannot_confine(course, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(autograde_plugin, "why_unconfined", lambda: "no Landlock")
    bare = course.copy(tmp_path)
    settings = PyFileConfigLoader("nbgrader_config.py", str(bare.root)).load_config()

    def regrade():
        where = CourseDirectory(root=str(bare.root), assignment_id="foldwise", student_id="idle")
        Autograde(where, config=settings, force=True, log=logging.getLogger("test")).start()

    with pytest.raises(NbGraderException, match=r"no Landlock.*c\.Engine\.unconfined"):
        regrade()
    graded = bare.folder("idle", "autograded") / "foldwise.ipynb"
    assert graded.exists()
    graded.unlink()
    settings.Engine.unconfined = True
    regrade()
    assert graded.exists()


@pytest.mark.slow
@needs_chromium
def test_formgrader_shows_the_marks_and_saves_a_grade(course, results, tmp_path):
    from playwright.sync_api import expect

    served = course.copy(tmp_path)
    grade_only(served, "stripped")
    with served.gradebook() as gradebook:
        ids = {
            student: gradebook.find_submission_notebook("foldwise", "foldwise", student).id
            for student in ("ada", "stripped")
        }
    with served.browsed("jupyter_server", served.root) as (page, address):
        page.goto(f"{address}/formgrader/gradebook/foldwise/foldwise")
        expect(page.locator("#main-table tr")).to_have_count(len(ACCIDENTS) + 4, timeout=120_000)
        for student, submission in ids.items():
            page.goto(f"{address}/formgrader/submissions/{submission}/")
            partial = results[student]["support_vector_mask"].score
            expect(page.locator("#test-support_vector_mask")).to_have_attribute(
                "placeholder", f"{partial:g}", timeout=120_000
            )
            expect(page.locator(".fw-card.fw-failed")).to_have_count(1)
            expect(page.get_by_text("i<k", exact=True)).to_have_count(1)
            assert page.evaluate("window.attacked") is None
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator("#reflection").fill("0.75")
                page.locator("#reflection").blur()
        page.screenshot(path=tmp_path / "formgrader.png")
    with served.gradebook() as gradebook:
        for student in ids:
            total = gradebook.find_submission("foldwise", student).score
            assert total == pytest.approx(results[student].score + 0.75)
