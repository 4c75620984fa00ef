"""Small classes, and the real command."""

import contextlib
import csv
import subprocess
import sys
import time

import psutil

SEED = 918273645
CONFIG = f"""\
version = 1
seed = {SEED}
tasks = ["margin_width", "hinge_losses", "svm_objective"]
[points]
margin_width = 2
hinge_losses = 3
svm_objective = 5
[limits]
call_seconds = 0.5
scratch_seconds = 0.2
memory_mb = 400
"""
RIGHT = """\
import numpy as np
def margin_width(w):
    return 2 / np.linalg.norm(w)
def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - y * (X @ w + b))
def svm_objective(w, b, X, y, C):
    return w @ w / 2 + C * hinge_losses(w, b, X, y).sum()
"""
HALF_WIDTH = RIGHT.replace("return 2 /", "return 1 /")
WRONG_HINGE = RIGHT.replace("w + b", "w - b")
# Asleep as it loads, so that there is time to interrupt a run, at no cost in CPU.
SLOW = "import time\ntime.sleep(0.1)\n"


def write_class(folder, students):
    """Submissions in folder/class, and the configuration beside them."""
    for name, code in students.items():
        (folder / "class" / name).mkdir(parents=True, exist_ok=True)
        (folder / "class" / name / "ex09_margins.py").write_text(code)
    (folder / "foldwise.toml").write_text(CONFIG)


def slow_class(count):
    kinds = [RIGHT, HALF_WIDTH, WRONG_HINGE]
    return {f"s{n:02}": f"# {n}\n{SLOW}{kinds[n % 3]}" for n in range(count)}


def start(folder, *arguments, **options):
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, text=True, **pipes, **options)


def finish(process, status=0):
    try:
        stdout, stderr = process.communicate(timeout=600)
    finally:
        process.kill()
    assert process.returncode == status, stdout + stderr
    assert "Traceback" not in stderr
    return stdout + stderr


def foldwise(folder, *arguments, status=0, **options):
    return finish(start(folder, *arguments, **options), status)


def grades(out):
    with open(out / "grades.csv", encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def results(out):
    return sorted(out.glob("results/*.json"))


def until(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def running(processes):
    alive = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive
