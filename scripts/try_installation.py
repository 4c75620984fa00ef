"""Try the Foldwise that this Python has installed, as a student and as an instructor would."""

import argparse
import csv
import importlib.util
import json
import os
import platform
import subprocess
import sys
import tempfile
import warnings
from importlib.metadata import version
from pathlib import Path

RIGHT = "import numpy as np\ndef margin_width(w):\n    return 2 / np.linalg.norm(w)\n"
HALF = RIGHT.replace("2 /", "1 /")
# Before Python 3.14 an annotation is evaluated at once; from then on, only when it is read.
ANNOTATION = "w: Vector" if sys.version_info >= (3, 14) else "w: 'Vector'"
CLASS = {  # each student's code, and the status that it deserves
    "annotated": (RIGHT.replace("(w):", f"({ANNOTATION}):"), "passed"),
    "exits": ("import os\ndef margin_width(w):\n    os._exit(1)\n", "error"),
    "half": (HALF, "failed"),
    "loops": ("def margin_width(w):\n    while True: pass\n", "timeout"),
    "right": (RIGHT, "passed"),
}
CONFIG = """version = 1
seed = 1
tasks = ["margin_width"]
[points]
margin_width = 2
[limits]
call_seconds = 0.5
"""
FEW_TASKS = ["confusion_matrix", "margin_width", "plot_grid"]


def python(*arguments: str, status: int = 0) -> str:
    done = subprocess.run(
        [sys.executable, "-m", *arguments], input=b"", capture_output=True, timeout=1800
    )
    printed, errors = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    assert done.returncode == status, f"{arguments}: {done.returncode}\n{printed[-3000:]}{errors}"
    return errors if status == 3 else printed


def solutions_pass(only: list[str]) -> str:
    choice = [f"--only={task}" for task in only]
    tasks = json.loads(python("grader", "check", "--solutions", "--json", *choice))["tasks"]
    assert {task["status"] for task in tasks} == {"passed"}, tasks
    return f"the solutions pass {len(tasks)} tasks"


def student_is_helped() -> str:
    python("grader", "init", ".")
    Path("exercises/ex09_margins.py").write_text(HALF)
    assert "half of the band" in python("pytest", "exercises/ex09_margins.py", status=1)
    assert "Hint 1 of 3" in python("grader", "hint", "margin_width")
    return "pytest names a mistake, and there is a hint"


def class_is_graded() -> str:
    for student, (code, _) in CLASS.items():
        Path("class", student).mkdir(parents=True)
        Path("class", student, "ex09_margins.py").write_text(code)
    Path("foldwise.toml").write_text(CONFIG)
    confined = sys.platform == "linux"
    command = ["grade", "class", "--out=out", "--jobs=1", *["--unconfined"] * (not confined)]
    python("grader", *command)
    with open("out/grades.csv", encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    for student, (_, status) in CLASS.items():
        (task,) = json.loads(Path(f"out/results/{student}.json").read_bytes())["tasks"]
        assert (task["status"], scores[student] == 2) == (status, status == "passed"), task
    if sys.platform == "win32":
        Path("class/half/ex09_margins.py").write_text(RIGHT)
        with open("out/grades.csv"):  # as Excel holds it
            assert "close it" in python("grader", *command, status=3)
    return f"a class of {len(CLASS)} is graded, {'confined' if confined else 'unconfined'}"


def notebook_is_checked() -> str:
    with warnings.catch_warnings(action="ignore"):
        from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(startup_timeout=300, stderr=subprocess.DEVNULL)
    shown = []
    try:
        for cell in ("from grader import check", HALF, "check(margin_width)"):
            reply = client.execute_interactive(cell, output_hook=shown.append, timeout=300)
            assert reply["content"]["status"] == "ok", reply["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    verdict, mark = [m["content"]["data"] for m in shown if m["msg_type"] == "display_data"]
    assert "half of the band" in verdict["text/html"] and "In[2]" in verdict["text/plain"], verdict
    assert "Final mark: 1 of 2" in mark["text/plain"], mark
    return f"check() names a mistake in a kernel with IPython {version('ipython')}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a few tasks, not the whole course")
    quick = parser.parse_args().quick
    libraries = [f"{name} {version(name)}" for name in ("numpy", "scikit-learn")]
    print(f"{sys.platform}, Python {platform.python_version()}", *libraries, sep=", ", flush=True)
    trials = [lambda: solutions_pass(FEW_TASKS * quick), class_is_graded]
    trials += [student_is_helped] * (not quick)
    trials += [notebook_is_checked] * bool(importlib.util.find_spec("ipykernel"))
    for trial in trials:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.chdir(folder)
            print("ok:", trial(), flush=True)
            os.chdir(Path(folder).parent)


if __name__ == "__main__":
    main()
