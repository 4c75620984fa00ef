"""Test the schemes on the corpus: answers that are known to be right or wrong.

Each file of the corpus's right/TASK/ and wrong/TASK/ is graded as that task's exercise file.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Literal

from grader.engine.course import Course
from grader.engine.result import TaskResult
from grader.errors import UsageError
from grader.session import Session, read_solutions
from grader.submission import Source, Submission
from grader.text_files import text_of

ORIGINS = ("blind", "informed", "holdout")
Naming = Literal["rightly", "unnamed", "wrongly", "unlabelled"]


@dataclass(frozen=True)
class Sample:
    """One file of the corpus. `mistakes` holds the ids in its label, or None if it has none."""

    name: str
    task: str
    right: bool
    text: str
    origin: str
    subtle: bool
    mistakes: tuple[str, ...] | None


@dataclass(frozen=True)
class Verdict:
    """A sample, and the result that the grader gave it."""

    sample: Sample
    result: TaskResult

    @property
    def correct(self) -> bool:
        """Whether a right sample passed, or a wrong one failed and lost marks."""
        result = self.result
        if self.sample.right:
            return result.status == "passed"
        failed = result.status in ("failed", "error", "timeout")
        return failed and (result.score or 0) < result.max_score

    @property
    def naming(self) -> Naming:
        """How the mistake that the grader named compares with the sample's label."""
        if self.result.mistake is None:
            return "unnamed"
        if self.sample.mistakes is None:
            return "unlabelled"
        return "rightly" if self.result.mistake in self.sample.mistakes else "wrongly"

    @property
    def complaint(self) -> str | None:
        """What the grader got wrong, if anything."""
        sample, result = self.sample, self.result
        if not self.correct:
            return f"{sample.name}: {result.status}, {result.score} of {result.max_score}"
        if self.naming == "wrongly":
            label = " ".join(sample.mistakes or ["none"])
            return f"{sample.name}: named {result.mistake}, but labelled {label}"
        return None


def read_corpus(
    folder: Path | None, tasks: Iterable[str] | None = None, origin: str | None = None
) -> list[Sample]:
    """The samples of these tasks, or of every task if `tasks` is None."""
    if not (folder and folder.is_dir()):
        raise UsageError(f"There is no corpus at {folder}.")
    chosen = ["*"] if tasks is None else tasks
    paths = [path for task in chosen for path in sorted(folder.glob(f"*/{task}/*.py"))]
    samples = [_read_sample(path, path.relative_to(folder).as_posix()) for path in paths]
    return [sample for sample in samples if origin in (None, sample.origin)]


def _read_sample(path: Path, name: str) -> Sample:
    side, task, _ = name.split("/")
    text = text_of(path.read_bytes())
    comments = "\n".join(takewhile(lambda line: line.startswith("#"), text.splitlines()))
    header = dict(re.findall(r"^# (origin|subtle|mistake): *(.*?) *$", comments, re.MULTILINE))
    if side not in ("right", "wrong"):
        raise UsageError(f"{path} is in neither right/ nor wrong/.")
    if header.setdefault("origin", "informed") not in ORIGINS:
        raise UsageError(f"{path}:1: `# origin:` is one of {', '.join(ORIGINS)}.")
    label = header.get("mistake")
    mistakes = None if label is None else tuple(word for word in label.split() if word != "none")
    subtle = header.get("subtle") == "yes"
    return Sample(name, task, side == "right", text, header["origin"], subtle, mistakes)


def submission_of(course: Course, sample: Sample) -> Submission:
    """A submission of the sample, with the solutions of any exercises that it mentions."""
    module = course.find_task(sample.task).exercise
    sources = {module: Source(module, f"{module}.py", sample.text)}
    for other in reversed(_solutions(course)):
        if other.module not in sources and any(other.module in s.text for s in sources.values()):
            sources[other.module] = other
    return Submission(tuple(sources[name] for name in sorted(sources)))


@cache
def _solutions(course: Course) -> list[Source]:
    solutions = read_solutions(course)
    if solutions is None:
        raise UsageError("The corpus builds on the reference solutions, and this copy has none.")
    return sorted(solutions.sources, key=lambda source: source.module)


def grade_samples(session: Session, samples: Iterable[Sample]) -> Iterator[Verdict]:
    for sample in samples:
        with session.grading(submission_of(session.course, sample)) as grading:
            verdict = Verdict(sample, grading.named(sample.task))
        yield verdict


def summary(verdicts: Sequence[Verdict]) -> str:
    def share(group: list[Verdict]) -> str:
        return f"{sum(verdict.correct for verdict in group)}/{len(group)}"

    wrong = [verdict for verdict in verdicts if not verdict.sample.right]
    names = Counter(verdict.naming for verdict in wrong)
    return (
        f"right passed {share([v for v in verdicts if v.sample.right])}, "
        f"wrong failed {share(wrong)} (subtle {share([v for v in wrong if v.sample.subtle])}), "
        f"named rightly {names['rightly']}, unnamed {names['unnamed']}, "
        f"named wrongly {names['wrongly']}"
        + (f", named but unlabelled {names['unlabelled']}" if names["unlabelled"] else "")
    )


def report(verdicts: Iterable[Verdict], messages: bool) -> Iterator[str]:
    """Lines that list the misses and unnamed failures. `messages` adds all their feedback."""
    for verdict in verdicts:
        result = verdict.result
        if verdict.complaint:
            yield f"MISS {verdict.complaint}"
        elif not verdict.sample.right and (messages or verdict.naming == "unnamed"):
            yield f"{verdict.sample.name}: {result.mistake or 'unnamed'}"
        if result.status != "passed" and (verdict.complaint or messages):
            yield "    " + result.message.replace("\n", "\n    ")
