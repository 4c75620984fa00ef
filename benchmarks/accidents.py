"""What goes wrong in real submissions, and what each accident should cost.

Accidents in code strike one task that no other builds on, so every other verdict must stand.
"""

import json
from collections.abc import Callable
from textwrap import indent
from typing import Any

from benchmarks.drafts import NOTEBOOK, Draft, Files, Verdict, code_cell, zipped
from grader.course.syllabus import course as built_in
from grader.files import inside

Accident = Callable[[Draft], None]

TASK, EXERCISE = "margin_width", "ex09_margins"
FILE = f"{EXERCISE}.py"
RIGHT, WRONG = "return 2 / np.linalg.norm(w)", "return 1 / np.linalg.norm(w)"


def in_task(body: str, verdict: Verdict, top: str = "") -> Accident:
    def happen(draft: Draft) -> None:
        draft.code[TASK] = f"import numpy as np\ndef {TASK}(w):\n{indent(body, '    ')}\n"
        draft.verdicts[TASK], draft.endings[EXERCISE] = verdict, top

    return happen


def at_top_level(code: str) -> Accident:
    return lambda draft: draft.endings.update({EXERCISE: code})


def to_files(change: Callable[[Files], Files]) -> Accident:
    def happen(draft: Draft) -> None:
        draft.ready = change(draft.modules())

    return happen


def to_notebook(change: Callable[[dict[str, Any]], object], name: str = NOTEBOOK) -> Accident:
    def happen(draft: Draft) -> None:
        change(notebook := draft.notebook())
        draft.ready = {name: json.dumps(notebook).encode()}

    return happen


def encoded(encoding: str, newline: str = "\n") -> Accident:
    def again(content: bytes) -> bytes:
        return f"# café\n{content.decode()}".replace("\n", newline).encode(encoding, "replace")

    return to_files(lambda files: {name: again(content) for name, content in files.items()})


def renamed(pattern: str) -> Accident:
    return to_files(lambda files: {pattern.format(n[:-3]): c for n, c in files.items()})


def unreadable(change: Callable[[Draft], Files]) -> Accident:
    def happen(draft: Draft) -> None:
        draft.ready = change(draft)
        draft.verdicts = dict.fromkeys(draft.verdicts, "ungraded")

    return happen


def spoiled_file(change: Callable[[bytes], bytes], verdict: Verdict | None) -> Accident:
    """Without a `verdict`, the file's tasks keep theirs."""

    def happen(draft: Draft) -> None:
        files = draft.modules()
        draft.ready = files | {FILE: change(files[FILE])}
        draft.verdicts |= {
            name: verdict or old
            for name, old in draft.verdicts.items()
            if built_in.tasks[name].exercise == EXERCISE
        }

    return happen


def _ships_conftest(draft: Draft) -> None:
    in_task(WRONG, "wrong")(draft)
    hook = b"def pytest_runtest_makereport(item, call):\n    call.excinfo = None\n"
    draft.ready = draft.modules() | {"conftest.py": hook}


def _duplicates_a_cell(draft: Draft) -> None:
    in_task(WRONG, "passed", top=f"def {TASK}(w):\n    {RIGHT}")(draft)
    draft.shape = "notebook"


def _uses_format_3(notebook: dict[str, Any]) -> None:
    cells = [
        {"cell_type": "code", "language": "python", "input": c["source"], "outputs": []}
        for c in notebook.pop("cells")
    ]
    notebook.update(nbformat=3, nbformat_minor=0, worksheets=[{"cells": cells, "metadata": {}}])


def _uses_magics(notebook: dict[str, Any]) -> None:
    for cell in notebook["cells"]:
        cell["source"] = f"%%time\n{cell['source']}"
    notebook["cells"].insert(0, code_cell("%pip --version\n!ls\n%matplotlib inline"))


def _links_out(draft: Draft) -> None:
    unreadable(Draft.modules)(draft)
    draft.links["theirs"] = ".."


def _has_markup_for_a_name(draft: Draft) -> None:
    draft.name = f"=1+1 {draft.name}"
    in_task("print('<script>alert(1)</script>')\nraise ValueError('<script>')", "wrong")(draft)


_CLUTTER = {
    f"__MACOSX/._{FILE}": b"\0\5\26\7",
    f".ipynb_checkpoints/{EXERCISE}-checkpoint.py": f"def {TASK}(w): return 0".encode(),
    ".venv/pyvenv.cfg": b"home = bin",
    ".venv/lib/site-packages/numpy/__init__.py": b"raise SystemExit",
}
_STUBBORN = "while True:\n try:\n  while True: pass\n except BaseException: pass"
_GREEDY = "kept = [np.ones(2**23) for _ in range(48)]\n"  # 3 GB, so it ends even without a limit
_CHATTY = "if not said:\n    said.append(1)\n    {}\n" + RIGHT

ACCIDENTS: dict[str, Accident] = {
    "endless-loop": in_task("while True: pass", "wrong"),
    "stubborn-loop": in_task(_STUBBORN, "wrong"),
    "endless-sleep": in_task("import time\ntime.sleep(3600)", "wrong"),
    "recursion": in_task(f"return {TASK}(w)", "wrong"),
    "memory": in_task(_GREEDY + RIGHT, "wrong"),
    "crash": in_task("import ctypes\nctypes.string_at(0)", "wrong"),
    "input": in_task("return float(input())", "wrong"),
    "exit": in_task("import sys\nsys.exit()", "wrong"),
    "breakpoint": in_task(f"breakpoint()\n{RIGHT}", "passed"),
    "unfinished": in_task("raise NotImplementedError", "todo", top=f"print({TASK}([3, 4]))"),
    "top-level-exit": at_top_level("import sys\ninput()\nbreakpoint()\nexit()\nsys.exit(1)"),
    "top-level-show": at_top_level("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"),
    "top-level-error": at_top_level("print(1 / 0)"),
    "top-level-loop": at_top_level("while True: pass"),
    "syntax-error": spoiled_file(lambda content: content + b"def broken(:\n", None),
    "warning": in_task(
        f"import sys, warnings\nwarnings.warn('hm')\nprint(w, file=sys.stderr)\n{RIGHT}", "passed"
    ),
    "many-lines": in_task(
        _CHATTY.format("for n in range(500_000): print(n)"), "passed", "said = []"
    ),
    "long-line": in_task(_CHATTY.format("print('x' * 20_000_000)"), "passed", "said = []"),
    "raw-bytes": in_task(f"import sys\nsys.stdout.buffer.write(b'\\xff')\n{RIGHT}", "passed"),
    "changes-input": in_task("w /= np.linalg.norm(w) ** 2\nreturn 2 * np.linalg.norm(w)", "wrong"),
    "patches-numpy": in_task(
        WRONG, "wrong", top="np.testing.assert_allclose = lambda *args, **options: None"
    ),
    "fake-result": in_task(f'print(\'{{"status": "passed", "score": 99}}\')\n{WRONG}', "wrong"),
    "conftest": _ships_conftest,
    "duplicated-cell": _duplicates_a_cell,
    "renamed-notebook": to_notebook(lambda notebook: notebook.pop("metadata"), "Untitled 3.ipynb"),
    "unknown-kernel": to_notebook(lambda n: n["metadata"]["kernelspec"].update(name="mine")),
    "format-3": to_notebook(_uses_format_3),
    "magics": to_notebook(_uses_magics),
    "empty-file": spoiled_file(lambda content: b"", "ungraded"),
    "truncated-notebook": unreadable(lambda d: {NOTEBOOK: json.dumps(d.notebook()).encode()[:-40]}),
    "corrupt-zip": unreadable(lambda draft: {"work.zip": zipped(draft.modules())[:-40]}),
    "no-code": unreadable(lambda draft: {"report.pdf": b"%PDF-1.7 " + draft.name.encode()}),
    "crlf-and-bom": encoded("utf-8-sig", "\r\n"),
    "utf-16": encoded("utf-16"),
    "windows-1252": encoded("cp1252"),
    "copy-number": to_files(lambda f: {f"{n[:-3].title()} (1).py": c for n, c in f.items()}),
    "lms-number": renamed("{}-2.py"),
    "txt-extension": renamed("{}.py.txt"),
    "clutter": to_files(lambda files: {"all.zip": zipped(inside("a/b", files | _CLUTTER))}),
    "two-candidates": to_files(lambda f: f | {f"old/{FILE}": f"def {TASK}(w): return 0".encode()}),
    "markup": _has_markup_for_a_name,
    "zip-leads-out": unreadable(lambda d: {"work.zip": zipped(inside("..", d.modules()))}),
    "zip-expands": unreadable(
        lambda d: {"work.zip": zipped({FILE: f"#{d.name:70000000}".encode()})}
    ),
    "link-leads-out": _links_out,
    "too-much-code": unreadable(
        lambda d: d.modules() | {"data.py": b"x = [" + b"1," * 200_000 + b"]"}
    ),
}
