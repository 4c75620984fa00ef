"""The zip's own run_autograder, run in Gradescope's layout under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest
from machine import needs_confinement

from grader.classroom import config
from grader.course import data
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.files import cache_folder
from grader.gradescope import runner as gradescope
from grader.gradescope.autograder import write_autograder
from grader.process.launcher import why_unconfined
from grader.scheme import Case, Examples

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")
SEED = 918273645
CONFIG = f"""version = 1
seed = {SEED}
tasks = ["margin_width", "hinge_losses", "confusion_matrix"]
[points]
margin_width = 7
hinge_losses = 2
confusion_matrix = 1
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gradescope")
    (folder / "foldwise.toml").write_text(CONFIG)
    command = [sys.executable, "-m", "grader", "gradescope", "auto.zip"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert "points to 10." in done.stdout
    return folder / "auto.zip"


@pytest.fixture
def root(archive, tmp_path, make_venv, monkeypatch):
    """What setup.sh leaves, but with this environment's libraries in place of downloads."""
    root = tmp_path / "autograder"
    with zipfile.ZipFile(archive) as packed:
        for entry in packed.infolist():
            os.chmod(packed.extract(entry, root / "source"), entry.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    make_venv(root / "venv", root / "source/foldwise")
    cache_folder().mkdir(parents=True, exist_ok=True)
    (root / "cache").symlink_to(cache_folder())
    (root / "submission").mkdir()
    monkeypatch.setenv("FOLDWISE_DATA", "")
    return root


def outcome(root):
    text = (root / "results/results.json").read_text()
    assert str(SEED) not in text
    return json.loads(text)


def test_the_zip_has_the_published_layout_and_installs_no_solutions(archive):
    with zipfile.ZipFile(archive) as packed:
        for script in ("setup.sh", "run_autograder"):
            assert packed.getinfo(script).external_attr >> 16 & 0o111
            subprocess.run(["bash", "-n"], input=packed.read(script), check=True)
        assert f"--python 3.{sys.version_info.minor} ".encode() in packed.read("setup.sh")
        installed = [name for name in packed.namelist() if name.startswith("foldwise/")]
        assert not [name for name in installed if "solutions/" in name]


@needs_confinement
def test_run_autograder_grades_confined_and_keeps_text_as_text(root):
    right = (built_in.solutions / "ex09_margins.py").read_text()
    wrong = "def hinge_losses(*args): raise ValueError('<script>alert(1)</script>')"
    (root / "submission/EX09_margins (1).py").write_text(f"{right}\n{wrong}")
    peek = (
        f"def confusion_matrix(*args): raise ValueError(open('{root}/source/choices.json').read())"
    )
    (root / "submission/ex05_metrics.py").write_text(peek)
    subprocess.run([root / "run_autograder"], cwd="/", check=True)
    report = outcome(root)
    tests = {test["name"]: test for test in report["tests"] if "score" in test}
    marks = {name: (t["score"], t["max_score"], t["status"]) for name, t in tests.items()}
    assert marks == {
        "confusion_matrix": (0, 1, "failed"),
        "margin_width": (7, 7, "passed"),
        "hinge_losses": (0, 2, "failed"),
    }
    assert report["score"] == 7 and "PermissionError" in tests["confusion_matrix"]["output"]
    assert "<script>alert(1)</script>" in tests["hinge_losses"]["output"]
    assert {part["output_format"] for part in (report, *tests.values())} == {"text"}


@pytest.mark.slow
@pytest.mark.parametrize("obstacle", [why_unconfined(), "no Landlock"])
def test_follow_through_works_and_its_solutions_cannot_be_read(
    root, tmp_path, monkeypatch, move_solutions, obstacle
):
    chosen = config.Config(built_in, seed=SEED, points={"margin_width": 1, "svm_objective": 2})
    write_autograder(tmp_path / "rubric.zip", chosen, True)
    shutil.unpack_archive(tmp_path / "rubric.zip", root / "source")
    secret = root / "source/solutions/0/ex09_margins.py"
    (root / "submission/ex09_margins.py").write_text(
        f"def margin_width(w): raise ValueError(open('{secret}').read())\n"
        "def svm_objective(w, b, X, y, C): return w @ w / 2 + C * hinge_losses(w, b, X, y).sum()"
    )
    move_solutions(None)
    monkeypatch.setattr(gradescope, "why_unconfined", lambda: obstacle)
    assert (gradescope.run(root), outcome(root)["score"]) == (0, 2)
    assert ("FileNotFound" if obstacle else "Permission") in outcome(root)["tests"][0]["output"]
    assert secret.is_file()


def test_before_the_deadline_nothing_shown_depends_on_a_secret(root, tmp_path, monkeypatch):
    task = built_in.tasks["margin_width"]
    monkeypatch.setattr(task, "checks", [*task.checks])
    task.check("A secret title", Examples(Case(w=np.array([777.0]))), hidden=True)
    chosen = config.Config(built_in, seed=SEED, points={"margin_width": 2, "q_band_width": 1})
    write_autograder(tmp_path / "secret.zip", chosen, True)
    shutil.unpack_archive(tmp_path / "secret.zip", root / "source")
    monkeypatch.setattr(gradescope, "choose_course", lambda near: built_in)
    code = "def margin_width(w):\n    assert w[0] != {}, w\n    return 2 / math.hypot(*w)"
    shutil.copy(built_in.solutions / "answers.py", root / "submission")
    shown, later = [], []
    for trap in (778, 777):
        (root / "submission/ex09_margins.py").write_text(f"import math\n{code.format(trap)}")
        assert gradescope.run(root) == 0
        report = outcome(root)
        tests = [test for test in report["tests"] if test["visibility"] == "visible"]
        shown.append((report["output"], tests))
        later.append({t["name"]: t for t in report["tests"] if t["visibility"] == "after_due_date"})
        (root / "submission/answers.py").write_text("q_band_width = 12345")
    assert shown[0] == shown[1] and [test["status"] for test in tests] == ["passed"] * 2
    assert not any("score" in test for test in tests)
    assert [test["score"] for test in later[0].values()] == [2, 1]
    assert later[1]["q_band_width"]["score"] == 0 and "777" in later[1]["margin_width"]["output"]


@pytest.mark.parametrize("accident", ["empty file", "link out", "cannot confine", "newer zip"])
def test_what_could_not_be_graded_scores_0_and_says_why(root, monkeypatch, accident):
    work, choices = root / "submission/ex09_margins.py", root / "source/choices.json"
    monkeypatch.setattr(gradescope, "why_unconfined", lambda: None)
    if accident == "link out":
        work.symlink_to(choices)
    else:
        work.touch()
    if accident == "cannot confine":
        monkeypatch.setattr(gradescope, "why_unconfined", lambda: "no Landlock")
    if accident == "newer zip":
        choices.write_text('{"version": 2}')
    status = gradescope.run(root)
    report = outcome(root)
    assert report["score"] == 0 and report["output"].startswith("COULD NOT BE GRADED")
    assert report["tests"][0]["status"] == "failed" and "score" not in report["tests"][0]
    cause = {"cannot confine": "no Landlock", "newer zip": "version"}.get(accident, "ex09_margins")
    assert cause in report["output"]
    assert status == (0 if cause == "ex09_margins" else 3)


def test_the_instructor_may_allow_unconfined_grading(root, monkeypatch, tmp_path, capsys):
    write_autograder(
        tmp_path / "open.zip", config.Config(built_in, seed=SEED, points={"roc_auc": 3}), True
    )
    shutil.unpack_archive(tmp_path / "open.zip", root / "source")
    (root / "submission/ex06_roc.py").write_text("def roc_auc(y, scores):\n    pass\n")
    monkeypatch.setattr(gradescope, "why_unconfined", lambda: "no Landlock")
    assert (gradescope.run(root), outcome(root)["score"]) == (0, 0)
    assert "unconfined: no Landlock" in capsys.readouterr().out


def test_at_the_deadline_the_marks_so_far_are_written(root, monkeypatch):
    """The clock jumps ten minutes once the second task has begun its endless loop."""
    right = (built_in.solutions / "ex09_margins.py").read_text()
    loop = "def hinge_losses(*args):\n    open('looping', 'w')\n    while True: pass"
    (root / "submission/ex09_margins.py").write_text(f"{right}\n{loop}")
    monkeypatch.setattr(tempfile, "tempdir", str(root))
    meanwhile = []

    def clock():
        meanwhile.append(outcome(root))
        return 600 * any(root.glob("foldwise-*/**/looping"))

    monkeypatch.setattr(gradescope, "time", SimpleNamespace(monotonic=clock))
    assert gradescope.run(root) == 0
    report = outcome(root)
    scores = {test["name"]: test.get("score") for test in report["tests"]}
    assert (scores["margin_width"], scores["hinge_losses"]) == (7, None)
    assert "10 minutes ran out" in report["output"] and report["score"] == 7
    assert meanwhile[0]["score"] == 0
    assert "stopped before it finished" in meanwhile[0]["output"]


def test_the_lesson_edition_travels_in_the_zip_or_is_asked_for(tmp_path):
    chosen, out = config.Config(built_in, seed=SEED, edition="lesson"), tmp_path / "auto.zip"
    if data.find_edition() == "bundled":
        with pytest.raises(UsageError, match="data fetch"):
            write_autograder(out, chosen, False)
    else:
        write_autograder(out, chosen, False)
        shutil.unpack_archive(out, tmp_path)
        assert len(data.read_lesson_edition(tmp_path / "data").y_train) == 1000


@pytest.mark.parametrize("name", ["taken.zip", "notes.txt", "taken.zip/inner.zip"])
def test_a_bad_name_is_refused_and_nothing_is_overwritten(tmp_path, name):
    (tmp_path / "taken.zip").write_text("mine")
    with pytest.raises(UsageError, match=name.partition("/")[0]):
        write_autograder(tmp_path / name, config.Config(built_in, seed=SEED), False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
