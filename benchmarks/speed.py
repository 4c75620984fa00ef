"""Measure Foldwise and its baselines side by side, and print the table of docs/speed.md."""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

if not __package__:  # run as a script
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from benchmarks import baselines
from benchmarks.baselines import timed
from benchmarks.classes import make_class, surprises
from benchmarks.floor import profile
from grader.calling.protocol import Limits
from grader.course.syllabus import course
from grader.files import ROOT
from grader.process.calibration import slowness

FOLDWISE = [sys.executable, "-m", "grader"]
IMPORT, SEARCH = "`import sklearn.svm`", "The 11 x 13 `GridSearchCV`"
PHASES = {
    "inside": "the student's functions",
    "worker": "the rest of the worker",
    "grader": "judging and diagnosis",
    "marking": "repairs and follow-through",
}
HEADING = "| What | Time | Baseline | Its time | Ratio | Target | Holds |\n" + "|---" * 7 + "|"


class Row(NamedTuple):
    """The ratio is ours to theirs, with `target` its most. As a `speedup`, both are reversed."""

    what: str
    ours: float
    baseline: str
    theirs: float
    target: float | None = None
    speedup: bool = False
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.theirs / self.ours if self.speedup else self.ours / self.theirs
        ours, theirs, shown = (f"{float(f'{n:.3g}'):,g}" for n in (self.ours, self.theirs, ratio))
        cells = [self.what, f"{ours} {self.unit}", self.baseline, f"{theirs} {self.unit}"]
        cells.append(shown + " times as fast" * self.speedup)
        if self.target is None:
            cells += ["", ""]
        else:
            holds = ratio >= self.target if self.speedup else ratio <= self.target
            bound = "at least" if self.speedup else "at most"
            cells += [f"{bound} {self.target:g}", "yes" if holds else "no"]
        return f"| {' | '.join(cells)} |"


class Bench:
    """The options of one run, and the baselines that several rows share."""

    def __init__(self, work: Path, options: argparse.Namespace) -> None:
        self.work, self.options = work, options

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.work))

    def solved(self) -> Path:
        return Path(shutil.copytree(ROOT / "solutions", self.folder() / "solved"))

    @cached_property
    def import_seconds(self) -> float:
        return median(timed(baselines.IMPORT, self.work) for _ in range(3))

    @cached_property
    def search_seconds(self) -> float:
        return baselines.grid_search()

    @cached_property
    def nbgrader_seconds(self) -> float:
        return baselines.nbgrader_student(self.folder())

    def with_caches_empty(self, command: list[str | Path]) -> float:
        """The median of three, as the first may have to read the libraries from the disk."""
        seconds = []
        for _ in range(3):
            shutil.rmtree(os.environ["FOLDWISE_CACHE"], ignore_errors=True)
            seconds.append(timed(command, self.work))
        return median(seconds)

    def fill_caches(self) -> None:
        """With a class of one, as `grade` prepares more than `check` does."""
        self.grade_class(1, "rubric")

    def grade_class(
        self, students: int, marking: str, tasks: list[str] | None = None
    ) -> tuple[float, float]:
        """Wall seconds, and the peak proportional memory of all the processes in GB."""
        folder = self.folder()
        expected = make_class(folder / "class", students, seed=0, accidents=False, tasks=tasks)
        command = grade(folder, marking, tasks)
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
                process.wait(1)
        seconds = time.perf_counter() - start
        if found := list(surprises(folder / "out", expected)):
            print(*found, sep="\n", file=sys.stderr, flush=True)
        shutil.rmtree(folder)
        return seconds, peak / 2**30


def check(folder: Path, names: Iterable[str]) -> list[str | Path]:
    return [*FOLDWISE, "check", folder, *(f"--only={name}" for name in names)]


def grade(folder: Path, marking: str, tasks: list[str] | None = None) -> list[str | Path]:
    chosen = f"tasks = {json.dumps(tasks)}\n" if tasks else ""
    (folder / "foldwise.toml").write_text(f'version = 2\nseed = 0\nmarking = "{marking}"\n{chosen}')
    return [*FOLDWISE, "grade", "class", "--out", "out", "--config", "foldwise.toml", "--jobs", "2"]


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


def part_one(bench: Bench) -> Iterator[Row]:
    solved = bench.solved()
    command = check(solved, course.core)
    cold = bench.with_caches_empty(command)
    yield Row("Solved part one, caches empty", cold, SEARCH, bench.search_seconds, 0.3)
    edit(*solved.glob("*.py"))
    warm = timed(command, bench.work)
    yield Row("The same, after an edit to every file", warm, SEARCH, bench.search_seconds, 0.2)


def part_two(bench: Bench) -> Iterator[Row]:
    cold = bench.with_caches_empty(check(bench.solved(), course.selections["part_two"]))
    yield Row("Solved part two, caches empty", cold, SEARCH, bench.search_seconds, 0.5)


def stubs(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    timed([*FOLDWISE, "init", "course"], folder)
    pytest = [sys.executable, "-m", "pytest", "exercises/"]
    seconds = median(timed(pytest, folder / "course", (1,)) for _ in range(3))
    yield Row("`pytest exercises/` on untouched stubs", seconds, IMPORT, bench.import_seconds, 1.5)


def watch(bench: Bench) -> Iterator[Row]:
    for start in ("fork", "spawn"):
        what = f"Save to verdict in `watch`, with `FOLDWISE_START={start}`"
        yield Row(what, save_to_verdict(bench.solved(), start), IMPORT, bench.import_seconds, 0.15)


def one_more(bench: Bench) -> Iterator[Row]:
    """The smaller class is the start of the larger, so the difference is that of the others."""
    bench.fill_caches()
    few, many = bench.options.students
    otter = bench.options.otter and baselines.otter_student(bench.options.otter, bench.folder())
    for marking, target in (("rubric", 4), ("checks", None)):
        shorter, longer = (bench.grade_class(students, marking)[0] for students in (few, many))
        each = (longer - shorter) / (many - few)
        what = f'One more submission, `marking = "{marking}"`'
        yield Row(what, each, "`nbgrader autograde`", bench.nbgrader_seconds, target, speedup=True)
        if otter:
            yield Row(what, each, "`otter run`", otter, speedup=True)


def floor(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    make_class(folder, bench.options.students[0], seed=0, accidents=False)
    times = profile(sorted(folder.iterdir())).values()
    whole = sum(one.whole for one in times)
    for part, what in PHASES.items():
        seconds = sum(getattr(one, part) for one in times)
        yield Row(f"CPU time of a submission: {what}", seconds, "All of it", whole)


def loops(bench: Bench) -> Iterator[Row]:
    bench.fill_caches()
    folder = bench.folder()
    (student := folder / "class" / "student").mkdir(parents=True)
    tasks = [course.tasks[name] for name in course.core if course.tasks[name].kind != "question"]
    for task in tasks:
        with (student / f"{task.exercise}.py").open("a") as file:
            file.write(f"def {task.name}(*args):\n    n = 0\n    while n >= 0:\n        n += 1\n")
    seconds = timed(grade(folder, "rubric"), folder)
    result = json.loads((folder / "out" / "results" / "student.json").read_bytes())
    if (stopped := sum(task["status"] == "timeout" for task in result["tasks"])) != len(tasks):
        sys.exit(f"Only {stopped} of {len(tasks)} endless loops were timed out.")
    what, limit = "A submission that loops for ever in every task", Limits().call_seconds
    yield Row(what, seconds, "One `call_seconds`", limit * slowness(), 40)


def scale(bench: Bench) -> Iterator[Row]:
    bench.fill_caches()
    few, many = bench.options.scale
    shorter, smaller = bench.grade_class(few, "rubric", bench.options.tasks)
    longer, larger = bench.grade_class(many, "rubric", bench.options.tasks)
    what, baseline = f"{many:,} submissions, with similarity and the report", f"{few:,} submissions"
    yield Row(what, longer, baseline, shorter, round(1.1 * many / few, 1))
    yield Row("Their peak memory", larger, baseline, smaller, 1.2, unit="GB")


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    rows.__name__.replace("_", "-"): rows
    for rows in (part_two, part_one, stubs, watch, one_more, floor, loops, scale)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rows = {"nargs": "+", "choices": list(ROWS), "metavar": "ROW"}
    parser.add_argument("--only", **rows, default=list(ROWS), help=f"of: {', '.join(ROWS)}")
    parser.add_argument("--skip", **rows, default=[], help="`scale` is by far the slowest")
    sizes = {"nargs": 2, "type": int, "metavar": ("FEW", "MANY")}
    parser.add_argument("--students", **sizes, default=[10, 90], help="the classes of `one-more`")
    parser.add_argument("--scale", **sizes, default=[300, 3000], help="the classes of `scale`")
    parser.add_argument("--tasks", nargs="+", help="those of `scale`, in place of part one")
    parser.add_argument("--otter", type=Path, help="the full path of the otter command")
    options = parser.parse_args()
    if not all(0 < few < many for few, many in (options.students, options.scale)):
        parser.error("Give the smaller class first, with at least one student.")
    with tempfile.TemporaryDirectory() as name:
        for variable in ("PYTHONDONTWRITEBYTECODE", "FOLDWISE_DATA", "FOLDWISE_NO_CACHE"):
            os.environ.pop(variable, None)
        os.environ["FOLDWISE_CACHE"] = str(Path(name, "cache"))
        bench = Bench(Path(name), options)
        print(HEADING, flush=True)
        for chosen in options.only:
            for row in ROWS[chosen](bench) if chosen not in options.skip else ():
                print(row, flush=True)


if __name__ == "__main__":
    main()
