import re

import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import grader
from grader.authoring import stubs
from grader.authoring.cells.prose import questions_of
from grader.course import data
from grader.course.questions import experiments, setups
from grader.course.questions import key as answer_key
from grader.course.questions.answers import exercise
from grader.course.shared.fits import scaled
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.session import Session, Settings, read_folder
from grader.study.own_functions import run_experiment
from grader.submission import Source, Submission

QUESTIONS = [task.name for task in exercise.tasks if not task.part]
CLOSING = [task.name for task in exercise.tasks if task.part]


@pytest.fixture(scope="module")
def session():
    with Session(Settings(built_in)) as session:
        yield session


def answering(text):
    return Submission((Source("answers", "answers.py", text),))


def grade(session, **answers):
    text = "".join(f"{name} = {value!r}\n" for name, value in answers.items())
    return session.grade(answering(text), answers).tasks


def test_the_reference_answers_earn_15_points_and_explanations(session):
    result = session.grade(read_folder(built_in, built_in.solutions), QUESTIONS)
    assert result.score == result.max_score == 15
    assert all(task.detail for task in result.tasks)


@pytest.mark.parametrize(
    ("written", "mistake"),
    [("no", "unquoted-answer"), ("false", "unquoted-answer"), ("work_it_out()", None)],
)
def test_a_word_without_quotes_is_named_and_earns_nothing(session, written, mistake):
    name = "q_stratify_balanced"
    result = session.grade(answering(f"{name} = {written}\n"), [name])[name]
    assert (result.mistake, result.score) == (mistake, 0)


def test_the_stub_asks_every_question_and_costs_nothing(session, monkeypatch):
    monkeypatch.setattr(session.casebook, "cases", None)
    stub = stubs.pristine_stubs(built_in)["answers.py"]
    assert re.findall(r"^(\w+) = None", stub, re.MULTILINE) == QUESTIONS + CLOSING
    assert {task.status for task in session.grade(answering(stub), QUESTIONS).tasks} == {"todo"}
    assert list(experiments.EXPERIMENTS) == QUESTIONS


@pytest.mark.parametrize("blank", ["", " ", "?", "..."])
def test_a_blank_is_not_an_attempt(session, blank):
    assert grade(session, q_band_width=blank)[0].status == "todo"


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("q_nested_accuracy", [0.872, 0.873, 0.874, "87,5%", 0.876, 0.877, 0.87]),
        ("q_lowest_estimate", ["Nested CV", "the nested"]),
        ("q_spam_recall", [0.520, 0.522, "52%", 284 / 544]),
        ("q_spam_fpr", ["1.55%", 1.55, 0.016, "1.6%"]),
        ("q_support_count", [12, 13, "12"]),
        ("q_best_c", [0.1, 1, 10]),
        ("q_band_width", [0.372, "0,37 cm"]),
    ],
)
def test_every_valid_answer_passes(session, question, answers):
    for answer in answers:
        assert grade(session, **{question: answer})[0].status == "passed", answer


WRONG = [
    ("q_stratify_balanced", True, "one-lucky-shuffle"),
    ("q_stratify_rare", "no", "rare-like-balanced"),
    ("q_nested_accuracy", 0.879, "inner-score"),
    ("q_nested_accuracy", "88.3%", "inner-score"),
    ("q_nested_accuracy", 0.9, "test-score"),
    ("q_nested_accuracy", 0.897, "test-score"),
    ("q_nested_accuracy", 0.865, None),
    ("q_lowest_estimate", "grid", "grid-is-pessimistic"),
    ("q_lowest_estimate", "test", "test-must-be-worst"),
    ("q_spam_recall", 0.899, "default-threshold"),
    ("q_spam_recall", 0.298, "threshold-from-test"),
    ("q_spam_recall", 0.61, "threshold-from-training"),
    ("q_spam_recall", 0.526, "out-of-fold-rate"),
    ("q_spam_recall", 0.5, None),
    ("q_spam_fpr", "5.6%", "default-threshold"),
    ("q_spam_fpr", 0.0096, "threshold-from-test"),
    ("q_spam_fpr", 0.0215, "threshold-from-training"),
    ("q_spam_fpr", 0.0097, "out-of-fold-rate"),
    ("q_spam_fpr", "1%", "the-cap"),
    ("q_support_count", 22, "another-c"),
    ("q_support_count", 12.5, None),
    ("q_support_count", 4, None),
    ("q_band_width", 0.19, "half-width"),
    ("q_band_width", 0.71, "another-c"),
    ("q_best_c", 100, "hardest-margin"),
    ("q_best_c", 0.01, None),
    ("q_widest_c", 0.01, "widest-of-all"),
    ("q_widest_c", 1, "narrower-band"),
    ("q_sepals_separable", "yes", "c-cures-overlap"),
    ("q_wine_plain", 0.733, "another-model"),
    ("q_wine_plain", 0.593, "test-score"),
    ("q_wine_lifted", 0.605, "another-model"),
    ("q_wine_lifted", 0.778, "test-score"),
    ("q_wine_kernel_agrees", False, "kernel-is-another-model"),
    ("q_wine_best_gamma", 1000, "chosen-by-training"),
    ("q_wine_best_gamma", 100, None),
    ("q_always_rbf", True, "flexible-is-better"),
]


@pytest.mark.parametrize(("question", "answer", "mistake"), WRONG)
def test_a_wrong_answer_gets_its_own_reply(session, question, answer, mistake):
    (result,) = grade(session, **{question: answer})
    assert (result.status, result.score, result.mistake) == ("failed", 0, mistake)


def test_every_reply_is_proven_above():
    named = {(name, mistake.id) for name in QUESTIONS for mistake in built_in.tasks[name].mistakes}
    assert named == {(question, mistake) for question, _, mistake in WRONG if mistake}


def test_the_closing_questions_count_with_part_two_alone(session):
    result = session.grade(read_folder(built_in, built_in.solutions), CLOSING)
    assert [(task.status, bool(task.detail)) for task in result.tasks] == [("passed", True)] * 15
    assert built_in.selections["answers"] == QUESTIONS
    assert set(CLOSING) <= set(built_in.selections["part_two"]) - built_in.core.keys()


@pytest.mark.parametrize("question", CLOSING)
def test_each_wrong_choice_of_a_closing_question_has_its_own_reply(session, question):
    numbers = {
        "q_scaler_fits": [61, 1, 5, 12, 35, 60],
        "q_rows_twice": ["C = 2", 0.5, 1, 4],
        "q_gamma_units": ["1/100", 0.1, 1, 10, 100],
    }
    asked = {
        one.name: one.text for one in questions_of(built_in.solution_file("answers").read_text())
    }
    offered = re.findall(r'"([\w-]+)"', asked[question].rpartition("Choose")[2])
    results = [grade(session, **{question: one})[0] for one in numbers.get(question, offered)]
    wrong = [result for result in results if result.status != "passed"]
    assert len(wrong) == len(results) - 1 >= 2
    assert sorted((result.mistake, result.score) for result in wrong) == sorted(
        (mistake.id, 0) for mistake in built_in.tasks[question].mistakes
    )


def test_answers_without_the_closing_questions_lose_nothing_and_raise_no_flag(session):
    released = built_in.solution_file("answers").read_text().partition("# ---- Part two")[0]
    result = session.grade(answering(released))
    assert [result[name].status for name in QUESTIONS] == ["passed"] * 16
    assert (result.max_score, [part.tasks for part in result.parts]) == (100, [[]])
    assert not any(result[name].flags for name in QUESTIONS)


def test_a_number_that_may_be_right_or_a_mistake_needs_more_digits(session):
    (result,) = grade(session, q_nested_accuracy=0.88)
    assert (result.status, result.mistake) == ("failed", None)
    assert "give 3 decimals" in result.detail


def test_no_hint_or_explanation_holds_a_measured_answer():
    reference = (built_in.solutions / "answers.py").read_text(encoding="utf-8")
    measured = re.findall(r"^q_\w+ = (0\.\d+|\d\d)$", reference, re.MULTILINE)
    words = " ".join(text for task in exercise.tasks for text in (*task.hints, task.praise))
    assert measured and not [number for number in measured if number in words]


def test_the_fast_grid_scores_as_the_plain_model_does():
    X, y, X_test, y_test = (part[:200] for part in data.splice("bundled"))
    Cs, gammas = [0.5, 5, 50, 500], [0.003, 0.03]
    plain = [
        [scaled(SVC(C=C, gamma=gamma)).fit(X, y).score(X_test, y_test) for gamma in gammas]
        for C in Cs
    ]
    assert answer_key.rbf_accuracies(X, y, X_test, y_test, Cs, gammas).tolist() == plain


def quick_rbf_model(C, gamma):
    """The reference's model at half the cost: NumPy computes a kernel faster than libsvm."""
    return scaled(SVC(C=C, kernel=lambda A, B: rbf_kernel(A, B, gamma=gamma)))


def column(question, heading):
    """One column of the table that the reference solutions give, as it is printed."""
    with threadpool_limits(1):
        table = run_experiment(
            built_in, question, {"make_rbf_model": quick_rbf_model}, built_in.solutions
        )
    return {row[0]: row[table.header.index(heading)] for row in table.rows}


def best(cells):
    return [name for name, cell in cells.items() if cell == max(cells.values(), key=float)]


def assert_all_pass(session, **answers):
    assert {r.task: r.message for r in grade(session, **answers) if r.status != "passed"} == {}


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["bundled", "lesson"])
def test_either_editions_experiments_pass_with_the_bundled_key(session, monkeypatch, edition):
    if edition == "lesson" and data.find_edition() != "lesson":
        pytest.skip("needs the lesson edition")
    monkeypatch.setattr(data, "find_edition", lambda: edition)
    monkeypatch.setattr(setups, "SPREAD_SEEDS", 4)
    estimates = column("q_nested_accuracy", "accuracy")
    spreads = {name: column(name, "mean spread") for name in QUESTIONS if "stratify" in name}
    assert_all_pass(
        session,
        q_nested_accuracy=estimates["nested"],
        q_lowest_estimate=min(estimates, key=estimates.get),
        **{name: float(s["stratified"]) <= float(s["plain"]) / 2 for name, s in spreads.items()},
    )
    for estimate, mistake in (("grid", "inner-score"), ("test", "test-score")):
        assert grade(session, q_nested_accuracy=estimates[estimate])[0].mistake == mistake


def test_the_other_experiments_pass(session, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(setups, "IRIS_SEEDS", setups.IRIS_SEEDS[-2:])
        wins = column("q_always_rbf", "splits won")
    tied, bands = best(column("q_best_c", "validation")), column("q_widest_c", "band (cm)")
    lifting = run_experiment(built_in, "q_wine_plain", {}, built_in.solutions)
    assert_all_pass(
        session,
        q_spam_recall=column("q_spam_recall", "recall")["chosen"],
        q_spam_fpr=column("q_spam_fpr", "false positive rate")["chosen"],
        q_support_count=column("q_support_count", "in your mask")["100"],
        q_band_width=column("q_band_width", "band (cm)")["100"],
        q_best_c=tied[-1],
        q_widest_c=max(tied, key=bands.get),
        q_sepals_separable="1.000" in column("q_sepals_separable", "training").values(),
        q_wine_plain=lifting.rows[0][-1],
        q_wine_lifted=lifting.rows[1][-1],
        q_wine_kernel_agrees="disagree on 0 of" in lifting.note,
        q_wine_best_gamma=best(column("q_wine_best_gamma", "validation")),
        q_always_rbf=wins["linear"] == "0",
    )


def test_an_experiment_needs_only_real_tasks():
    needed = {name for experiment in experiments.EXPERIMENTS.values() for name in experiment.needs}
    assert needed <= built_in.tasks.keys()
    with pytest.raises(UsageError, match="margin_width has no experiment"):
        grader.experiment("margin_width")


@pytest.mark.parametrize("written", ["one hot", "OneHot", "the one_hot"])
def test_a_choice_may_be_written_without_its_hyphen(session, written):
    assert grade(session, q_letter_codes=written)[0].mistake == "column-order-matters"
