"""Measure Foldwise and its baselines side by side, and print the table of docs/speed.md."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

if not __package__:  # run as a script
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from benchmarks import baselines
from benchmarks.baselines import timed
from benchmarks.classes import make_class, surprises
from benchmarks.floor import profile
from grader.course.syllabus import course as built_in
from grader.files import ROOT

FOLDWISE = [sys.executable, "-m", "grader"]


def row(what: str, ours: float, baseline: str, theirs: float, unit: str = "s") -> None:
    left, right, ratio = (f"{float(f'{n:.3g}'):,g}" for n in (ours, theirs, ours / theirs))
    print(f"| {what} | {left} {unit} | {baseline} | {right} {unit} | {ratio} |", flush=True)


def grade_class(folder: Path, students: int) -> tuple[float, float]:
    """Wall seconds, and the peak proportional memory of all the processes in GB."""
    expected = make_class(folder / "class", students, seed=students, accidents=False)
    command = [*FOLDWISE, "grade", "class", "--out", "out", "--jobs", "2"]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
            process.wait(2)
    seconds = time.perf_counter() - start
    for surprise in surprises(folder / "out", expected):
        print(surprise, flush=True)
    return seconds, peak / 2**30


def edit(*paths: Path) -> None:
    for path in paths:
        path.write_text(f"{path.read_text()}\nEDITED = {time.time()}\n")


def save_to_verdict(exercises: Path, start: str = "fork") -> float:
    """From writing a file to the verdict on its first task, in a running `foldwise watch`."""
    command = [*FOLDWISE, "watch", exercises]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"FOLDWISE_START": start}, **pipes) as watch:

        def read_until(words: bytes) -> None:
            next(line for line in watch.stdout if words in line)

        seconds = []
        for _ in range(7):
            read_until(b"Save a file")
            time.sleep(0.5)
            saved = time.perf_counter()
            edit(exercises / "ex05_metrics.py")
            read_until(b"confusion_matrix: ")
            seconds.append(time.perf_counter() - saved)
        watch.terminate()
    return median(seconds)


def student_rows(work: Path) -> None:
    timed([*FOLDWISE, "init", "course"], work)
    course, solved = work / "course", work / "solved"
    imported = median(timed(baselines.IMPORT, work) for _ in range(5))
    pytest = [sys.executable, "-m", "pytest", "exercises/"]
    stubs = median(timed(pytest, course, (1,)) for _ in range(5))
    row("`pytest exercises/` on untouched stubs", stubs, "`import sklearn.svm`", imported)

    shutil.copytree(ROOT / "solutions", solved, ignore=shutil.ignore_patterns("ex1[2-5]_*"))
    search = baselines.grid_search()
    shutil.rmtree(work / "cache", ignore_errors=True)
    cold = timed([*FOLDWISE, "check", solved], work)
    row("Solved part one, caches empty", cold, "the 11 x 13 `GridSearchCV`", search)
    shutil.rmtree(work / "cache", ignore_errors=True)
    only = [f"--only={name}" for name in built_in.selections["part_two"]]
    second = timed([*FOLDWISE, "check", "--solutions", *only], work)
    row("Solved part two, caches empty", second, "the same", search)
    timed([*FOLDWISE, "check", solved], work)  # fills the cache again
    edit(*solved.glob("*.py"))
    warm = timed([*FOLDWISE, "check", solved], work)
    row("The same, after an edit to every file", warm, "the same", search)
    row("Save to verdict in `watch`", save_to_verdict(solved), "`import sklearn.svm`", imported)
    spawned = save_to_verdict(solved, "spawn")
    row("The same, with `FOLDWISE_START=spawn`", spawned, "the same", imported)


def class_rows(work: Path, options: argparse.Namespace) -> None:
    grade_class(work / "warm-up", 2)
    few, _ = grade_class(work / "few", 10)
    seconds, memory = grade_class(work / "class", options.students)
    each, what = (seconds - few) / (options.students - 10), "One more submission, two jobs"
    row(what, each, "`nbgrader autograde`", baselines.nbgrader_student(work / "nbgrader"))
    if options.otter:
        row(what, each, "`otter run`", baselines.otter_student(options.otter, work / "otter"))
    sample = sorted(work.glob("class/class/*"))[:100]
    inside, whole = (sum(part.values()) for part in profile(sample))
    row("Floor: inside one student's functions", inside, "grading them, on one core", whole)
    if options.scale:
        many, small = options.students * options.scale, f"{options.students} submissions"
        longer, larger = grade_class(work / "many", many)
        row(f"{many} submissions", longer, small, seconds)
        row("Their peak memory", larger, small, memory, "GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["student", "class"], help="half of the table")
    parser.add_argument("--students", type=int, default=300, help="the class; more than 10")
    parser.add_argument("--scale", type=int, default=10, help="the large class's multiple, or 0")
    parser.add_argument("--otter", type=Path, help="the full path of the otter command")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for variable in ("PYTHONDONTWRITEBYTECODE", "FOLDWISE_DATA", "FOLDWISE_NO_CACHE"):
            os.environ.pop(variable, None)
        os.environ["FOLDWISE_CACHE"] = str(work / "cache")
        print("| What | Time | Baseline | Its time | Ratio |\n|---|---|---|---|---|")
        if options.only != "class":
            student_rows(work)
        if options.only != "student":
            class_rows(work, options)


if __name__ == "__main__":
    main()
