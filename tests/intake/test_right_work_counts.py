"""The same right work, handed in as students really do. It earns its marks, or is flagged."""

import json
import sys
import textwrap

import jupytext
import nbformat
import pytest
from nbconvert import PythonExporter

from grader.calling.loader import loaded_here
from grader.calling.protocol import Limits
from grader.course.syllabus import course as built_in
from grader.engine.marking import rival_files as choosing
from grader.process.launcher import why_unconfined
from grader.report.html import result_page
from grader.report.terminal import report_view
from grader.session import Session, Settings, compile_submission, read_folder

pytestmark = pytest.mark.slow

NP = "import numpy as np\n"
CM = """def confusion_matrix(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    return np.array([[sum(~t & ~p), sum(~t & p)], [sum(t & ~p), sum(t & p)]])
"""
PRF = """def precision_recall_f1(y_true, y_pred):
    (_, fp), (fn, tp) = confusion_matrix(y_true, y_pred)
    return tp / max(tp + fp, 1), tp / max(tp + fn, 1), 2 * tp / max(2 * tp + fp + fn, 1)
"""
Q = "q_band_width = 0.37\n"
WORK = NP + CM + PRF
WRONG_CM = "def confusion_matrix(y_true, y_pred):\n    return np.zeros((2, 2))\n"
WRONG_PRF = "def precision_recall_f1(y_true, y_pred):\n    return 0, 0, 0\n"
STUB_CM = "def confusion_matrix(y_true, y_pred):\n    raise NotImplementedError\n"
STUB_PRF = STUB_CM.replace("confusion_matrix", "precision_recall_f1")
STUBS = NP + STUB_CM + STUB_PRF
FILE = "ex05_metrics.py"
HANG = "while True:\n    array = np.random.rand(20)\n"
POINTS = {"confusion_matrix": 3, "precision_recall_f1": 3, "q_band_width": 1}


@pytest.fixture(scope="module")
def session():
    limits = Limits(call_seconds=1.5, scratch_seconds=0.1)
    settings = Settings(built_in, points=POINTS, limits=limits, confined=not why_unconfined())
    with Session(settings) as session:
        yield session


@pytest.fixture
def read(tmp_path):
    def read(files):
        for name, content in files.items():
            if content is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(content, encoding="utf-8")
        return read_folder(built_in, tmp_path)

    return read


@pytest.fixture
def grade(session, read):
    return lambda files: session.grade(read({"answers.py": Q} | files))


def book(*cells):
    new = nbformat.v4
    return new.new_notebook(
        cells=[new.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    )


def notebook(*cells):
    return json.dumps(book(*cells), indent=1)


def inside(line):
    return WORK.replace("    t, p =", textwrap.indent(line, "    ") + "\n    t, p =")


def lost(result):
    return {task.task: task.message for task in result.tasks if task.status != "passed"}


def named(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=list(cases))


WITH_POSITIVE = WORK.replace("== 1", "== POSITIVE[0]")
ONE_FILE = {
    "rebound": WORK
    + "try:\n    from sklearn.metrics import confusion_matrix\nexcept ImportError:\n    pass\n"
    "from sklearn.metrics import *\nfor confusion_matrix in range(3): pass\n"
    "confusion_matrix = np.eye(2)\nprecision_recall_f1 = precision_recall_f1(1, 2)\n"
    "import sklearn\nconfusion_matrix = sklearn.metrics.confusion_matrix\n"
    "del confusion_matrix\nprecision_recall_f1 = None",
    "rebound between": NP + CM + "from sklearn.metrics import *\n" + PRF,
    "what it needs is rebound": WORK + "sum = 0\nmax = np.max([1])\nnp = 5\ndel np",
    "builtin rebound between": NP + CM + "sum = sum([1])\nmax = np.max([1])\n" + PRF,
    "builtin replaced on purpose": "max = print\nmax = lambda a, b: a or b\n" + WORK,
    "cells out of order": "POSITIVE = [ONE]\nONE = np.int64(1)\n" + WITH_POSITIVE,
    "comments like magics": "# %%\n" + inside("pass").replace("    pass", "# !important\n# %d of"),
    "star hides a builtin": WORK + "from numpy import *\nfrom math import *",
    "helper rebound": NP
    + CM.replace("confusion_matrix", "auc")
    + "def confusion_matrix(a, b): return auc(a, b)\n"
    + PRF
    + "from sklearn.metrics import auc\nauc = auc([0, 1], [0, 1])",
    "stubs all round": STUBS + WORK + STUBS + "@np.vectorize\n" + STUB_CM,
    "alias": STUBS + CM.replace("confusion_matrix", "mine") + "confusion_matrix = mine\n" + PRF,
    "alias of a fix": NP
    + WRONG_CM
    + PRF
    + CM.replace("confusion_matrix", "b")
    + "confusion_matrix = b",
    "wrapped": WORK + "import functools\nconfusion_matrix = functools.partial(confusion_matrix)",
    "main guard": NP + "if __name__ == '__main__':\n" + textwrap.indent(CM + PRF, "    "),
    "in a try": NP + "try:\n" + textwrap.indent(CM + PRF, "    ") + "except Exception:\n    pass",
    "filled by a loop": WITH_POSITIVE + "POSITIVE = []\nfor n in [1]:\n    POSITIVE.append(n)",
    "filled by an alias": WITH_POSITIVE + "POSITIVE = [0]\nsame = POSITIVE\nsame[0] = 1",
    "filled by a call": WITH_POSITIVE + "def fill(x): x.append(1)\nPOSITIVE = []\nfill(POSITIVE)",
    "set by global": WITH_POSITIVE
    + "def inner():\n    global POSITIVE\n    POSITIVE = [1]\ndef setup(): inner()\nsetup()",
    "set by a method": WITH_POSITIVE
    + "POSITIVE = []\nclass A:\n    def go(self): POSITIVE.append(1)\na = A()\na.go()",
    "set by a decorator": WITH_POSITIVE
    + "POSITIVE = []\ndef note(f): POSITIVE.append(f())\n@note\ndef one(): return 1",
    "read by globals": WORK.replace("== 1", "== globals()['ONE']") + "ONE = 1",
    "attribute set": WORK.replace("== 1", "== A.one") + "class A: pass\nA.one = 1",
    "library patched": NP + "np.matrix_of = np.array\n" + CM.replace("array", "matrix_of") + PRF,
    "constant then a loop": "POSITIVE = [1]\n" + WITH_POSITIVE + "for POSITIVE in [[5]]: pass",
    "awaited": WITH_POSITIVE + "import asyncio\nPOSITIVE = await asyncio.sleep(0.01, [1])",
    "hanging": "POSITIVE = [1]\n"
    + NP
    + (HANG + "while True: np.sum(POSITIVE)\n") * 8
    + WITH_POSITIVE,
    "settings in scratch": inside("np.float64(1) / 0") + "np.seterr(all='raise')",
    "broken redefinition": WORK + "def confusion_matrix(a, b:\n    return 1",
    "debuggers": inside(
        "import pdb, ipdb, code, pytest; pdb.set_trace(); ipdb.set_trace(); pdb.Pdb().set_trace()\n"
        "from IPython.core.debugger import set_trace, Pdb; set_trace(); Pdb().set_trace()\n"
        "import IPython; IPython.embed(); code.interact(local=locals()); pytest.set_trace()\n"
        "import pudb; pudb.set_trace(); __import__('pdb').post_mortem(); breakpoint()\n"
        "from IPython.display import display, Markdown; display(Markdown('x'))\n%debug"
    ),
    "pools": inside(
        "import multiprocessing as mp, multiprocessing.dummy, concurrent.futures as cf, joblib\n"
        "if len(y_true) == 6:\n"
        "    for make in (mp.Pool, mp.dummy.Pool, cf.ThreadPoolExecutor, cf.ProcessPoolExecutor):\n"
        "        with make(2) as pool: assert list(pool.map(abs, [-1])) == [1]\n"
        "    for prefer in ('threads', 'processes'):\n"
        "        joblib.Parallel(2, prefer=prefer)(joblib.delayed(abs)(n) for n in [1, 2])\n"
        "    import asyncio; asyncio.run(asyncio.to_thread(abs, 1)); print('pools ran')"
    ),
}


@named(ONE_FILE)
def test_nothing_else_in_its_file_takes_a_definition_away(grade, case):
    result = grade({FILE: case})
    assert lost(result) == {}
    assert "run in order" not in " ".join(result.notes), "the first reading should be enough"


IMPORTING = NP + "{}\n" + PRF
HELPER = NP + CM
COUNTS = NP + CM.replace("confusion_matrix", "count")
USING = NP + "{}\ndef confusion_matrix(a, b): return {}(a, b)\n" + PRF
RESOLVED = {
    "package": {
        FILE: USING.format("from lib import count", "count"),
        "lib/__init__.py": "from .deep.counts import count",
        "lib/deep/counts.py": "from ..base import np\n" + COUNTS.removeprefix(NP),
        "lib/base.py": NP,
    },
    "dotted": {FILE: USING.format("import x.y.c", "x.y.c.count"), "x/y/c.py": COUNTS},
    "from a folder": {FILE: USING.format("from code import c", "c.count"), "code/c.py": COUNTS},
    "flattened": {FILE: USING.format("import utils.c as c", "c.count"), "c-1.py": COUNTS},
    "flattened package": {
        FILE: USING.format("from utils import count", "count"),
        "__init__.py": "from .c import *",
        "c.py": COUNTS,
    },
    "renamed": {FILE: USING.format("import tools", "tools.count"), "Copy of Tools (2).py": COUNTS},
    "on sys.path": {
        FILE: USING.format("import sys; sys.path.append('lib')\nfrom c import *", "count"),
        "lib/c.py": COUNTS,
    },
    "by importlib": {
        FILE: USING.format("import importlib\nc = importlib.import_module('c')", "c.count"),
        "c.py": COUNTS,
    },
    "named as a library": {
        FILE: USING.format("import statistics\nfrom statistics import mean", "statistics.count"),
        "statistics.py": COUNTS,
    },
    "the nearest of two": {
        f"b/{FILE}": USING.format("from c import count", "count"),
        "a/c.py": "def count(a, b): return 0",
        "b/c.py": COUNTS,
    },
    "the better of two": {
        FILE: USING.format("from c import count", "count"),
        "c.py": "def count(a, b): return 0",
        "c (1).py": COUNTS,
    },
    "set up from outside": {
        FILE: USING.format("from c import count, setup\nsetup()", "count"),
        "c.py": COUNTS.replace("== 1", "== ONE") + "def setup():\n    global ONE\n    ONE = 1",
    },
    "imported above a stub": {
        FILE: IMPORTING.format("from c import confusion_matrix") + STUB_CM,
        "c.py": HELPER,
    },
    "stub here, work there": {FILE: NP + STUB_CM + PRF, "hw.ipynb": notebook(NP, CM)},
    "in another exercise": {FILE: STUBS, "ex06_roc.py": WORK},
    "run": {"hw.ipynb": notebook("%run lib.ipynb", PRF), "lib.ipynb": notebook(NP, CM)},
    "written": {
        "hw.ipynb": notebook(f"%%writefile c.py\n{COUNTS}", USING.format("import c", "c.count"))
    },
    "own tests folder": {f"tests/{FILE}": WORK},
    "own solutions folder": {FILE: STUBS, f"solutions/{FILE}": WORK},
    "empty side files": {FILE: WORK, "Untitled.ipynb": "", "a.py": "", "b.ipynb": '{"cells": ['},
    "Colab, with a syntax error under the magic": {
        FILE: NP
        + "# Commented out IPython magic to ensure Python compatibility.\n"
        + textwrap.indent(f"%%time\nx = 1 +* 2\n{CM}", "# ")
        + f"\n{PRF}"
    },
    "Jupytext, after a marked cell": {
        FILE: f"# +\n{NP}\n{CM}# -\n\n# %%writefile notes.txt\nwords\n\n{PRF}"
    },
    "callable object": {
        FILE: NP
        + CM.replace("confusion_matrix", "count")
        + "class Counter:\n    def __call__(self, a, b): return count(a, b)\n"
        + f"confusion_matrix = Counter()\n{PRF}{STUB_CM}confusion_matrix = [1, 2]",
    },
    "broken zips": {FILE: WORK, "old.zip": "PK", "new.zip": ""},
    "draft folder": {f"a/{FILE}": NP + WRONG_CM + PRF, f"b/{FILE}": WORK},
    "notebook beats file": {FILE: NP + WRONG_CM + WRONG_PRF, "z.ipynb": notebook(WORK)},
    "answers copied": {FILE: WORK, "answers.py": "q_band_width = None", "answers (1).py": Q},
    "answer kept": {
        FILE: WORK,
        "answers.py": Q + "q_band_width = None\nfor q_band_width in [1]: pass\ndel q_band_width",
    },
    "answer computed": {
        FILE: WORK,
        "answers.py": NP + HANG * 6 + "w = np.array([3.0])\nw += 2.4\nq_band_width = 2 / w[0]",
    },
    "marimo": {
        "hw.py": "import marimo\napp = marimo.App()\nwith app.setup:\n    import numpy as np\n"
        "@app.cell\ndef _(w):\n    q_band_width = 2 / w\n    return\n"
        "@app.cell(hide_code=True)\ndef _():\n    w = 5.4\n    return (w,)\n"
        f"@app.function\n{CM}@app.function\n{PRF}if __name__ == '__main__':\n    app.run()",
        "answers.py": None,
    },
}


@named(RESOLVED)
def test_work_is_found_across_files(grade, case):
    assert lost(grade(case)) == {}


CELLS = [
    "%matplotlib inline\n!pip install numpy\n" + NP,
    "%%time\n" + CM,
    nbformat.v4.new_markdown_cell("Now for 100% of it:\n%%timeit\nx = 1"),
    "if True:\n    !ls",
    "%%capture\n" + PRF,
    "%%timeit\nx = 1\n\n" + WRONG_CM,
    "%%bash\necho 'def f(:'",
    "%time q_band_width = 0.37",
]


@pytest.mark.parametrize("tool", ["nbconvert", "py:percent", "py:light", "py:hydrogen"])
def test_an_export_is_graded_as_its_notebook(grade, tool):
    if tool == "nbconvert":
        text, _ = PythonExporter().from_notebook_node(book(*CELLS))
    else:
        text = jupytext.writes(book(*CELLS), tool)
    assert lost(grade({"hw.py": text, "answers.py": None})) == {}


def test_the_best_whole_file_counts_and_is_named(grade):
    independent = PRF.replace("confusion_matrix(", "count(") + COUNTS
    result = grade({FILE: NP + CM + WRONG_PRF, "ex05_metrics (1).py": WRONG_CM + independent})
    assert sorted(task.status for task in result.tasks) == ["failed", "passed", "passed"]
    (flag,) = [flag for task in result.tasks for flag in task.flags]
    assert FILE in flag and "ex05_metrics (1).py" in flag and flag in result.notes[-1]


def test_a_file_that_combines_two_drafts_is_graded(grade):
    files = {"a.py": NP + WRONG_CM + PRF, "b.py": NP + CM + WRONG_PRF, "c.py": WORK}
    assert lost(grade(files)) == {}


def test_versions_are_compared_by_their_final_marks(grade):
    slip = NP + CM.replace("y_pred == 1", "y_pred != 1")
    alone = grade({"b.py": slip})["confusion_matrix"].score
    assert grade({FILE: NP + WRONG_CM})["confusion_matrix"].score == alone > 0


def test_only_so_many_versions_are_graded(grade):
    drafts = {f"draft{n}.py": NP + WRONG_CM.replace("))", f")) + {n}") for n in range(70)}
    (flag,) = grade(drafts)["confusion_matrix"].flags
    graded, _, rest = flag.partition("not graded")
    assert graded.count(".py") == choosing.MAX_VERSIONS and "limit" in rest


@pytest.mark.parametrize("folder", ["solutions", "Solutions"])
def test_a_checkouts_solutions_are_never_a_candidate(grade, folder):
    result = grade({f"exercises/{FILE}": NP + WRONG_CM + STUB_PRF, f"{folder}/{FILE}": WORK})
    assert list(lost(result)) == ["confusion_matrix", "precision_recall_f1"]


def commented(text):
    return textwrap.indent(text, "# ")


REST = NP + CM + STUB_PRF
UNREAD = {
    "text cell": ({"hw.ipynb": notebook(REST, nbformat.v4.new_markdown_cell(PRF))}, "cell 2"),
    "raw cell": ({"hw.ipynb": notebook(REST, nbformat.v4.new_raw_cell(PRF))}, "cell 2"),
    "timed cell": ({"hw.ipynb": notebook(REST, "%%timeit\n" + PRF)}, "cell 2:2"),
    "comment": ({FILE: REST + commented(PRF)}, f"{FILE}:7"),
    "string": ({FILE: f"{REST}'''\n{PRF}'''"}, f"{FILE}:8"),
    "method": ({FILE: REST + "class A:\n" + textwrap.indent(PRF, "    ")}, f"{FILE}:8"),
    "misspelt": ({FILE: NP + CM + PRF.replace("precision", "precission")}, "precission"),
    "text file": ({FILE: REST, "work.txt": PRF}, "work.txt"),
    "web page": ({FILE: REST, "w.html": f"<html><b>def</b> {PRF[4:]}"}, "w.html"),
    "document": ({FILE: NP + CM, "work.pdf": "%PDF-"}, "work.pdf"),
    "checkpoint": ({FILE: REST, ".ipynb_checkpoints/hw.ipynb": notebook(PRF)}, "checkpoints/hw"),
    "conftest": ({FILE: REST, "conftest.py": PRF}, "conftest.py"),
    "truncated": ({FILE: REST, "hw.ipynb": notebook(PRF)[:-40]}, "hw.ipynb"),
    "raise before": ({FILE: REST + PRF.split("\n", 1)[1]}, f"{FILE}:6"),
    "raise after": (
        {FILE: NP + CM + PRF.replace("return", "x =") + "    raise NotImplementedError()"},
        f"{FILE}:8",
    ),
    "helper's raise": (
        {
            FILE: NP
            + CM
            + "def precision_recall_f1(a, b): f()\n"
            + "def f():\n raise NotImplementedError"
        },
        f"{FILE}:7",
    ),
}


@named(UNREAD)
def test_a_task_that_is_defined_anywhere_and_is_to_do_has_a_flag(grade, case):
    files, place = case
    result = grade(files)
    task = result["precision_recall_f1"]
    assert (task.status, result.score) == ("todo", 4)
    assert place in " ".join(task.flags)
    assert place in task.message and place in result_page(result, "")
    assert place in " ".join(report_view(result, 500).plain.split())


def test_a_helper_that_is_redefined_after_its_task_is_flagged(grade):
    result = grade({FILE: "POSITIVE = [1]\n" + WITH_POSITIVE + "POSITIVE = [0]"})
    assert f"again at {FILE}:9" in result["confusion_matrix"].flags[0]


@pytest.mark.parametrize("name", ["hw.ipynb", "hw.zip"])
def test_a_corrupt_file_that_may_hold_all_the_functions_is_blank(grade, name):
    assert [task.score for task in grade({name: "\0\1"}).tasks] == [None, None, 1]


def test_an_untouched_stub_is_no_flag(grade):
    stubs = {f"{name}.py": text for name, text in built_in.stubs().items()}
    backup = {".ipynb_checkpoints/hw.ipynb": notebook(STUBS), "notes.txt": STUBS}
    result = grade(stubs | backup | {FILE: REST + STUB_PRF})
    assert (result.score, [flag for task in result.tasks for flag in task.flags]) == (3, [])


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (None, "No answers.py was handed in"),
        ("import grader\nr = grader.experiment('q_band_width')\nq_band_width = r", "Copy the"),
        ("q_band_width = width_from_my_laptop", "did not finish"),
    ],
)
def test_an_answer_that_did_not_arrive_is_flagged(grade, answers, words):
    result = grade({FILE: WORK, "answers.py": answers})
    assert result.score == 6 and result["q_band_width"].flags
    assert words in result["q_band_width"].message


def test_a_syntax_error_is_reported_under_the_task_that_needs_it(grade):
    result = grade({FILE: NP + CM + "def precision_recall_f1(a, b): return f()\ndef f(:\n    pass"})
    task = result["precision_recall_f1"]
    assert (result.score, task.location) == (4, f"{FILE}:6") and "Syntax error" in task.headline


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python is new enough")
@pytest.mark.parametrize("line", ['f"{dict(a=1)["a"]}"', "from itertools import batched"])
def test_a_task_that_needs_a_newer_python_is_blank_and_so_are_its_callers(grade, line):
    result = grade({FILE: inside(line)})
    assert [task.score for task in result.tasks] == [None, None, 1]
    assert "Python 3.12" in result["precision_recall_f1"].message


@pytest.mark.parametrize(
    "files",
    [{}, {"essay.pdf": "%PDF-"}, {"hw.ipynb": notebook()}, {"hw.txt": WORK}, {"a.py": "# Sorry"}],
)
def test_an_upload_with_no_code_is_blank(grade, files):
    result = grade(files | {"answers.py": None})
    assert result.score is None and "no code" in result.refusal


@pytest.mark.parametrize(
    "files",
    [
        {FILE: WORK},
        {FILE: NP + PRF},
        {FILE: IMPORTING.format("from c import *"), "c.py": HELPER},
        {FILE: "import c\n" + PRF.replace("= conf", "= c.conf"), "c.py": HELPER},
        {
            "hw.ipynb": notebook(
                NP, CM, "old = confusion_matrix", PRF.replace("confusion_matrix", "old")
            )
        },
    ],
)
def test_a_replacement_is_reached_however_its_task_is(read, files):
    with loaded_here(compile_submission(built_in, read(files))) as loader:
        loader.replacements["confusion_matrix"] = lambda a, b: ((0, 1), (3, 1))
        assert loader.lookup("precision_recall_f1")(0, 0)[:2] == (0.5, 0.25)
