import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from grader.cli.lesson import lesson
from grader.course import data
from grader.course.figures import FIGURES
from grader.course.lesson import labs
from grader.course.lesson.comparison import figures, summary, write_figures
from grader.course.lesson.panels import panels_of
from grader.course.lesson.part import Bench
from grader.course.lesson.rerun import PARTS, exercise_of, rerun
from grader.course.shared.fits import scaled
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.session import Session, Settings, read_solutions
from grader.website.progress import check_tasks

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def solved():
    """The reference solutions on the bundled edition, with the small grids."""
    needed = {name for part in PARTS for name in part.needs}
    with Session(Settings(built_in, reference=False)) as session:
        checked = check_tasks(session, read_solutions(built_in), needed, lambda *step: None)
    return rerun(checked, "bundled", False, session.casebook.store, lambda *step: None)


def foldwise_lesson(*arguments, cwd):
    command = [sys.executable, "-c", "from grader.cli import main; main()", "lesson", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=1800)


def test_the_solutions_unlock_every_part_and_give_every_figure(solved):
    assert {name: o.reason for name, o in solved.outcomes.items() if o.status != "done"} == {}
    assert figures(solved).keys() == FIGURES.keys()
    panels = panels_of(solved, "the reference solutions")
    assert panels.body.count("<img") == sum(r.count("<img") for r in panels.results.values()) == 12
    assert 'id="heat_map"' in panels.results["ex03_grid_search"]


def test_figures_off_splice_are_the_lessons_and_the_others_say_why_not(solved, tmp_path):
    write_figures(solved, tmp_path)
    stored = json.loads((tmp_path / "figures.json").read_text())
    for name, entry in stored.items():
        assert (entry["format"], entry["lesson"]) == (1, FIGURES[name].value)
        assert entry["note"] == "same" or (FIGURES[name].splice and "bundled" in entry["note"])
    assert stored["confusion_matrix"]["agrees"] is False


def test_the_grid_figures_are_what_scikit_learn_finds(solved):
    found = {name: entry["computed"] for name, entry in figures(solved).items()}
    X, y, X_test, y_test = data.splice("bundled")
    model = scaled(SVC(C=found["grid_C"], gamma=found["grid_gamma"]))
    folds = cross_val_score(model, X, y, cv=data.lesson_folds(y))
    assert found["grid_cv"] == pytest.approx(folds.mean())
    assert found["rbf_test"] == pytest.approx(model.fit(X, y).score(X_test, y_test))


def test_unfinished_wrong_and_raising_code_costs_only_its_own_parts(tmp_path):
    work = tmp_path / "exercises"
    work.mkdir()

    def hand_in(name, extra=""):
        text = (built_in.solutions / name).read_text(encoding="utf-8") + extra
        (work / name).write_text(text, encoding="utf-8")
        return text.splitlines()

    scratch = "print('chatter')\nopen('stray.txt', 'w').close()\nimport os\nos._exit(0)\n"
    hand_in("ex09_margins.py", scratch)
    hand_in("ex06_roc.py", "def roc_auc(y_true, scores):\n    return 0.5\n")
    lines = hand_in(
        "ex01_folds.py",
        "import sys\n"
        "plain = kfold_indices\n"
        "def kfold_indices(n, k, rng):\n"
        "    if 'grader.course.lesson' in sys.modules:\n"
        "        sys.exit('<b>only in the lesson</b>')\n"
        "    return plain(n, k, rng)\n",
    )

    done = foldwise_lesson(cwd=tmp_path)

    assert done.returncode == 1, done.stderr
    assert "3 of 17 parts ran." in done.stdout
    assert f"ex01_folds.py:{len(lines) - 1}: SystemExit" in done.stdout
    assert "The band as C moves" in done.stderr
    assert "chatter" not in done.stdout + done.stderr
    assert not list(tmp_path.rglob("stray.txt"))
    stored = json.loads((tmp_path / "lesson" / "figures.json").read_text())
    assert stored["bands"]["computed"] == pytest.approx([4.21, 0.71, 0.37], abs=0.005)
    assert stored["auc"]["computed"] is None
    page = (tmp_path / "lesson" / "lesson.html").read_text(encoding="utf-8")
    assert "Unlocked by roc_auc (ex06_roc.py, does not pass yet)." in page
    assert "Unlocked by grid_search (ex03_grid_search.py, not done yet)." in page
    assert "&lt;b&gt;only in the lesson" in page
    assert "Computed with your margin_width, svm_objective, support_vector_mask. Until" in page


def test_right_work_on_the_bundled_edition_reads_as_success(solved):
    assert summary(solved).splitlines()[1:] == [
        "10 of 10 figures match the published ones.",
        "Not compared: 22 that were published for another split of splice (`foldwise data fetch`).",
    ]


def test_with_no_code_the_labs_show_the_same_fits_on_other_rows(solved, monkeypatch):
    bench = Bench(SimpleNamespace(), "bundled", False)
    practice = labs.flower_lab.work(bench).lab["petals"]["fits"][-1]
    assert abs(practice["band"] - 0.37) > 0.02 and practice["solver"] not in (12, 13)

    monkeypatch.setattr(labs, "PRACTICE_SPLIT", {"test_size": 0.3, "random_state": 0})
    monkeypatch.setattr(labs, "WINE_CS", labs.WINE_CS[:1])
    flowers, wines = (part.work(bench).lab for part in labs.lesson)
    own_flowers, own_wines = (solved.outcomes[part.name].findings.lab for part in labs.lesson)
    for fit, own in zip(flowers["petals"]["fits"], own_flowers["petals"]["fits"], strict=True):
        for fact in ("band", "objective", "validation"):
            assert fit[fact] == pytest.approx(own[fact], rel=0.01)
    for way, (row,) in wines["fits"].items():
        for fit, own in zip(row, own_wines["fits"][way][0], strict=True):
            assert fit["curve"] == pytest.approx(own["curve"], abs=0.01)


def test_the_course_offers_each_lab_for_releases_on_the_practice_split():
    assert list(built_in.labs) == [exercise_of(part) for part in labs.lesson]
    lab = built_in.labs["ex09_margins"]()
    assert 'id="flower_lab"' in lab and "practice split" in lab and "your own code" not in lab


def test_a_lab_shows_what_a_passing_function_returns():
    found = labs.flower_lab.work(Bench(SimpleNamespace(margin_width=lambda w: 7), "bundled", False))
    assert {fit["band"] for fit in found.lab["sepals"]["fits"]} == {7}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"folder": Path("nowhere")}, "nowhere does not exist"),
        ({"folder": Path(), "solutions": True}, "either a folder or --solutions"),
        ({"notebooks": True, "out": Path("books")}, "takes no --solutions, --full or --out"),
        ({"solutions": True, "out": Path("notes.txt")}, "notes.txt: it is not a folder"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UsageError, match=cause):
        lesson(**arguments)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "mine"}


@pytest.mark.skipif(not os.environ.get("FOLDWISE_DATA"), reason="no lesson edition")
def test_the_whole_grids_give_every_printed_figure(tmp_path):
    done = foldwise_lesson("--solutions", "--full", "--out", str(tmp_path), cwd=None)
    assert done.returncode == 0, done.stdout + done.stderr
    stored = json.loads((tmp_path / "figures.json").read_text())
    for name, figure in FIGURES.items():
        assert figure._replace(slack=0).agrees(stored[name]["computed"]), name
