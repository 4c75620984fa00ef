"""The instructor's choices for a class, from a small TOML file."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.engine.course import Course
from grader.errors import UsageError, require_known
from grader.intake.limits import MB
from grader.intake.text import Unreadable, decode
from grader.sandbox.protocol import Limits
from grader.session import Settings

FILENAME = "foldwise.toml"
VERSION = 1

_KEYS = ("version", "edition", "seed", "tasks", "points", "limits")
_LARGEST = 1_000_000  # for points, seconds and megabytes alike


@dataclass(frozen=True)
class Config:
    """`points` holds every task that counts, in course order; None is the course as it comes."""

    course: Course
    edition: str = ""  # empty for the one that comes with the course
    seed: int = 0
    points: Mapping[str, float] | None = None
    limits: Limits = field(default_factory=Limits)
    path: Path | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", self.edition or self.course.default_edition)

    def settings(self, confined: bool = True, secrets: Iterable[str | Path] = ()) -> Settings:
        """The file itself is always among the secrets, as it holds the seed."""
        hidden = [*secrets, self.path] if self.path else secrets
        return Settings(
            self.course,
            edition=self.edition,
            seed=self.seed,
            points=self.points,
            limits=self.limits,
            confined=confined,
            secrets=tuple(str(Path(path).resolve()) for path in hidden),
        )

    def table(self) -> dict[str, Any]:
        """What `parse` turns back into these choices."""
        chosen = {"tasks": list(self.points), "points": dict(self.points)} if self.points else {}
        edition = {"edition": self.edition} if self.edition else {}
        basics = {"version": VERSION, **edition, "seed": self.seed}
        return {**basics, **chosen, "limits": asdict(self.limits)}


def find(*folders: Path) -> Path | None:
    """The foldwise.toml of the first of these folders that has one."""
    return next((path for folder in folders if (path := folder / FILENAME).exists()), None)


def load(course: Course, path: Path | None) -> Config:
    """None gives the defaults: every task, the course's own data and seed 0."""
    if path is None:
        return Config(course)
    try:
        if not path.is_file() or path.stat().st_size > MB:
            raise UsageError("it is not a file of at most 1 MB.")
        return replace(parse(course, tomllib.loads(decode(path.read_bytes()))), path=path)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except Unreadable as reason:
        raise UsageError(f"{path} {reason}.") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def parse(course: Course, table: Mapping[str, Any]) -> Config:
    for key in table:
        require_known(key, _KEYS, "setting")
    points, limits = _section(table, "points"), _section(table, "limits")
    version = table.get("version")
    if version is None:
        raise UsageError(f"its first line must be `version = {VERSION}`.")
    if type(version) is not int or version != VERSION:
        raise UsageError(f"it has version {version!r}, and this Foldwise reads version {VERSION}.")
    edition, seed = table.get("edition", course.default_edition), table.get("seed", 0)
    require_known(edition, course.editions.names if course.editions else [""], "edition")
    if type(seed) is not int or not 0 <= seed < 2**63:
        raise UsageError("seed must be a whole number from 0 to 2^63 - 1, without quotes.")
    return Config(
        course, edition, seed, _points(course, table.get("tasks"), points), _limits(limits)
    )


def _section(table: Mapping[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise UsageError(f"{name} must be a section: [{name}], then one `name = number` a line.")
    if misplaced := [key for key in section if key in _KEYS]:
        raise UsageError(f"{misplaced[0]} is inside [{name}]. Move it above the first section.")
    return section


def _points(course: Course, chosen: Any, given: dict[str, Any]) -> dict[str, float] | None:
    if chosen is None and not given:
        return None
    tasks = course.tasks
    if chosen is None:
        chosen = list(tasks)
    if not isinstance(chosen, list) or not chosen:
        raise UsageError('tasks must list at least one name, as in ["ex01_folds", "roc_auc"].')
    for name in chosen:
        require_known(name, [*course.exercise_names, *tasks], "task or exercise")
    points = {
        name: task.points for name, task in tasks.items() if {name, task.exercise} & {*chosen}
    }
    for name, value in given.items():
        require_known(name, tasks, "task")
        if name not in points:
            raise UsageError(f"{name} has points, but `tasks` leaves it out.")
        points[name] = _number(f"points.{name}", value, lowest=0)
        if round(value, 2) != value:
            raise UsageError(f"points.{name} is {value}, but marks have two decimals at most.")
    if not any(value for name, value in points.items() if tasks[name].kind != "bonus"):
        raise UsageError("the chosen tasks are worth no points, bonus tasks aside.")
    return points


def _limits(given: dict[str, Any]) -> Limits:
    limits = asdict(Limits())
    for name, value in given.items():
        require_known(name, limits, "limit")
        if isinstance(limits[name], int):
            limits[name] = math.ceil(_number(f"limits.{name}", value, lowest=1))
        else:
            limits[name] = float(_number(f"limits.{name}", value, lowest=0.01))
    return Limits(**limits)


def _number(name: str, value: Any, lowest: float) -> float:
    if type(value) not in (int, float) or not lowest <= value <= _LARGEST:
        raise UsageError(f"{name} must be a number from {lowest} to {_LARGEST:,}, not {value!r}.")
    number: float = value
    return number
