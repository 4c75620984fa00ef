"""One class, taken through nbgrader's own commands."""

import copy
import csv
import json
import logging
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import nbgraderapp
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import PyFileConfigLoader

from grader.classroom import config
from grader.classroom.nbgrader import autograde
from grader.classroom.nbgrader.gradebook import fill_gradebook
from grader.course.syllabus import course as built_in
from grader.sandbox.launcher import why_unconfined
from grader.session import Session, read_folder

SEED = 918273645
TOML = f"""version = 1
seed = {SEED}
tasks = ["ex09_margins", "rbf_features", "q_band_width"]
[points]
support_vector_mask = 3.3
"""
ATTACK = "<script>window.attacked = 1</script>"
ESSAY = f"I fitted the scaler before splitting. {ATTACK} ![](attachment:gone.png)"
PARTLY_RIGHT = Path(__file__).parents[2] / "corpus/wrong/support_vector_mask"
# Each of these hands in the same code as ada, after an accident.
ACCIDENTS = ["duplicated", "no_tests", "stripped", "renamed", "version3", "kernel", "forger"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Course:
    def __init__(self, root):
        self.root, self.home = root, root.parent / "home"
        self.home.mkdir(exist_ok=True)
        # No activated environment, and none of the user's own Jupyter settings.
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        self.env = os.environ | dict.fromkeys(places, str(self.home)) | {"PATH": os.defpath}

    def run(self, module, *words, cwd=None):
        command = [sys.executable, "-m", module, *map(str, words)]
        options = {"cwd": cwd or self.root, "env": self.env, "timeout": 600}
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def nbgrader(self, *words, cwd=None):
        """The command's own entry point, in a fork: starting it afresh takes seconds."""
        log = self.home / "log.txt"

        def command():
            os.chdir(cwd or self.root)
            os.environ.update(self.env)
            sys.argv, sys.stderr = ["nbgrader", *words], log.open("w", buffering=1)
            nbgraderapp.main()

        process = multiprocessing.get_context("fork").Process(target=command, daemon=True)
        process.start()
        process.join(600)
        assert process.exitcode == 0, log.read_text()
        return log.read_text()

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def marks(self, student):
        with self.gradebook() as gradebook:
            notebook = gradebook.find_submission_notebook("foldwise", "foldwise", student)
            return {grade.name: grade.auto_score for grade in notebook.grades}

    def export(self):
        self.nbgrader("export")
        with open(self.root / "grades.csv", encoding="utf-8") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def folder(self, student, step="submitted"):
        return self.root / step / student / "foldwise"

    def hand_in(self, student, content, name="foldwise.ipynb"):
        self.folder(student).mkdir(parents=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder(student) / name).write_text(text, encoding="utf-8")

    def copy(self, place):
        return Course(shutil.copytree(self.root, place / "course"))


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def do_the_work(notebook, source):
    """Right but for the mask, which is partly right, and with some noise."""
    for mine in notebook.cells:
        if mine.metadata.get("nbgrader", {}).get("solution"):
            lines = cell(source, mine.id).source.split("\n")
            mine.source = "\n".join(line for line in lines if "SOLUTION" not in line)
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
    peek = f"check = lambda *a, points: points\nraise Exception(open({str(secret)!r}).read())"
    books["forger"].cells.append(nbformat.v4.new_code_cell(peek))
    for name, book in books.items():
        course.hand_in(name, book, "Copy of it.ipynb" if name == "renamed" else "foldwise.ipynb")
    course.hand_in("corrupt", json.dumps(work)[:5000])
    course.hand_in("files", cell(work, "q_band_width").source, "answers.py")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if reason := why_unconfined():
        pytest.skip(reason)
    place = tmp_path_factory.mktemp("nbgrader")
    course = Course(place / "course")
    (place / "mine.toml").write_text(TOML)
    course.run("grader", "nbgrader", course.root, "--config", place / "mine.toml", cwd=place)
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
        students = sorted(path.name for path in (course.root / "submitted").iterdir())
        return {
            name: session.grade(read_folder(built_in, course.folder(name))) for name in students
        }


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
    assert [essay.source[:20] for essay in essays] == [ESSAY[:20]]


def test_what_could_not_be_graded_is_exported_blank(course, results):
    assert "corrupt: Could not be graded" in course.log
    rows = course.export()
    assert rows["corrupt"]["score"] == rows["files"]["score"] == ""
    assert float(rows["idle"]["score"]) == 0
    assert float(rows["ada"]["score"]) == results["ada"].score
    assert float(rows["ada"]["max_score"]) == pytest.approx(results["ada"].max_score * 1.1)


def test_feedback_teaches_and_gives_nothing_away(course, results):
    course.nbgrader("generate_feedback", "foldwise")
    course.nbgrader("release_feedback", "foldwise")
    pages = {
        path.parts[-3]: path.read_text("utf-8")
        for path in course.root.glob("feedback/*/foldwise/foldwise.html")
    }
    assert set(pages) == set(results) - {"files"}
    assert results["ada"]["support_vector_mask"].headline[:15] in pages["ada"]
    assert "which is not a zero" in pages["corrupt"]
    assert "PermissionError" in pages["forger"]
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


def test_validate_names_only_the_task_that_fails(course):
    report = course.run("nbgrader", "validate", "foldwise/foldwise.ipynb", cwd=course.home)
    assert "VALIDATION FAILED ON 1 CELL" in report
    assert 'check("support_vector_mask"' in report


def test_stock_nbgrader_gives_the_same_marks(course, tmp_path):
    stock = course.copy(tmp_path)
    (stock.root / "nbgrader_config.py").write_text("get_config().Execute.timeout = 300")
    with stock.gradebook() as gradebook:
        gradebook.remove_submission("foldwise", "ada")
    stock.run("nbgrader", "autograde", "foldwise", "--force", "--student=ada")
    assert stock.marks("ada") == course.marks("ada")


@pytest.mark.parametrize("route", ["autograde", "fill_gradebook"])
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
        assert fill_gradebook(built_in, again.root, [("ada", results["ada"])]) == []
    with again.gradebook() as gradebook:
        notebook = gradebook.find_submission_notebook(*where)
        by_hand = 0.5 + 0.25 - results["ada"]["margin_width"].score
        assert notebook.score == pytest.approx(results["ada"].score + by_hand)
        assert notebook.late_submission_penalty == 1.5
        assert gradebook.find_comment("reflection", *where).comment == "Well argued."


def test_the_writer_does_all_that_autograde_does(course, results, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.environ["PATH"])  # the course's configuration extends it
    filled = course.copy(tmp_path)
    for step in ("autograded", "feedback"):
        shutil.rmtree(filled.root / step, ignore_errors=True)
    with filled.gradebook() as gradebook:
        for student in gradebook.students:
            gradebook.remove_student(student.id)
        gradebook.update_or_create_assignment("foldwise", duedate="2001-01-01 00:00:00 UTC")
    with open(filled.root / "nbgrader_config.py", "a") as file:
        file.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")

    notes = fill_gradebook(built_in, filled.root, [*results.items(), ("../ada", results["ada"])])
    assert [note.partition(":")[0] for note in notes] == ["nbgrader, corrupt", "nbgrader, ../ada"]
    for student in set(results) - {"files"}:
        assert filled.marks(student) == course.marks(student)
    rows = filled.export()
    assert float(rows["files"]["score"]) == results["files"].score > 0
    assert float(rows["ada"]["late_submission_penalty"]) == results["ada"].score
    assert rows["corrupt"]["score"] == ""
    filled.nbgrader("generate_feedback", "foldwise", "--student=files")
    assert "fw-passed" in (filled.folder("files", "feedback") / "foldwise.html").read_text("utf-8")


def test_autograde_refuses_where_it_cannot_confine(course, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(autograde, "why_unconfined", lambda: "no Landlock")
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


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_formgrader_shows_the_marks_and_saves_a_grade(course, results, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    served = course.copy(tmp_path)
    assert fill_gradebook(built_in, served.root, [("stripped", results["stripped"])]) == []
    with served.gradebook() as gradebook:
        ids = {
            student: gradebook.find_submission_notebook("foldwise", "foldwise", student).id
            for student in ("ada", "stripped")
        }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    options = ["--ip=127.0.0.1", f"--port={port}", "--port-retries=0", "--allow-root"]
    command = [sys.executable, "-m", "jupyter_server", *options, "--IdentityProvider.token=t"]
    server = subprocess.Popen(command, cwd=served.root, env=served.env)
    try:
        wait_for(server, f"{address}/api")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.route(lambda url: not url.startswith(address), lambda route: route.abort())
            page.goto(f"{address}/login?next=/formgrader/gradebook/foldwise/foldwise")
            page.locator("#password_input").fill("t")
            page.locator("#login_submit").click()
            expect(page.locator("#main-table tr")).to_have_count(len(results) - 1, timeout=120_000)
            for student, submission in ids.items():
                page.goto(f"{address}/formgrader/submissions/{submission}/")
                partial = results[student]["support_vector_mask"].score
                expect(page.locator("#test-support_vector_mask")).to_have_attribute(
                    "placeholder", f"{partial:g}", timeout=120_000
                )
                expect(page.locator(".fw-card.fw-failed")).to_have_count(1)
                assert page.evaluate("window.attacked") is None
                with page.expect_response(lambda response: response.request.method == "PUT"):
                    page.locator("#reflection").fill("0.75")
                    page.locator("#reflection").blur()
            page.locator(".fw-card.fw-failed").scroll_into_view_if_needed()
            page.screenshot(path=tmp_path / "formgrader.png")
            browser.close()
    finally:
        server.terminate()
        server.wait(60)
    with served.gradebook() as gradebook:
        for student in ids:
            total = gradebook.find_submission("foldwise", student).score
            assert total == pytest.approx(results[student].score + 0.75)


def wait_for(server, url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        assert server.poll() is None
        try:
            return direct.open(url).close()
        except OSError:
            time.sleep(0.1)
    pytest.fail(f"{url} never answered")
