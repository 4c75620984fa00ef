"""The grader against the corpus: one seed, and each file graded once."""

import os
import re
from functools import cache
from pathlib import Path

import pytest

from grader.authoring.corpus import grade_samples, read_corpus
from grader.authoring.model_proofs import prove_models
from grader.course.syllabus import course as built_in
from grader.engine.cases import CaseOptions, Examples
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.explain import explain_case
from grader.engine.checking.store import Store
from grader.engine.checking.verdicts import blank_result
from grader.engine.diagnosis.derived_mistakes import DERIVED_MISTAKES
from grader.engine.diagnosis.diagnose import GENERAL_MISTAKES
from grader.files import write_atomically
from grader.session import Session, Settings
from grader.submission import Source, Submission

GOLDEN = Path(__file__).with_name("golden")
UNNAMED = "\nBlind and holdout files that get no name:\n"
TASKS = [name for name, task in built_in.tasks.items() if task.kind != "question"]
# Their whole corpus takes minutes, so that test is marked slow. A sample is always graded.
COSTLY = [
    *("kfold_indices", "stratified_kfold_indices", "grid_search", "plot_grid", "nested_cv_scores"),
    *("evaluate_at_fpr", "learning_curve", "quadratic_features", "rbf_features", "select_and_test"),
    *("nested_estimate", "selected_cv_scores", "fit_linear_svm", "fit_kernel_svm"),
]
each_task = pytest.mark.parametrize("task", TASKS)


@pytest.fixture(scope="module")
def session():
    with Session(Settings(built_in)) as session:
        yield session


def first_of_each_mistake(verdicts, recorded=""):
    """The verdict that proves each mistake, by id. One on a worked example is preferred.

    A `recorded` one stays, since which others prove it too depends on what Hypothesis draws.
    """
    proofs = [verdict for verdict in verdicts if verdict.naming == "rightly"]
    proofs.sort(key=lambda verdict: (not on_worked_example(verdict), verdict.sample.name))
    proofs.sort(key=lambda verdict: heading(verdict) not in recorded)
    return {verdict.result.mistake: verdict for verdict in reversed(proofs)}


def on_worked_example(verdict):
    return (verdict.result.case, verdict.result.try_it) in worked_examples(verdict.sample.task)


@cache
def worked_examples(name):
    """How a message shows each fixed case of the task."""
    task, shown = built_in.tasks[name], set()
    for check in task.checks:
        if isinstance(check.cases, Examples):
            for case in Casebook(CaseOptions(), Store(None)).cases(task, check):
                result = blank_result(task)
                explain_case(result, task, check, case)
                shown.add((result.case, result.try_it))
    return shown


def heading(verdict):
    return f"== {verdict.result.mistake} ({Path(verdict.sample.name).name})"


def golden_text(verdict):
    """Without what depends on a library's version: drawn cases, and an exception's wording."""
    result = verdict.result
    message = result.message if on_worked_example(verdict) else result.headline
    message = re.sub(r"^(\w+(?:Error|Exception)): .*", r"\1: ...", message, flags=re.MULTILINE)
    return f"{heading(verdict)}\n{message}\n"


def golden(task):
    """The task's recorded messages, and its blind and holdout files that get no name."""
    path = GOLDEN / f"{task}.txt"
    messages, _, unnamed = (path.read_text("utf-8") if path.exists() else "").partition(UNNAMED)
    return messages, set(unnamed.split())


@pytest.mark.parametrize("task", COSTLY)
def test_a_sample_of_a_costly_tasks_corpus(session, task):
    verdicts = list(grade_samples(session, read_corpus(built_in.corpus, [task])[::8]))
    assert verdicts and [verdict.complaint for verdict in verdicts if verdict.complaint] == []


@pytest.mark.parametrize(
    "task", [pytest.param(task, marks=[pytest.mark.slow] * (task in COSTLY)) for task in TASKS]
)
def test_task_against_its_corpus_and_its_wrong_models(session, task):
    """One test, so that the files are graded once whichever process is given it."""
    verdicts = list(grade_samples(session, read_corpus(built_in.corpus, [task])))
    by_models, objections = prove_models(session, built_in.tasks[task])
    wrong = [verdict for verdict in verdicts if not verdict.sample.right]
    assert 0 < len(wrong) < len(verdicts)

    recorded, known_unnamed = golden(task)
    proofs = first_of_each_mistake([*by_models.values(), *verdicts], recorded)
    messages = "\n".join(golden_text(verdict) for _, verdict in sorted(proofs.items()))
    unnamed = {
        Path(verdict.sample.name).name
        for verdict in wrong
        if verdict.sample.origin != "informed" and verdict.naming != "rightly"
    }
    if os.environ.get("FOLDWISE_UPDATE_GOLDEN") == "1":
        listed = UNNAMED * bool(unnamed) + "".join(f"{name}\n" for name in sorted(unnamed))
        write_atomically(GOLDEN / f"{task}.txt", messages + listed)
        recorded, known_unnamed = messages, unnamed

    problems = [f"{v.complaint}\n{v.result.message}" for v in verdicts if v.complaint]
    problems += [
        f"{verdict.sample.name}: also named {sorted(untrue)}"
        for verdict in wrong
        if (untrue := set(verdict.result.mistakes[1:]) - set(verdict.sample.mistakes))
    ]
    problems += [
        f"{name} is not triggered: {objections.get(name, 'it needs a corpus file')}"
        for name in sorted({one.id for one in built_in.tasks[task].mistakes} - proofs.keys())
    ]
    assert not problems, "\n\n".join(problems)
    assert messages == recorded, "FOLDWISE_UPDATE_GOLDEN=1 rewrites the file"
    assert unnamed <= known_unnamed, "These have lost their names"


@pytest.mark.slow
def test_of_two_mistakes_the_case_shows_the_one_in_the_headline(session):
    code = (
        "from sklearn.model_selection import cross_val_score\n"
        "def nested_estimate(search, X, y, outer):\n"
        "    return cross_val_score(search, X, y, cv=outer).mean()\n"
    )
    submission = Submission((Source("ex12_scikit_learn", "ex12_scikit_learn.py", code),))
    (result,) = session.grade(submission, ["nested_estimate"]).tasks
    assert result.mistakes == ["search-score-not-accuracy", "mean-only"]
    assert "ranks by balanced accuracy" in result.case


@pytest.mark.slow
def test_luck_in_a_generator_of_the_students_own_does_not_change_the_feedback(session):
    code = (
        "import numpy as np\n"
        "own = np.random.default_rng({})\n"
        "def group_kfold_indices(groups, k, rng):\n"
        "    parts = np.array_split(own.permutation(np.unique(groups)), k)\n"
        "    masks = [np.isin(groups, part) for part in parts]\n"
        "    return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]\n"
    )
    feedback = set()
    for luck in (21, 22, 23):  # the last two repeat their first deal at the 61st call
        source = Source("ex13_hard_data", "ex13_hard_data.py", code.format(luck))
        (result,) = session.grade(Submission((source,)), ["group_kfold_indices"]).tasks
        feedback.add((result.mistake, result.message))
    assert [mistake for mistake, _ in feedback] == ["unseeded-generator"]


@each_task
def test_wrong_solutions_are_labelled_with_known_mistakes(task):
    known = {mistake.id for mistake in built_in.tasks[task].mistakes + GENERAL_MISTAKES}
    wrong = [sample for sample in read_corpus(built_in.corpus, [task]) if not sample.right]
    assert [s.name for s in wrong if s.mistakes is None or set(s.mistakes) - known] == []


def test_every_folder_of_the_corpus_is_a_task():
    assert {folder.name for folder in built_in.corpus.glob("*/*") if folder.is_dir()} == set(TASKS)


# The two tests below read the golden files, which the test of each task holds to be true.


def test_every_general_mistake_is_triggered():
    """The derived ones and `memorised` are triggered by tests of their own."""
    triggered = {name for task in TASKS for name in re.findall(r"(?m)^== (\S+)", golden(task)[0])}
    assert {one.id for one in GENERAL_MISTAKES if one not in DERIVED_MISTAKES} - triggered == {
        "memorised"
    }


@pytest.mark.parametrize(("origin", "least"), [("blind", 0.9), ("holdout", 0.81)])
def test_wrong_solutions_written_without_sight_of_the_schemes_get_the_right_name(origin, least):
    wrong = [sample for sample in read_corpus(built_in.corpus, origin=origin) if not sample.right]
    named = [Path(sample.name).name not in golden(sample.task)[1] for sample in wrong]
    assert sum(named) >= least * len(named)
