import ast
import html
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

import grader
from grader import interactive
from grader.calling.local import LocalRunner
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.session import Session
from grader.submission import Source, Submission

CORPUS = Path(__file__).with_name("corpus")
HALF = "def margin_width(w):\n    return 1 / np.linalg.norm(w)\n"
WHOLE = HALF.replace("1 /", "2 /")
OBJECTIVE = """
def svm_objective(w, b, X, y, C):
    return w @ w / 2 + C * np.sum(hinge_losses(w, b, X, y))
"""


class Kernel:
    def __init__(self):
        self.manager, self.client = start_new_kernel(extra_arguments=["--HistoryManager.enabled=0"])

    def run(self, code, interrupt_on=None):
        """The cell's outputs, as (type, content)."""
        outputs = []

        def keep(message):
            if message["msg_type"] in ("display_data", "execute_result", "stream", "error"):
                outputs.append((message["msg_type"], message["content"]))
            if interrupt_on and message["msg_type"] == "execute_input":
                while not interrupt_on.exists():
                    time.sleep(0.05)
                self.manager.interrupt_kernel()

        self.client.execute_interactive(code, output_hook=keep, timeout=200, stop_on_error=False)
        return outputs

    def html(self, code):
        (kind, content), *_final_mark = self.run(code)
        assert kind == "display_data", content
        return content["data"]["text/html"].partition("</style>")[2]


@pytest.fixture(scope="module")
def kernel():
    kernel = Kernel()
    kernel.run("import numpy as np\nfrom grader import check, hint")
    yield kernel
    kernel.client.stop_channels()
    kernel.manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def session():
    with Session(interactive._session().settings) as session:
        yield session


def test_a_student_goes_from_stub_to_pass_in_a_notebook(kernel):
    assert "Run the cell" in kernel.html('check("margin_width")')
    assert "to do" in kernel.html("@check\ndef margin_width(w):\n    pass")
    assert "to do" in kernel.html("@check\ndef margin_width(w):\n    raise NotImplementedError")
    crash = kernel.html("def margin_width(w):\n    return w.nrom\ncheck(margin_width)")
    assert "Cell In[5]:2" in crash
    assert "AttributeError" in crash

    assert "half of the band" in kernel.html(HALF + "check(margin_width)")
    first, second, third = (kernel.html('hint("margin_width")') for _ in range(3))
    assert "half of the band" in first
    assert "2 of 3" in second
    assert "3 of 3" in third
    assert "3 of 3" not in first + second

    assert "fw-passed" in kernel.html("@check\n" + WHOLE)
    assert kernel.run("float(margin_width([3, 4]))")[0][1]["data"]["text/plain"] == "0.4"


def test_the_notebooks_earlier_task_is_blamed(kernel):
    assert "Fix hinge_losses first" in kernel.html("@check" + OBJECTIVE)
    kernel.run("def hinge_losses(w, b, X, y):\n    return 1 - y * (X @ w + b)")
    assert "Fix hinge_losses first" in kernel.html("check(svm_objective)")
    kernel.run("def hinge_losses(w, b, X, y):\n    return np.maximum(0, 1 - y * (X @ w + b))")
    assert "fw-passed" in kernel.html("check(svm_objective)")


def test_the_final_mark_follows_the_verdict(kernel):
    slip = "POWER = 2\ndef size(w):\n    return sum(w ** POWER) ** 0.5 + 1\n\n"
    kernel.run(slip + "def margin_width(w):\n    return 2 / size(w)")
    verdict, mark, score = (
        shown["data"]["text/plain"] for _, shown in kernel.run('check("margin_width", points=4)')
    )
    assert "0 / 4" in verdict and score == "3.0"
    assert re.fullmatch(r"Final mark: 3 of 4: a slip on line 3 .* Look at Cell In\[\d+\]:3.", mark)


@pytest.mark.slow
@pytest.mark.parametrize(
    "above",
    ["MOST = 1000", "class Limit(int): pass\nMOST = Limit(1000)", "MOST = np.array([1000]).max()"],
)
def test_a_limit_is_caught_in_a_notebook(kernel, above):
    code = """
def cross_val_scores(model, X, y, splits):
    return [model.fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits[:MOST]]
check(cross_val_scores)
"""
    assert "but not a large one" in kernel.html(above + code)


def test_a_constant_is_named_in_a_notebook(kernel):
    assert "same for every input" in kernel.html("check('margin_width', lambda w: 0.4)")


def test_answers_and_mistyped_names_in_a_notebook(kernel):
    assert "fw-passed" in kernel.html('check("q_band_width", "0,37")')
    ((_, wrong),) = kernel.run('check("q_band_width", 4.21)')
    hints = [kernel.run('hint("q_band_width")')[0][1] for _ in range(3)]
    for shown in (wrong, hints[-1]):
        for text in map(html.unescape, shown["data"].values()):
            assert 'experiment("q_band_width")' in text
            assert "foldwise " not in text
    ((kind, error),) = kernel.run('check("margin_widht", 1)')
    assert kind == "error"
    assert error["traceback"] == ["There is no task 'margin_widht'. Did you mean margin_width?"]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("experiment()", "Put the name of the question in quotes"),
        ('experiment("q_bandwidth")', "Did you mean q_band_width?"),
        ('experiment("q_band_width", {}, Path("none"))', "Finish margin_width first"),
        (
            'def margin_width(w): raise ValueError("two\\nlines")\n'
            "def support_vector_mask(*given): return [True]\n"
            'experiment("q_band_width")',
            "Fix margin_width first. Cell In[",
        ),
    ],
)
def test_an_experiment_fails_in_one_line(kernel, code, said):
    ((_, error),) = kernel.run(f"from pathlib import Path\nfrom grader import experiment\n{code}")
    (line,) = error["traceback"]
    assert said in line
    assert "\n" not in line


def test_an_interrupt_stops_an_endless_loop(kernel, tmp_path):
    started = tmp_path / "started"
    code = f"def endless(w):\n    while True: open({str(started)!r}, 'w').close()\n"
    ((_, error),) = kernel.run(code + 'check("margin_width", endless)', interrupt_on=started)
    assert error["ename"] == "KeyboardInterrupt"
    assert "]:2. Is there a loop" in error["traceback"][0]
    assert "fw-passed" in kernel.html("@check\n" + WHOLE)


@pytest.mark.parametrize(
    "name",
    [
        "right/kfold_indices/lazy_generator",
        "right/margin_width/callable_object",
        "right/svm_objective/recursive_halves",
        "wrong/confusion_matrix/wraps_sklearn",
        "wrong/confusion_matrix/recodes_in_place",
        "wrong/cross_val_scores/fits_on_everything",
        "wrong/threshold_at_fpr/one_too_strict",
        "wrong/support_vector_mask/zero_tolerance_replaced",
    ],
)
def test_the_verdict_is_that_of_a_worker(name, session, capsys):
    task, code = built_in.find_task(name.split("/")[1]), (CORPUS / f"{name}.py").read_text("utf-8")
    submission = Submission((Source(task.exercise, "mine.py", code),))
    with session.grading(submission) as grading:
        expected = grading.provisional(task.name)  # code from `exec` has no text to repair
    namespace = {"__name__": "mine"}
    exec(f"{code}\nimport grader; grader.check({task.name!r})", namespace)
    seen = interactive._last_results[task.name]
    assert (seen.status == "passed") == name.startswith("right")
    for part in ("status", "score", "mistake", "headline", "detail", "try_it"):
        assert getattr(seen, part) == getattr(expected, part)
    assert seen.headline.split()[0] in capsys.readouterr().out


def test_a_decorated_function_may_call_itself():
    namespace = {}
    code = """
import math, grader
@grader.check
def margin_width(w):
    return 2 / math.hypot(*w) if isinstance(w, list) else margin_width(list(w))
"""
    exec(code, namespace)
    assert interactive._last_results["margin_width"].status == "passed"
    assert namespace["margin_width"]([3, 4]) == 0.4


def test_a_try_it_line_runs_when_pasted(capsys):
    namespace = {}
    code = (CORPUS / "wrong/cross_val_scores/fits_on_everything.py").read_text("utf-8")
    exec(f"{code}\nimport grader; grader.check(cross_val_scores)", namespace)
    line = capsys.readouterr().out.split("Try it:")[1].split("\n")[0].strip()
    start, call = line.split("; ")
    exec(start, namespace)
    arguments = eval(call.removeprefix("cross_val_scores(*").removesuffix(")"), namespace)
    assert len(eval(call, namespace)) == len(arguments[3]) > 0


def test_the_try_it_line_of_a_model_repeats_its_failure(capsys):
    def pasted(code):
        namespace = {}
        exec(f"{code}\nimport grader; grader.check(make_rbf_model)", namespace)
        result = interactive._last_results["make_rbf_model"]
        capsys.readouterr()
        exec(result.try_it, namespace)
        return capsys.readouterr().out, result

    printed, result = pasted(
        (CORPUS / "wrong/make_rbf_model/a_slip_c_is_one.py").read_text("utf-8")
    )
    assert printed.startswith("decision_function gives") and printed.strip() in result.detail
    with pytest.raises(TypeError, match="intermediate steps"):
        pasted(
            "from sklearn import pipeline, preprocessing, svm\n"
            "def make_rbf_model(C, gamma):\n"
            "    return pipeline.make_pipeline(svm.SVC(), preprocessing.StandardScaler())\n"
        )


@pytest.mark.parametrize("token", ["margin_width", "margin_width:99:0", "nothing:0:0", 3])
def test_a_damaged_token_is_refused(token):
    with pytest.raises(UsageError):
        grader.case(token)


def test_an_unnamed_subject_gets_advice():
    with pytest.raises(UsageError, match=r'check\("name", value\)'):
        grader.check(0.37)
    with pytest.raises(UsageError, match=r'check\("task", function\)'):
        grader.check(lambda w: 1)


@pytest.mark.parametrize("local", [None, LocalRunner])
def test_checks_in_a_graded_file_do_nothing(local, session, monkeypatch):
    monkeypatch.setattr(interactive, "_last_results", {})
    code = f"import numpy as np\nfrom grader import check, hint\n@check\n{WHOLE}hint('x')\n"
    submission = Submission((Source("ex09_margins", "ex09_margins.py", code),))
    with session.grading(submission, local) as grading:
        assert (grading["margin_width"].status, grading.notes()) == ("passed", [])
    assert interactive._last_results == {}


def test_points_are_a_plain_float_in_range():
    exec((built_in.solutions / "ex09_margins.py").read_text("utf-8"), namespace := {})
    score = grader.check("margin_width", namespace["margin_width"], points=0.3)
    assert repr(score) == "0.3"
    assert repr(grader.check("margin_width", None, points=3)) == "0.0"


def test_importing_grader_imports_only_the_hook_for_stored_names():
    code = "import sys; old = {*sys.modules}; import grader; print({*sys.modules} - old)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    imported = ast.literal_eval(done.stdout)
    others = {name for name in imported if name.partition(".")[0] not in sys.stdlib_module_names}
    assert others == {"grader", "grader.migrations", "grader.migrations.module_names"}
    assert grader.experiment.__module__ == "grader.interactive"


def test_a_cell_with_a_syntax_error_is_not_taken_for_unfinished_work(kernel):
    kernel.run(WHOLE.replace("(w):", "(w)"))
    broken = kernel.html('check("margin_width")')
    assert "SyntaxError in line 1" in broken
    assert "to do" not in broken
    kernel.run(WHOLE)
    assert "fw-passed" in kernel.html('check("margin_width")')
