"""Part two stays out of the way of part one, and the leaks that it teaches are found."""

import doctest
import re
import tomllib
from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.naive_bayes import BernoulliNB

from grader.classroom import config
from grader.course.drivers.trials import estimate_follows_the_choice, watched
from grader.course.syllabus import course as built_in
from grader.files import ROOT
from grader.report.terminal import report_view
from grader.session import Session, Settings
from grader.submission import Source, Submission

FILES = {exercise.name for exercise in built_in.exercises if exercise.part}


def counted(**table):
    points = config.parse(built_in, {"version": 1, **table}).task_points
    return {name: worth for name, worth in points.items() if built_in.tasks[name].kind != "bonus"}


def test_totals_of_the_first_release_hold():
    assert sum(counted().values()) == 100
    assert sum(counted(tasks=["answers"]).values()) == 15
    assert FILES.issubset({built_in.tasks[name].exercise for name in counted(tasks=["part_two"])})


def test_an_exercise_of_part_two_keeps_its_released_total():
    released = {
        "ex12_scikit_learn": 12,
        "ex13_hard_data": 14,
        "ex14_training": 15,
        "ex15_capstone": 9,
    }
    assert {name: sum(counted(tasks=[name]).values()) for name in released} == released


def test_the_upgrade_notes_setting_keeps_the_released_total():
    notes = (ROOT / "CHANGELOG.md").read_text("utf-8")
    (setting,) = re.findall(r"```toml\n( *tasks = \[\s+\"ex12.*?)```", notes, re.DOTALL)
    assert sum(counted(**tomllib.loads(setting)).values()) == 65


def test_untouched_files_do_not_begin_it():
    stubs = tuple(Source(name, f"{name}.py", text) for name, text in built_in.stubs(FILES).items())
    with Session(Settings(built_in)) as session:
        assert [part.tasks for part in session.grade(Submission(stubs)).parts] == [[]]
        (starter,) = session.grade(Submission(stubs), ["selected_cv_scores"]).tasks
    assert (starter.status, starter.score) == ("todo", 0)
    assert "Run the example" in starter.message


def test_the_starter_code_finds_a_pattern_in_noise(capsys):
    exec(built_in.stub("ex13_hard_data"), namespace := {})
    doctest.run_docstring_examples(namespace["selected_cv_scores"], namespace)
    assert int(capsys.readouterr().out.rpartition("% on pure noise")[0].split()[-1]) > 75


def test_a_capstone_that_passes_shows_where_it_stands():
    code = (built_in.corpus / "right" / "choose_model" / "plain.py").read_text("utf-8")
    submission = Submission((Source("ex15_capstone", "ex15_capstone.py", code),))
    with Session(Settings(built_in, reference=False)) as session:
        shown = " ".join(report_view(session.grade(submission, ["choose_model"])).plain.split())
    board = r"baseline (\S+), yours (\S+) \(you estimated (\S+)\), strong entry (\S+)\."
    figures = np.array(re.findall(board, shown), float)
    assert figures == pytest.approx(np.array([[0.5, 0.95, 0.95, 0.95]] * 2), abs=0.04)


def search(X, y, **options):
    grid = {"binarize": [1.5, 2.5, 3.5]}
    return GridSearchCV(BernoulliNB(), grid, **{"cv": 2} | options).fit(X, y)


def validated(model, X, y, cv=None):
    return cross_val_score(model, X, y, cv=cv or KFold(2, shuffle=True, random_state=1)).mean()


def best_in_a_loop(X, y):
    models = [BernoulliNB(binarize=cut) for cut in (1.5, 2.5, 3.5)]
    return max(models, key=lambda model: validated(model, X, y, 2))


def winner(X, y, **options):
    return clone(search(X, y, **options).best_estimator_)


def held_out(model, X, y):
    return model, clone(model).fit(X[:50], y[:50]).score(X[50:], y[50:])


def scored_again(model, X, y):
    return model, validated(model, X, y)


def beside_a_baseline(X, y):
    validated(DummyClassifier(), X, y)
    model = BernoulliNB(binarize=2.5)
    return model, validated(model, X, y) - 0.01


FIRST_HALF = [(np.arange(25), np.arange(25, 50))]
SECOND_HALF = [(np.arange(50), np.arange(50, 100))]
HONEST = {
    "beside a baseline": beside_a_baseline,
    "held out": lambda X, y: held_out(winner(X[:50], y[:50]), X, y),
    "held out by the folds": lambda X, y: held_out(winner(X, y, cv=FIRST_HALF), X, y),
    "scored by one given split": lambda X, y: (
        (model := winner(X[:50], y[:50])),
        validated(model, X, y, SECOND_HALF),
    ),
    "other half validated": lambda X, y: scored_again(winner(X[:50], y[:50]), X[50:], y[50:]),
    "nested": lambda X, y: (winner(X, y), validated(clone(search(X, y)), X, y)),
    "nested, less a margin": lambda X, y: (winner(X, y), validated(search(X, y), X, y) - 0.01),
    "held out, then chosen again": lambda X, y: (
        best_in_a_loop(X, y),
        held_out(best_in_a_loop(X[:50], y[:50]), X, y)[1],
    ),
}
LEAKY = {
    "best score": lambda X, y: (winner(X, y), search(X, y).best_score_),
    "best score, less a margin": lambda X, y: (winner(X, y), search(X, y).best_score_ - 0.02),
    "best score on a part": lambda X, y: (BernoulliNB(), search(X[:40], y[:40]).best_score_),
    "winner scored again": lambda X, y: scored_again(winner(X, y), X, y),
    "winner of a loop scored again": lambda X, y: scored_again(best_in_a_loop(X, y), X, y),
    "winner on a part scored on all": lambda X, y: scored_again(winner(X[:50], y[:50]), X, y),
    "held out after the choice": lambda X, y: held_out(winner(X, y), X, y),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HONEST | LEAKY)
def test_an_estimate_on_rows_that_chose_the_model_is_found(name):
    rng, choose = np.random.RandomState(0), (HONEST | LEAKY)[name]
    studies = [(rng.randint(1, 5, (100, 9)), rng.permutation(100) % 2) for _ in range(3)]
    attempts = [watched(partial(choose, *study), 100) for study in studies]
    assert estimate_follows_the_choice(attempts) == (name in LEAKY)
