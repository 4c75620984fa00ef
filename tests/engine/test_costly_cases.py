"""Costly cases run where they may matter, and skipping them elsewhere changes no verdict."""

from dataclasses import replace

import pytest

from grader.authoring.corpus import grade_samples, read_corpus
from grader.course.syllabus import course as built_in
from grader.sandbox.local import LocalRunner
from grader.sandbox.submission import Source, Submission
from grader.session import Session, Settings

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


def costly_cases(session, submission, name):
    with session.grading(submission) as grading:
        plans = grading.plans(built_in.tasks[name])
        return [case for plan in plans for _, case in plan if case.limits]


@pytest.mark.parametrize(
    ("splits", "above"),
    [
        *((f"splits[:{limit}]", "") for limit in (5, 10, 64, 100, 256, 1000)),
        ("splits[:MOST]", "MOST = 500"),
        ("splits[:most()]", "def most(n=200): return n"),
        ("splits[: 2**3 * 2**3]", ""),
        ("splits[: 3**3]", ""),
        ("splits[: 1 << N + N + N]", "N = 3"),
        ("splits[: 30 * 30]", ""),
        ("splits[: int(1e3)]", ""),
        ("splits[: int('300')]", ""),
        ("splits[: np.array(len(splits)).astype(np.uint8)]", ""),
        ("splits[: np.array(len(splits)).astype('u1')]", ""),
        ("[s for s, _ in zip(splits, np.arange(0, 1, 0.002))]", ""),
        ("[s for s, _ in zip(splits, 'abcdefghijklmnop')]", ""),
        ("[s for s, _ in zip(splits, ascii_letters)]", "from string import ascii_letters"),
        ("[s for i, s in enumerate(splits) if i is i + 0]", ""),
    ],
)
def test_a_limit_is_caught_however_it_is_written(session, splits, above):
    (result,) = session.grade(work(splits, above), ["cross_val_scores"]).tasks
    assert result.status == "failed", result.message


def test_code_with_no_sign_of_a_limit_is_spared(session):
    prose = 'def unused(): return 100\n"""Five folds of 200 rows."""'
    assert costly_cases(session, work(above=prose), "cross_val_scores") == []


def test_a_number_in_an_earlier_task_counts_only_if_that_task_fails(session):
    harmless = work("splits[: len(splits) + 100]")
    assert costly_cases(session, harmless, "cross_val_scores")
    assert not costly_cases(session, harmless, "grid_search")
    (result,) = session.grade(work("splits[:100]"), ["grid_search"]).tasks
    assert (result.status, result.blocked_by) == ("failed", "cross_val_scores")


def test_a_failure_is_scored_on_all_the_drawn_cases(session):
    task = built_in.tasks["cross_val_scores"]
    drawn = session.casebook.cases(task, task.checks[2])
    assert {case.decides for case in drawn} == {True, False}
    with session.grading(work("splits[::-1]")) as grading:
        runs = grading.examination(task.name).runs
    assert [run.case for run in runs if run.check is task.checks[2]] == drawn


def test_every_case_gives_the_same_marks(session):
    samples = read_corpus(built_in.corpus, ["cross_val_scores"])
    with Session(replace(session.settings, every_case=True)) as thorough:
        assert costly_cases(thorough, work(), "cross_val_scores")
        quick, full = (
            [(one.result.status, one.result.score) for one in grade_samples(each, samples)]
            for each in (session, thorough)
        )
    assert quick == full


def test_the_reference_meets_each_case_once_whichever_costly_ones_are_added(monkeypatch):
    met, run = [], LocalRunner.run

    def counted(runner, request):
        met.extend(id(arguments) for _, arguments in request.cases)
        return run(runner, request)

    monkeypatch.setenv("FOLDWISE_NO_CACHE", "1")
    monkeypatch.setattr(LocalRunner, "run", counted)
    with Session(Settings(built_in)) as session:
        totals = []
        for splits in ("splits", "splits[: len(splits) + 5]", "splits[: len(splits) + 500]"):
            (result,) = session.grade(work(splits), ["cross_val_scores"]).tasks
            assert result.status == "passed"
            totals.append(len(met))
    assert totals[0] < totals[1] < totals[2] == len(set(met))
