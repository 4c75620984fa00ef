"""Make a class from the corpus, grade it with `foldwise grade`, and check every mark.

python benchmarks/classes.py 300
"""

import argparse
import csv
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

if not __package__:  # run as a script
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from benchmarks.accidents import ACCIDENTS
from benchmarks.baselines import timed
from benchmarks.drafts import NOTEBOOK, Draft, Shape, Verdict, imported_tasks
from grader.authoring.corpus import read_corpus
from grader.classroom.roster import file_stem
from grader.classroom.tables import spreadsheet_text
from grader.course.syllabus import course as built_in
from grader.engine.result import Result, TaskResult
from grader.files import ROOT

_SHAPES: tuple[Shape, ...] = ("files", "notebook", "zip")


@dataclass(frozen=True)
class Expected:
    """`blockers` are the student's own wrong tasks that this one builds on."""

    verdict: Verdict
    origin: str  # the corpus file, and the student's accident
    blockers: frozenset[str] = frozenset()

    def allows(self, task: TaskResult, result: Result) -> bool:
        lost = task.status in ("failed", "error", "timeout") and (task.score or 0) < task.max_score
        if task.blocked_by:
            by_right_work = result[task.blocked_by].basis == "misfit"
            is_owed_all = self.verdict == "passed" and (result.marking == "rubric" or by_right_work)
            is_fair = task.score == task.max_score if is_owed_all else lost
            return is_fair and (by_right_work or task.blocked_by in self.blockers)
        if self.verdict == "wrong":
            return lost
        if self.verdict == "passed" and task.basis == "misfit":
            return task.score == task.max_score
        score = {"passed": task.max_score, "todo": 0, "ungraded": None}[self.verdict]
        return (task.status, task.score) == (self.verdict, score)


Expectations = dict[str, dict[str, Expected]]  # by student and task


def make_class(
    folder: Path,
    n: int,
    seed: int,
    wrong: float = 0.15,
    accidents: bool | Sequence[str] = True,
    tasks: Collection[str] | None = None,
) -> Expectations:
    """Write a folder for each of `n` students, no two alike.

    `wrong` is the share of tasks that get a wrong solution. With `accidents`, one student in
    eight has one, or as many more as it takes to have them all; a list names those to have.
    `tasks` replaces part one, and must include whatever they import or an accident needs.
    """
    rng, course = random.Random(seed), built_in.tasks
    wanted = [name for name in course if name in (built_in.core if tasks is None else tasks)]
    questions = [name for name in wanted if course[name].kind == "question"]
    functions = [name for name in wanted if name not in questions]
    samples = defaultdict(list)
    for sample in read_corpus(built_in.corpus, functions):
        samples[sample.task, sample.right].append(sample)
    answers = (ROOT / "solutions" / "answers.py").read_text(encoding="utf-8")
    if accidents is True:
        accidents = (list(ACCIDENTS) * n)[: max(len(ACCIDENTS), n // 8)]
    struck = dict(zip(rng.sample(range(n), n), accidents or (), strict=False))

    expectations = {}
    for number in range(n):
        chosen = {task: rng.choice(samples[task, rng.random() >= wrong]) for task in functions}
        # A later solution that is right by the contract need not be able to use such a result.
        for task in sorted({name for one in chosen.values() for name in imported_tasks(one.text)}):
            while "# unusual result" in chosen[task].text:
                chosen[task] = rng.choice(samples[task, True])
        draft = Draft(f"student{number:04}", rng.choice(_SHAPES), {}, {})
        for task, sample in chosen.items():
            draft.code[task] = sample.text
            draft.verdicts[task] = "passed" if sample.right else "wrong"
        if questions:
            draft.code["answers"] = answers
            draft.verdicts |= dict.fromkeys(questions, "passed")
        if accident := struck.get(number, ""):
            ACCIDENTS[accident](draft)
        _write(folder / draft.name, draft)
        expectations[draft.name] = {
            task: Expected(
                verdict,
                f"{chosen[task].name if task in chosen else 'answers'} {accident}".strip(),
                frozenset(_blockers(draft, task)),
            )
            for task, verdict in draft.verdicts.items()
        }
    return expectations


def _write(folder: Path, draft: Draft) -> None:
    for name, content in draft.files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name, target in draft.links.items():
        (folder / name).symlink_to(target, target_is_directory=True)


def _blockers(draft: Draft, task: str) -> Iterator[str]:
    for earlier in imported_tasks(draft.code.get(task, "")) - {task}:
        if draft.verdicts.get(earlier) != "passed":
            yield earlier
        yield from _blockers(draft, earlier)


def surprises(out: Path, expectations: Expectations) -> Iterator[str]:
    """Every verdict in `out` that is not as expected, and every row that is not its result."""
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    if len(rows) != len(expectations):
        yield f"grades.csv has {len(rows)} students, not {len(expectations)}"
    for student, tasks in expectations.items():
        stored = (out / "results" / f"{file_stem(student)}.json").read_bytes()
        result, row = Result.from_json(json.loads(stored)), rows[spreadsheet_text(student)]
        for name, expected in tasks.items():
            if not expected.allows(task := result[name], result):
                got = f"{task.status}, {task.score} of {task.max_score}. {task.message}"
                yield f"{student} {name} ({expected.origin}): not {expected.verdict} but {got}"
        for column, mark in {
            "score": result.score,
            **{t.task: t.score for t in result.tasks},
        }.items():
            if (float(row[column]) if row[column] else None) != mark:
                yield f"{student} {column}: {row[column]!r} in grades.csv, {mark} in the result"


def through_nbgrader(folder: Path, sample: int) -> Iterator[str]:
    """Where nbgrader's own commands give some of the class's notebooks another score."""
    course = folder / "course"
    timed([sys.executable, "-m", "grader", "nbgrader", course], folder)
    seed = json.loads(next(folder.glob("grades/results/*.json")).read_bytes())["seed"]
    (course / "foldwise.toml").write_text(f"version = 2\nseed = {seed}\n")
    students = [path.parent for path in sorted(folder.glob(f"submissions/*/{NOTEBOOK}"))][:sample]
    for student in students:
        shutil.copytree(student, course / "submitted" / student.name / "foldwise", symlinks=True)
    for step in (["generate_assignment", "foldwise"], ["autograde", "foldwise"], ["export"]):
        timed([sys.executable, "-m", "nbgrader", *step], course)
    ours, theirs = (
        {row[key]: row["score"] for row in csv.DictReader(path.read_text("utf-8").splitlines())}
        for path, key in [
            (folder / "grades/grades.csv", "student"),
            (course / "grades.csv", "student_id"),
        ]
    )
    print(f"{len(students)} notebooks went through nbgrader too.")
    for name in (spreadsheet_text(student.name) for student in students):
        if len({mark and round(float(mark), 2) for mark in (ours[name], theirs[name])}) > 1:
            yield f"{name}: {ours[name]!r} from grade, {theirs[name]!r} from nbgrader"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `grade`.")
    parser.add_argument("students", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--accidents", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--keep", type=Path, help="a folder to leave the class and its grades in")
    parser.add_argument("--nbgrader", type=int, default=12, help="notebooks to grade there too")
    options, passed_on = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        submissions, out = folder / "submissions", folder / "grades"
        if submissions.exists():
            parser.error(f"{submissions} exists already")
        expected = make_class(submissions, options.students, options.seed, 0.15, options.accidents)
        start = time.perf_counter()
        command = [sys.executable, "-m", "grader", "grade", submissions, "--out", out, *passed_on]
        status = subprocess.run(command, cwd=temporary, check=False).returncode
        seconds = time.perf_counter() - start
        if not (out / "grades.csv").exists():
            return status
        found = list(surprises(out, expected))
        found += through_nbgrader(folder, options.nbgrader) if options.nbgrader else []
    marks = sum(map(len, expected.values()))
    print(*found, f"{len(found)} surprises in {marks} marks, graded in {seconds:.0f} s.", sep="\n")
    return status or int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
