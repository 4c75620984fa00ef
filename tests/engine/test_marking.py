"""The rubric, slips and follow-through, on a confined worker where the system allows."""

import json
import textwrap
from dataclasses import replace
from functools import partial

import pytest

from grader.calling.protocol import Limits
from grader.course.syllabus import course as built_in
from grader.engine.rubric import Rule
from grader.process.launcher import why_unconfined
from grader.process.remote import RemoteRunner
from grader.session import Session, Settings
from grader.submission import Source, Submission

NP = "import numpy as np\n"
WIDTH = NP + "def margin_width(w):\n    {}\n"
HINGE = "def hinge_losses(w, b, X, y):\n    return np.maximum(0, 1 - y * (X @ w + b))\n"
BAD_HINGE = HINGE.replace("+ b", "+ 7 * b ** 3")
OBJECTIVE = "def svm_objective(w, b, X, y, C):\n    return w @ w / 2 + C * {}(w, b, X, y).sum()\n"
SEARCH = """import numpy as np
{imports}
def grid_search(make_model, Cs, gammas, X, y, splits):
    {inside}
    means = [[np.mean({call}(make_model(C, g), X, y, splits)) for g in gammas] for C in Cs]
    i, j = np.unravel_index(np.argmax(means), (len(Cs), len(gammas)))
    return Cs[i], gammas[j], np.array(means)
"""
EX02 = "ex02_cross_validation"


@pytest.fixture(scope="module")
def session():
    limits = Limits(call_seconds=1)
    with Session(Settings(built_in, limits=limits, confined=not why_unconfined())) as session:
        yield session


@pytest.fixture
def mark(session, monkeypatch):
    def mark(task, rule=None, **modules):
        monkeypatch.setattr(session, "settings", replace(session.settings, rule=rule or Rule()))
        sources = [Source(name, f"{name}.py", text) for name, text in modules.items()]
        return session.grade(Submission(tuple(sources)), [task])[task]

    return mark


def share(result):
    return result.score / result.max_score


def test_a_named_mistake_keeps_its_share_and_says_why(mark):
    code = WIDTH.format("return 1 / np.linalg.norm(w)")
    result = mark("margin_width", ex09_margins=code)
    assert (result.status, result.mistake, result.score) == ("failed", "half-width", 1)
    assert result.why.startswith("1 of 2: the right method with a wrong convention")
    assert result.why in result.message
    assert mark("margin_width", Rule("checks"), ex09_margins=code).score == 0
    generous = Rule(credit={"margin_width.half-width": 0.9})
    assert mark("margin_width", generous, ex09_margins=code).score == 1.8


def test_two_mistakes_keep_the_smaller_share(mark):
    result = mark("margin_width", ex09_margins=WIDTH.format("w *= -1; return (w @ w) ** -0.5"))
    assert (result.mistakes, share(result)) == (["changed-input", "half-width"], 0.5)


@pytest.mark.parametrize(
    "body",
    [
        "w *= -1; return len(w) ** 3",  # a slip by name, and nonsense besides
        "return 1.0 if w > 0 else 2.0",
        "print(len(w))",
        "return 0.4",
        "return np.random.rand()",
    ],
)
def test_a_name_gives_nonsense_no_share(mark, body):
    assert mark("margin_width", ex09_margins=WIDTH.format(body)).score == 0


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("s = w @ w\n    return 3 / s ** 0.5", 4),
        ("s = w @ w\n    return 2 / np.sqrt(z)", 4),
        ("return 2 / np.linalg.norm(w) + 1", 3),
        ("return 2 / np.sqtr(w @ w)", 3),
        ("return [9, 9, 2 / np.linalg.norm(w), 9][~2]", 3),
        ("width = 2 / np.linalg.norm(w)", 3),
        ("s = (w * w).sum\n    return 2 / s ** 0.5", 3),
        ("n = len(w)\n    return 2 / np.linalg.norm(w[n])", 4),
        ("return 2 & np.linalg.norm(w)", 3),
        ("print('width', 2 / np.linalg.norm(w))", 3),
        ("γ = 'é'; return 2 / np.sqrt(sum(w ^ 2))", 3),
        ("return 2 / size(w)\ndef size(w):\n    return np.sqrt(np.sum(w ** 3))", 5),
        (
            "i = s = 0\n    while i < len(w):\n        s += w[i] ** 2\n        i += 0\n"
            "    return 2 / s ** 0.5",
            6,
        ),
    ],
)
def test_a_slip_is_found_by_repair_and_its_line_is_named(mark, body, line):
    result = mark("margin_width", ex09_margins=WIDTH.format(body))
    assert (result.slip, result.line, share(result)) == (True, line, 0.75), result.message
    assert result.status != "passed" and f"line {line}" in result.why


SLIPPED = "def margin_width(w):\n    s = w @ w\n    return 3 / s ** 0.5\n"


@pytest.mark.parametrize(
    "form",
    [
        f"get_ipython().run_cell_magic('time', '', {SLIPPED!r})",
        "if True:\n" + textwrap.indent(SLIPPED, "    "),
        "import marimo\napp = marimo.App()\n@app.cell\ndef _():\n"
        + textwrap.indent(SLIPPED, "    "),
        "def same(function):\n    return function\n@same\n" + SLIPPED,
        SLIPPED.replace("    s =", "    %time s ="),
    ],
)
def test_a_slip_is_found_in_whatever_form_the_function_came(mark, form):
    assert share(mark("margin_width", ex09_margins=form)) == 0.75


def test_names_that_only_mimic_one_slip_are_withdrawn(mark):
    code = NP + HINGE.replace("X @ w + b", "X @ w + y")
    assert len(mark("hinge_losses", Rule("checks"), ex09_margins=code).mistakes) == 2
    result = mark("hinge_losses", ex09_margins=code)
    assert (result.mistakes, result.slip, share(result)) == ([], True, 0.75)


def test_a_misspelt_word_is_a_slip(mark):
    right = (built_in.solutions / "ex08_learning_curves.py").read_text(encoding="utf-8")
    start, end = right.rsplit('"fine"', 1)
    assert mark("diagnose", ex08_learning_curves=f'{start}"fin"{end}').slip


def test_the_rule_changes_no_verdict(mark):
    code = WIDTH.format("return 3 / np.linalg.norm(w) + 0")
    rubric, checks = (
        mark("margin_width", Rule(r), ex09_margins=code) for r in ("rubric", "checks")
    )
    assert (rubric.status, rubric.checks) == (checks.status, checks.checks)
    assert (rubric.slip, checks.slip, checks.score) == (True, False, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "accident",
    [
        "import os; os._exit(0)",
        "import time; time.sleep(600)",
        "return margin_width(w)",
        "return iter(int, 1)",
        "import json; json.dumps = lambda *a, **k: 'junk'",
        "return np.ones(10**13)",
    ],
)
def test_an_accident_in_every_candidate_is_a_zero_and_no_blank(mark, accident):
    assert mark("margin_width", ex09_margins=WIDTH.format(accident)).score == 0


def test_an_edit_that_crashes_does_not_end_the_search(mark):
    body = "import os\n    if len(w) == 0: os._exit(1)\n    return 3 / np.linalg.norm(w)"
    result = mark("margin_width", ex09_margins=WIDTH.format(body))
    assert (result.slip, result.line) == (True, 5)


@pytest.mark.slow
@pytest.mark.parametrize("earlier", [None, "raise NotImplementedError", "return [0.5]", "return ("])
@pytest.mark.parametrize(
    ("imports", "inside", "call"),
    [
        (f"from {EX02} import cross_val_scores", "", "cross_val_scores"),
        (f"from exercises.{EX02} import cross_val_scores as cv", "", "cv"),
        (f"from .{EX02} import *", "", "cross_val_scores"),
        (f"import {EX02} as two", "", "two.cross_val_scores"),
        (f"from exercises import {EX02}\ncv = {EX02}.cross_val_scores", "", "cv"),
        ("", f"from {EX02} import cross_val_scores as cv", "cv"),
    ],
)
def test_one_fault_costs_once_however_it_is_reached(mark, earlier, imports, inside, call):
    files = {"ex03_grid_search": SEARCH.format(imports=imports, inside=inside, call=call)}
    if earlier:
        files[EX02] = f"def cross_val_scores(model, X, y, splits):\n    {earlier}\n"
    result = mark("grid_search", **files)
    assert (share(result), result.supplied) == (1, ["cross_val_scores"]), result.message
    assert (result.status, result.blocked_by) == ("failed", "cross_val_scores")


@pytest.mark.slow
@pytest.mark.parametrize("module", ["ex09_margins", "notebook_hw"])
@pytest.mark.parametrize("earlier", ["", BAD_HINGE, HINGE.replace("return", "while 1: pass #")])
def test_follow_through_in_one_file_or_notebook(mark, module, earlier):
    code = {module: NP + earlier + OBJECTIVE.format("hinge_losses")}
    result = mark("svm_objective", **code)
    assert (share(result), result.supplied) == (1, ["hinge_losses"])
    assert "with a right hinge_losses put in" in result.why


def test_follow_through_records_the_mistakes_that_it_finds(mark):
    forgetful = OBJECTIVE.format("hinge_losses").replace("return", "total =")
    result = mark("svm_objective", ex09_margins=NP + BAD_HINGE + forgetful)
    assert (result.blocked_by, result.follow_through_mistakes) == ("hinge_losses", ["no-return"])


NAMESAKE = "def hinge_losses(scores):\n    return np.maximum(0, 1 - scores)\n"
WITH_NAMESAKE = (
    "def svm_objective(w, b, X, y, C):\n"
    "    return w @ w / 2 + C * hinge_losses(y * (X @ w + b)).sum()\n"
)


@pytest.mark.slow
@pytest.mark.parametrize("own", ["", BAD_HINGE, HINGE])
def test_a_helper_that_only_shares_a_tasks_name_is_kept(mark, own):
    slip = NAMESAKE.replace("maximum(0", "maximum(1")
    result = mark("svm_objective", ex09_margins=NP + own, ex10_kernels=NP + slip + WITH_NAMESAKE)
    assert (share(result), result.supplied, result.blocked_by) == (0.75, [], None)
    assert (result.file, result.line) == ("ex10_kernels.py", 3)


def test_a_namesake_stays_where_the_task_itself_is_replaced(mark):
    both = WITH_NAMESAKE.replace(".sum()", ".sum() + (nine.hinge_losses(w, b, X, y)[0] - first)")
    both = both.replace("    return", "    first = hinge_losses(y * (X @ w + b))[0]\n    return")
    later = f"{NP}import ex09_margins as nine\n{NAMESAKE}{both}"
    result = mark("svm_objective", ex09_margins=NP + BAD_HINGE, ex10_kernels=later)
    assert (share(result), result.supplied) == (1, ["hinge_losses"])


@pytest.mark.parametrize(("own", "supplied"), [("", True), (BAD_HINGE, True), (HINGE, False)])
def test_a_copy_of_an_earlier_task_in_a_later_file_is_that_task(mark, own, supplied):
    later = NP + BAD_HINGE + OBJECTIVE.format("hinge_losses")
    result = mark("svm_objective", ex09_margins=NP + own, ex10_kernels=later)
    assert (share(result) == 1, bool(result.supplied)) == (supplied, supplied)


def test_a_later_task_pays_for_its_own_fault_alone(mark):
    wrong = OBJECTIVE.format("hinge_losses").replace("w @ w / 2", "w @ w")
    after_right = mark("svm_objective", ex09_margins=NP + HINGE + wrong)
    after_wrong = mark("svm_objective", ex09_margins=NP + BAD_HINGE + wrong)
    assert 0 < after_wrong.score == after_right.score < after_right.max_score
    assert after_right.headline in after_wrong.why
    released = mark("svm_objective", Rule("checks"), ex09_margins=NP + BAD_HINGE + wrong)
    assert (released.score, released.supplied) == (0, [])


def test_a_right_task_that_cannot_use_a_passing_earlier_one_loses_a_slip(mark):
    as_list = NP + HINGE.replace("np.maximum(", "list(np.maximum(").replace("+ b))", "+ b)))")
    assert mark("hinge_losses", ex09_margins=as_list).status == "passed"
    result = mark("svm_objective", ex09_margins=as_list + OBJECTIVE.format("hinge_losses"))
    assert (result.status, result.basis, share(result)) == ("error", "misfit", 0.75)
    assert "cannot use what yours returns" in result.why
    wrong = OBJECTIVE.format("hinge_losses").replace("w @ w / 2", "len(X) ** 3")
    assert mark("svm_objective", ex09_margins=as_list + wrong).basis != "misfit"


def test_a_right_task_is_not_charged_for_the_precision_of_a_passing_earlier_one(mark):
    single = NP + (
        "def cross_val_scores(model, X, y, splits):\n"
        "    return np.float32([model.fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits])\n"
    )
    imports = f"from {EX02} import cross_val_scores"
    search = SEARCH.format(imports=imports, inside="", call="cross_val_scores")
    result = mark("grid_search", **{EX02: single, "ex03_grid_search": search})
    assert (share(result), result.mistakes, result.supplied) == (1, [], ["cross_val_scores"])
    assert "precision of what cross_val_scores returns" in result.message
    rounding = search.replace("argmax(means)", "argmax(np.round(means, 3))")
    assert share(mark("grid_search", **{EX02: single, "ex03_grid_search": rounding})) == 0.75
    by_checks = partial(mark, "grid_search", Rule("checks"), **{EX02: single})
    assert share(by_checks(ex03_grid_search=search)) == 1
    wrong = by_checks(ex03_grid_search=rounding)
    assert (share(wrong) < 1, wrong.supplied, wrong.repair) == (True, [], [])
    nested = (built_in.solutions / "ex04_nested_cv.py").read_text(encoding="utf-8")
    files = {EX02: single, "ex03_grid_search": search, "ex04_nested_cv": nested}
    assert share(mark("nested_cv_scores", Rule("checks"), **files)) == 1


def test_a_copy_without_solutions_says_that_the_grade_can_be_higher(mark, move_solutions):
    move_solutions(None)
    result = mark("svm_objective", ex09_margins=NP + OBJECTIVE.format("hinge_losses"))
    assert (result.score, result.supplied) == (0, [])
    assert "the marked grade can be higher" in result.why


@pytest.mark.slow
def test_a_circle_of_calls_earns_the_earlier_task_nothing(session):
    code = NP + "def hinge_losses(w, b, X, y):\n    return svm_objective(w, b, X, y, None)\n"
    code += "def svm_objective(w, b, X, y, C):\n    return hinge_losses(w, b, X, y)\n"
    work = Submission((Source("ex09_margins", "ex09_margins.py", code),))
    result = session.grade(work, ["hinge_losses", "svm_objective"])
    assert (result["hinge_losses"].score, result["hinge_losses"].supplied) == (0, [])
    assert result["svm_objective"].score < result["svm_objective"].max_score


@pytest.mark.parametrize("way_out", ["print({})", "return {}", "raise ValueError({})"])
def test_nothing_of_a_supplied_task_reaches_the_result(mark, way_out):
    secret = "'fo' + 'und ' + repr(hinge_losses.__code__.co_names)"
    code = (
        NP + f"def svm_objective(*case):\n    hinge_losses(*case[:4])\n    {way_out.format(secret)}"
    )
    result = mark("svm_objective", ex09_margins=code)
    assert result.supplied == ["hinge_losses"]
    assert "found (" not in json.dumps(vars(result))


def test_the_worker_holds_no_solution_but_those_supplied(mark):
    """The code is right only if it finds no other function of the solutions, loaded or not."""
    search = """import gc, types
def svm_objective(w, b, X, y, C):
    losses = hinge_losses(w, b, X, y)
    if not looked:
        looked.append(True)
        own = hinge_losses.__globals__
        assert not {"margin_width", "svm_objective", "support_vector_mask"} & own.keys()
        for one in gc.get_objects():
            if type(one).__name__ == "Statement" and one.filename == "ex09_margins.py":
                assert b"svm_objective" not in one.code and b"support_vector" not in one.code
    return w @ w / 2 + C * losses.sum()
looked = []
"""
    assert share(mark("svm_objective", notebook_hw=search)) == 1


def test_a_supplied_task_cannot_be_left_for_another(session):
    code = """import builtins, marshal, os, types, numpy as np
def margin_width(w):
    return 2 / np.linalg.norm(w)
def hinge_losses(*case):
    if os.path.exists("left"):
        return types.FunctionType(marshal.load(open("left", "rb")), globals())(*case)
    return builtins.left(*case)
def svm_objective(w, b, X, y, C):
    losses = hinge_losses(w, b, X, y)
    builtins.left = hinge_losses
    with open("left", "wb") as file:
        marshal.dump(hinge_losses.__code__, file)
    return w @ w / 2 + C * losses.sum()
"""
    with session.grading(Submission((Source("ex09_margins", "ex09_margins.py", code),))) as marker:
        assert share(marker.marked("svm_objective")) == 1
        marker.find_smaller_case("hinge_losses")
        assert marker.marked("hinge_losses").score == 0


def test_an_exception_shows_its_line_and_shapes(mark):
    result = mark("hinge_losses", ex09_margins=NP + HINGE.replace("X @ w", "X @ X"))
    assert "    return np.maximum(0, 1 - y * (X @ X + b))\nThere, y has shape (" in result.detail
    assert "X has shape (3, 1)" in result.detail
    assert share(result) == 0.75


def test_an_exception_in_a_right_task_is_placed_at_its_caller(mark):
    caller = OBJECTIVE.format("hinge_losses").replace("(w, b, X, y).sum", "(w, b, X, None).sum")
    result = mark("svm_objective", ex09_margins=NP + HINGE + caller)
    assert (result.status, result.line, result.blocked_by) == ("error", 5, None)
    assert "calls hinge_losses, which raised" in result.detail


def test_edits_that_fail_a_small_case_never_meet_real_data(mark, monkeypatch):
    tried, run = {True: set(), False: set()}, RemoteRunner.run

    def counted(runner, request):
        tried[request.heavy].update(trial.rewrites for trial in request.trials)
        return run(runner, request)

    monkeypatch.setattr(RemoteRunner, "run", counted)
    body = "return 2 / np.linalg.norm(w) + (w[0] > 0.1 and abs(w[0] - round(w[0], 4)) > 1e-9)"
    assert mark("margin_width", ex09_margins=WIDTH.format(body)).status == "failed"
    assert 0 < len(tried[True]) < len(tried[False])


def test_a_leak_is_capped_and_placed_at_the_fit_that_was_given_the_rows(mark):
    code = """import numpy as np
from sklearn.base import clone
def cross_val_scores(model, X, y, splits):
    scores = []
    for train, validation in splits:
        fitted = clone(model).fit(X, y)
        scores.append(fitted.score(X[validation], y[validation]))
    return np.array(scores)
"""
    result = mark("cross_val_scores", ex02_cross_validation=code)
    assert (share(result), result.line) == (0.25, 6)


def test_the_case_that_is_shown_has_the_named_mistake_in_it(session):
    code = NP + "def quadratic_features(X):\n    return np.hstack([X[:, :1] ** 0, X, X**2])"
    with session.grading(Submission((Source("ex10_kernels", "ex10_kernels.py", code),))) as marker:
        result = marker.provisional("quadratic_features")
    assert result.mistakes == ["no-mixed-terms", "no-root-two"]
    assert result.case.startswith("X=[[1, 2]")


def test_a_constant_that_happens_to_show_a_named_mistake_earns_nothing(session):
    code = NP + "def fit_linear_svm(X, y, C):\n    return np.ones(X.shape[1]), 0.0"
    with session.grading(
        Submission((Source("ex14_training", "ex14_training.py", code),))
    ) as marker:
        result = marker.provisional("fit_linear_svm")
    assert (result.mistake, result.score) == ("no-intercept", 0)


def test_marking_by_checks_repairs_no_syntax_error(mark):
    broken = "def half(x)\n    return x / 2\n"
    objective = (
        "def svm_objective(w, b, X, y, C):\n"
        "    try:\n"
        "        size = half(w @ w)\n"
        "    except Exception:\n"
        "        size = w @ w\n"
        "    return size + C * hinge_losses(w, b, X, y).sum()\n"
    )
    code = NP + HINGE + broken + objective
    assert share(mark("svm_objective", ex09_margins=code)) == 0.75
    result = mark("svm_objective", Rule("checks"), ex09_margins=code)
    assert (result.score, result.repair) == (0, [])
