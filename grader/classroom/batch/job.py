"""The unit of work, which is the same on every machine."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from grader.engine.result import Result
from grader.errors import GraderFault
from grader.sandbox.submission import Submission
from grader.session import Settings, library_versions

Key = TypeVar("Key")
Build = dict[str, str]

ATTEMPTS = 3  # at one job, when the process or the machine that runs it dies
OUR_FAULT = "This is the grader's fault, not the student's."


@dataclass(frozen=True)
class Job:
    submission: Submission
    only: tuple[str, ...] | None = None


class Graders(Protocol):
    def map(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result | GraderFault]]:
        """Results as they come. Only a few jobs are taken ahead of the work."""
        ...

    def close(self) -> None: ...


def this_build(settings: Settings) -> Build:
    """Everything on this machine that a verdict depends on."""
    return {
        "course version": settings.course.version,
        "data digest": settings.course.data_digest(settings.edition)[:16],
        "Python": "{}.{}".format(*sys.version_info),
        **library_versions(),
    }


def differences(found: Build, wanted: Build) -> list[str]:
    return [
        f"{name} is {found.get(name)}, not {value}"
        for name, value in wanted.items()
        if found.get(name) != value
    ]


def is_our_fault(result: Result) -> bool:
    """A task that is ungraded for the student's unreadable file names that file."""
    if result.refusal:
        return result.refusal.endswith(OUR_FAULT)
    return any(task.status == "ungraded" and task.file is None for task in result.tasks)
