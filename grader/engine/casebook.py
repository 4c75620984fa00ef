"""Build each check's cases once, and keep the costly ones on disk."""

import contextlib
import hashlib
import pickle
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from grader.engine import draw
from grader.engine.cases import Case, Cases, Drawn, Examples, Lesson, Variant
from grader.engine.task import Check, Task
from grader.errors import UsageError
from grader.files import write_atomically

T = TypeVar("T")
_KEEP_SECONDS = 14 * 24 * 3600


class Store:
    """Computed values by key, in a folder that belongs to one version of the course.

    Losing it, or having no `folder`, costs only time.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._memory: dict[str, Any] = {}

    def get(self, key: str, compute: Callable[[], T]) -> T:
        if key not in self._memory:
            self._memory[key] = self._read_or(key, compute) if self.folder else compute()
        value: T = self._memory[key]
        return value

    def _read_or(self, key: str, compute: Callable[[], T]) -> T:
        assert self.folder
        path = self.folder / hashlib.sha256(key.encode()).hexdigest()[:32]
        with contextlib.suppress(Exception):
            content = path.read_bytes()
            if content[:32] == hashlib.sha256(content[32:]).digest():
                stored: T = pickle.loads(content[32:])
                return stored
        value = compute()
        with contextlib.suppress(OSError):
            if not self.folder.exists():
                self.folder.mkdir(mode=0o700, parents=True)
                self._drop_old_versions(self.folder.parent)
            content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            write_atomically(path, hashlib.sha256(content).digest() + content)
        return value

    @staticmethod
    def _drop_old_versions(parent: Path) -> None:
        for folder in parent.iterdir():
            if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


class Casebook:
    def __init__(self, variant: Variant, store: Store) -> None:
        self.variant, self.store = variant, store

    def key(self, task: Task, check: Check) -> str:
        variant, source = self.variant, check.cases
        depends = (variant.edition, variant.full) if isinstance(source, Lesson) else variant.seed
        return f"{task.name} {task.checks.index(check)} {depends}"

    def cases(self, task: Task, check: Check) -> list[Case]:
        source = check.cases
        if isinstance(source, Examples) and not source.truth:
            return _numbered(task, check, list(source.cases))
        return self.store.get(self.key(task, check), lambda: self._build(task, check, source))

    def shrunk(self, task: Task, check: Check, fails: Callable[[Case], bool]) -> Case | None:
        source = check.cases
        assert isinstance(source, Drawn)
        choices = draw.shrink(
            source.build,
            source.count,
            self.key(task, check),
            lambda choices: fails(_replayed(task, check, choices)),
        )
        return None if choices is None else _replayed(task, check, choices)

    def find(self, task: Task, token: str) -> tuple[Check, Case]:
        """The case behind a token, such as "task:1:3.0.2"."""
        try:
            _, number, rest = token.split(":")
            check = task.checks[int(number)]
            choices = [abs(int(choice)) for choice in rest.split(".")]
            if isinstance(check.cases, Drawn):
                return check, _replayed(task, check, choices)
            return check, self.cases(task, check)[choices[0]]
        except (ValueError, IndexError):
            raise UsageError(f"{token!r} is not a case. Copy it from a 'Try it' line.") from None

    def _build(self, task: Task, check: Check, source: Cases) -> list[Case]:
        if isinstance(source, Examples):
            assert source.truth
            return _numbered(task, check, [c.knowing(c.of(source.truth)) for c in source.cases])
        if isinstance(source, Lesson):
            return _numbered(task, check, list(source.build(self.variant)))
        drawn = draw.generate(source.build, source.count, self.key(task, check))
        return [_replayed(task, check, choices) for choices in drawn]


def _numbered(task: Task, check: Check, cases: list[Case]) -> list[Case]:
    for number, case in enumerate(cases):
        case.token = f"{task.name}:{task.checks.index(check)}:{number}"
    return cases


def _replayed(task: Task, check: Check, choices: list[int]) -> Case:
    assert isinstance(check.cases, Drawn)
    case = draw.replay(check.cases.build, choices)
    case.token = f"{task.name}:{task.checks.index(check)}:{'.'.join(map(str, choices))}"
    return case
