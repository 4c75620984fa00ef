"""Where several files hold different work on a task, grade each, and keep the best whole file."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field

from grader.engine.grade import Grading
from grader.intake.names import listed
from grader.sandbox.student_code import StudentCode

MAX_VERSIONS = 5  # of one task that are graded
MAX_RIVALS = 60  # files that are compared with the chosen ones

Opener = Callable[[StudentCode], AbstractContextManager[Grading]]


@dataclass
class _Contest:
    """The files that differ on one task, and the versions of it that were graded."""

    graded: list[str]
    versions: list[frozenset[str]]
    left_out: list[str] = field(default_factory=list)
    chosen: int = 0


def best_grading(
    code: StudentCode,
    tasks: Sequence[str],
    open_grading: Opener,
    seconds: float,
    cleanup: ExitStack,
) -> Grading:
    """A rival replaces the file that came before it only if it earns more in all.

    No rival is begun after `seconds`. `cleanup` closes the grading that is returned.
    """
    held = cleanup.enter_context(ExitStack())
    best = held.enter_context(open_grading(code))
    contests: dict[str, _Contest] = {}
    deadline = None
    for count, module in enumerate(_rivals(code, tasks)):
        deadline = deadline or time.monotonic() + seconds
        file = code.file_of(module)
        if count >= MAX_RIVALS or time.monotonic() > deadline:
            for name in tasks:
                if any(version.module == module for version in code.versions(name)):
                    contests.setdefault(name, _contest(best.code, name)).left_out.append(file)
            continue
        other = best.code.preferring(module)
        versions = {name: _version(other, name) for name in tasks}
        differing = [name for name in tasks if versions[name] != _version(best.code, name)]
        concerned = [contests.setdefault(name, _contest(best.code, name)) for name in differing]
        fresh = [
            c for n, c in zip(differing, concerned, strict=True) if versions[n] not in c.versions
        ]
        if not fresh:
            continue
        if all(best[name].status == "passed" for name in differing) or any(
            len(contest.versions) >= MAX_VERSIONS for contest in fresh
        ):
            for contest in concerned:
                contest.left_out.append(file)
            continue
        with ExitStack() as trial:
            rival = trial.enter_context(open_grading(other))
            wins = _outscores(rival, best, differing)
            for name, contest in zip(differing, concerned, strict=True):
                contest.graded.append(file)
                contest.versions.append(versions[name])
                contest.chosen = len(contest.graded) - 1 if wins else contest.chosen
            if wins:
                held.close()
                held.enter_context(trial.pop_all())
                best = rival
    _tell(best, contests)
    return best


def _rivals(code: StudentCode, tasks: Sequence[str]) -> Iterator[str]:
    """Other files with work on a task, the fullest first, then copies of the helpers in use."""
    if len(code.layout.paths) < 2:
        return
    work, contested = Counter[str](), set[str]()
    for name in tasks:
        modules = [version.module for version in code.versions(name)]
        work.update(modules)
        contested.update(m for m in modules if m != code.definitions[name].module)
    yield from (m for m in sorted(code.layout.paths, key=lambda m: -work[m]) if m in contested)
    in_use = [module for module, statements in code.modules.items() if statements]
    copies = {copy: None for module in in_use for copy in code.layout.copies(module)}
    yield from (copy for copy in copies if not work[copy] and copy in code.modules)


def _version(code: StudentCode, name: str) -> frozenset[str]:
    return frozenset(code.text(statement) for statement in code.needed_by(name))


def _contest(code: StudentCode, name: str) -> _Contest:
    return _Contest([code.file_of(code.definitions[name].module)], [_version(code, name)])


def _outscores(rival: Grading, best: Grading, names: list[str]) -> bool:
    """It stops at the task after which the rival can no longer win."""

    def worth(grading: Grading, name: str) -> float:
        # Passing counts for something even in a task that carries no points.
        return (grading[name].score or 0) + 0.001 * (grading[name].status == "passed")

    lead = sum(best[name].max_score + 0.001 - worth(best, name) for name in names)
    for name in names:
        # Where the machine failed either one, that one is kept, so that its blank is seen.
        if best[name].grader_fault or rival[name].grader_fault:
            return not best[name].grader_fault
        lead -= best[name].max_score + 0.001 - worth(rival, name)
        if lead < 0.0005:
            return False
    return True


def _tell(grading: Grading, contests: dict[str, _Contest]) -> None:
    tasks: dict[str, list[str]] = {}
    for name, contest in contests.items():
        chosen = contest.graded[contest.chosen]
        others = [file for file in dict.fromkeys(contest.graded) if file != chosen]
        passed = grading[name].status == "passed"
        if not (others or contest.left_out):
            continue
        sentence = f"The work in {chosen} counts."
        if others:
            sentence += f" Graded too, and no better as a whole: {listed(others)}."
        if contest.left_out:
            why = "" if passed else f", past the limit of {MAX_VERSIONS} versions or of time"
            sentence += f" Different, and not graded{why}: {listed(contest.left_out)}."
        tasks.setdefault(sentence, []).append(name)
        if not passed:
            grading[name].flags.append(sentence)
    grading.choices = [f"{listed(names, 4)}: {sentence}" for sentence, names in tasks.items()]
