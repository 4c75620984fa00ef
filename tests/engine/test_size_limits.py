"""Code that stops at a fixed size fails, however that size is written."""

import pytest

from grader.course.syllabus import course as built_in
from grader.session import Session, Settings
from grader.submission import Source, Submission

EX02, EX03 = "ex02_cross_validation", "ex03_grid_search"
SCORES = """import numpy as np
{above}
def cross_val_scores(model, X, y, splits):
    return np.array([model.fit(X[t], y[t]).score(X[v], y[v]) for t, v in {splits}])
"""
SEARCH = f"""import numpy as np
from {EX02} import cross_val_scores
def grid_search(make, Cs, gammas, X, y, splits):
    means = [[cross_val_scores(make(C, g), X, y, splits).mean() for g in gammas] for C in Cs]
    i, j = np.unravel_index(np.argmax(means), (len(Cs), len(gammas)))
    return Cs[i], gammas[j], np.array(means)
"""


@pytest.fixture(scope="module")
def session():
    with Session(Settings(built_in, reference=False)) as session:
        yield session


def work(splits="splits", above=""):
    files = {EX02: SCORES.format(splits=splits, above=above), EX03: SEARCH}
    return Submission(tuple(Source(name, f"{name}.py", text) for name, text in files.items()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("splits", "above"),
    [
        *((f"splits[:{limit}]", "") for limit in (5, 100, 1000)),
        ("splits[: np.array(len(splits)).astype(np.uint8)]", ""),
        ("splits[: len(np.linspace(0, 1))]", ""),
        ("[s for i, s in enumerate(splits) if i is i + 0]", ""),
    ],
)
def test_a_limit_is_caught_however_it_is_written(session, splits, above):
    (result,) = session.grade(work(splits, above), ["cross_val_scores"]).tasks
    assert result.status == "failed", result.message


def test_a_limit_in_an_earlier_task_is_blamed_on_that_task(session):
    (result,) = session.grade(work("splits[:100]"), ["grid_search"]).tasks
    assert (result.status, result.blocked_by) == ("failed", "cross_val_scores")


def test_an_unused_number_changes_no_mark(session):
    plain, padded = (
        session.grade(work("splits[:2 * 2 * 2 * 2 * 3]", above), ["cross_val_scores"]).tasks[0]
        for above in ("", "unused = 5")
    )
    assert plain.score == padded.score < plain.max_score
