"""The instructor's choices for a class, from a small TOML file."""

import difflib
import math
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.course import catalogue
from grader.errors import UsageError
from grader.intake.limits import MB
from grader.intake.text import Unreadable, decode
from grader.sandbox.protocol import Limits
from grader.session import Settings

FILENAME = "foldwise.toml"
VERSION = 1

_KEYS = ("version", "edition", "seed", "tasks", "points", "limits")
_EDITIONS = ("bundled", "lesson")
_LARGEST = 1_000_000  # for points, seconds and megabytes alike


@dataclass(frozen=True)
class Config:
    """`points` holds every task that counts, in course order; None is the course as it comes."""

    edition: str = "bundled"
    seed: int = 0
    points: Mapping[str, float] | None = None
    limits: Limits = field(default_factory=Limits)
    path: Path | None = None

    def settings(self, confined: bool = True, secrets: Iterable[str | Path] = ()) -> Settings:
        """The file itself is always among the secrets, as it holds the seed."""
        hidden = [*secrets, self.path] if self.path else secrets
        return Settings(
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
        basics = {"version": VERSION, "edition": self.edition, "seed": self.seed}
        return {**basics, **chosen, "limits": asdict(self.limits)}


def find(*folders: Path) -> Path | None:
    """The foldwise.toml of the first of these folders that has one."""
    return next((path for folder in folders if (path := folder / FILENAME).exists()), None)


def load(path: Path | None) -> Config:
    """None gives the defaults: every task, the bundled edition and seed 0."""
    if path is None:
        return Config()
    try:
        if not path.is_file() or path.stat().st_size > MB:
            raise UsageError("it is not a file of at most 1 MB.")
        return replace(parse(tomllib.loads(decode(path.read_bytes()))), path=path)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except Unreadable as reason:
        raise UsageError(f"{path} {reason}.") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def parse(table: Mapping[str, Any]) -> Config:
    for key in table:
        _known(key, _KEYS, "setting")
    points, limits = _section(table, "points"), _section(table, "limits")
    version = table.get("version")
    if version is None:
        raise UsageError(f"its first line must be `version = {VERSION}`.")
    if type(version) is not int or version != VERSION:
        raise UsageError(f"it has version {version!r}, and this Foldwise reads version {VERSION}.")
    edition, seed = table.get("edition", "bundled"), table.get("seed", 0)
    _known(edition, _EDITIONS, "edition")
    if type(seed) is not int or not 0 <= seed < 2**63:
        raise UsageError("seed must be a whole number from 0 to 2^63 - 1, without quotes.")
    return Config(edition, seed, _points(table.get("tasks"), points), _limits(limits))


def _section(table: Mapping[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise UsageError(f"{name} must be a section: [{name}], then one `name = number` a line.")
    if misplaced := [key for key in section if key in _KEYS]:
        raise UsageError(f"{misplaced[0]} is inside [{name}]. Move it above the first section.")
    return section


def _points(chosen: Any, given: dict[str, Any]) -> dict[str, float] | None:
    if chosen is None and not given:
        return None
    course = catalogue.tasks()
    if chosen is None:
        chosen = list(course)
    if not isinstance(chosen, list) or not chosen:
        raise UsageError('tasks must list at least one name, as in ["ex01_folds", "roc_auc"].')
    for name in chosen:
        _known(name, [*catalogue.exercise_names(), *course], "task or exercise")
    points = {
        name: task.points for name, task in course.items() if {name, task.exercise} & {*chosen}
    }
    for name, value in given.items():
        _known(name, course, "task")
        if name not in points:
            raise UsageError(f"{name} has points, but `tasks` leaves it out.")
        points[name] = _number(f"points.{name}", value, lowest=0)
        if round(value, 2) != value:
            raise UsageError(f"points.{name} is {value}, but marks have two decimals at most.")
    if not any(value for name, value in points.items() if course[name].kind != "bonus"):
        raise UsageError("the chosen tasks are worth no points, bonus tasks aside.")
    return points


def _limits(given: dict[str, Any]) -> Limits:
    limits = asdict(Limits())
    for name, value in given.items():
        _known(name, limits, "limit")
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


def _known(name: Any, choices: Collection[str], what: str) -> None:
    if not isinstance(name, str) or name not in choices:
        close = difflib.get_close_matches(str(name).lower(), choices, n=1)
        close = close or [choice for choice in choices if name and choice.startswith(str(name))]
        advice = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(choices)}."
        raise UsageError(f"there is no {what} {name!r}. {advice}")
