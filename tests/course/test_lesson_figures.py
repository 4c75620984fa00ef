import os
import pickle

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from grader.course import data
from grader.course.drivers.datasets import Params
from grader.course.figures import FIGURES
from grader.course.shared import stand_ins
from grader.course.shared.fits import scaled
from grader.course.syllabus import course as built_in
from grader.session import Session, Settings, read_folder

needs_lesson = pytest.mark.skipif(not os.environ.get("FOLDWISE_DATA"), reason="no lesson edition")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "full", "count"),
    [
        ("bundled", False, 4),
        pytest.param("lesson", False, 20, marks=needs_lesson),
        pytest.param("lesson", True, 23, marks=needs_lesson),
    ],
)
def test_the_solutions_pass_and_give_the_printed_figures(edition, full, count):
    with Session(Settings(built_in, edition, full=full)) as session:
        result = session.grade(read_folder(built_in, built_in.solutions), built_in.core)
    assert [task.message for task in result.tasks if task.status != "passed"] == []
    assert result.score == 100
    computed = {
        name: value
        for task in result.tasks
        for name, value in task.figures.items()
        if edition == "lesson" or not FIGURES[name].splice
    }
    assert len(computed) == count
    assert {name: v for name, v in computed.items() if not FIGURES[name].agrees(v)} == {}


@pytest.mark.parametrize(
    ("params", "model"),
    [
        (Params(5.0, 0.01), scaled(SVC(C=5.0, gamma=0.01))),
        (Params(0.01, kind="linear"), scaled(SVC(C=0.01, kernel="linear"))),
        (Params(kind="raw"), SVC()),
        (Params(kind="logistic"), scaled(LogisticRegression())),
    ],
)
def test_memoised_fits_agree_with_scikit_learn(params, model):
    X, y, _, _ = data.splice("bundled")
    train, validation = np.arange(300), np.arange(300, 400)
    expected = model.fit(X[train], y[train]).decision_function(X[validation])
    scores = stand_ins.real(X, y).scores(params, train[::-1], validation)
    np.testing.assert_allclose(scores, expected, atol=5e-3)


def test_cases_on_the_same_rows_share_their_fits_but_carry_only_their_own():
    X, y = data.wine()
    first, second, other = stand_ins.real(X, y), stand_ins.real(X, y), stand_ins.real(X**2, y)
    splits = data.lesson_folds(y)
    stand_ins.grid_scores(first, [1.0, 2.0], [0.1], splits)
    for dataset in (second, other):
        stand_ins.fold_scores(dataset, Params(1.0, 0.1), splits)
    assert all(second.memo[key] is first.memo[key] is not other.memo[key] for key in second.memo)
    sent = pickle.loads(pickle.dumps(second))
    assert (len(sent.memo), sent.shared) == (5, {})
