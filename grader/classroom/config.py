"""The instructor's choices for a class, from a small TOML file."""

import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, date, datetime, tzinfo
from pathlib import Path
from typing import Any, NamedTuple, get_args

from grader.calling.protocol import Limits
from grader.classroom.late_penalty import Deadline
from grader.classroom.time_zones import in_zone, zone_named
from grader.classroom.times import names_zone, read_time
from grader.engine.course import Course
from grader.engine.credit_keys import require_credit_key, rule_with_credit
from grader.engine.rubric import Marking, Rule
from grader.errors import UsageError, inside, require_known
from grader.intake.limits import MB
from grader.intake.text import Unreadable, decode
from grader.session import Settings

FILENAME = "foldwise.toml"
VERSION = 2

# Those that a file of version 1 may have.
_FIRST_KEYS = ("version", "edition", "seed", "tasks", "points", "limits", "marking", "credit")
_KEYS = (*_FIRST_KEYS, "timezone", "due", "late", "term", "assignments")
_ASSIGNMENT_KEYS = ("tasks", "points", "due", "late", "seed", "marking")
_TERM_KEYS = ("free_late_days", "drop_lowest")
_LATE_LIMITS = {"percent_per_day": 100, "most": 100, "grace_minutes": 7 * 24 * 60}
_ASSIGNMENT_NAME = re.compile(r"\w([\w .-]{0,60}\w)?")  # it may become a folder's name
_LARGEST = 1_000_000  # for points, seconds and megabytes alike


class TermDeadline(NamedTuple):
    assignment: str
    deadline: Deadline
    zone: tzinfo


@dataclass(frozen=True)
class Term:
    """The rules across assignments. `deadlines` are those with a late penalty, earliest first."""

    free_late_days: int = 0
    drop_lowest: int = 0
    deadlines: tuple[TermDeadline, ...] = ()


@dataclass(frozen=True)
class Config:
    """The choices for one assignment.

    `points` holds every task that counts, in course order; None is the course as it comes.
    """

    course: Course
    edition: str = ""  # empty for the one that comes with the course
    seed: int | None = None  # a command that marks settles it: see secret_seed.py
    points: Mapping[str, float] | None = None
    limits: Limits = field(default_factory=Limits)
    path: Path | None = None
    assignment: str = ""  # empty where the file has no [assignments]
    assignments: tuple[str, ...] = ()  # all that the file names, in its order
    deadline: Deadline | None = None
    zone: tzinfo = UTC  # of the times that name none
    rule: Rule = field(default_factory=Rule)
    term: Term = Term()

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", self.edition or self.course.default_edition)

    @property
    def task_points(self) -> Mapping[str, float]:
        return self.points or self.course.core

    @property
    def earlier_assignments(self) -> list[str]:
        """The assignments that spend free late days before this one does."""
        names = [one.assignment for one in self.term.deadlines]
        return names[: names.index(self.assignment)] if self.assignment in names else []

    @property
    def folder(self) -> Path:
        """The folder of the file, or the working folder if there is no file."""
        return self.path.parent if self.path else Path()

    def settings(self, confined: bool = True, secrets: Iterable[str | Path] = ()) -> Settings:
        """The settings for a Session. Student code cannot read `secrets`, nor the seed."""
        hidden = filter(None, [*secrets, self.path, self.folder / ".foldwise"])
        return Settings(
            self.course,
            edition=self.edition,
            seed=self.seed or 0,
            points=self.points,
            limits=self.limits,
            rule=self.rule,
            confined=confined,
            secrets=tuple(str(Path(path).resolve()) for path in hidden),
        )

    def table(self) -> dict[str, Any]:
        """The choices that decide a verdict, as a table that `parse` reads. It has no deadline."""
        chosen = {"tasks": list(self.points), "points": dict(self.points)} if self.points else {}
        edition = {"edition": self.edition} if self.edition else {}
        basics = {"version": 1, **edition, "seed": self.seed or 0}
        rule = {"marking": self.rule.marking, "credit": dict(self.rule.credit)}
        return {**basics, **chosen, "limits": asdict(self.limits), **rule}


def find(*folders: Path) -> Path | None:
    """The foldwise.toml of the first of these folders that has one."""
    return next((path for folder in folders if (path := folder / FILENAME).exists()), None)


def load(course: Course, path: Path | None, assignment: str | None = None) -> Config:
    """The choices for one assignment. It need not be named if the file has only one."""
    every = load_all(course, path)
    if assignment is None:
        if len(every) > 1:
            raise UsageError(
                f"{path} has several assignments. Name one with --assignment: {', '.join(every)}."
            )
        return next(iter(every.values()))
    if "" in every:
        lack = f"{path} has" if path else f"There is no {FILENAME} here, and so"
        raise UsageError(f"{lack} no [assignments.{assignment}] for --assignment to choose.")
    with inside(path):
        require_known(assignment, every, "assignment")
    return every[assignment]


def load_all(course: Course, path: Path | None) -> dict[str, Config]:
    """Every assignment by name, which is "" for a file without any.

    None gives the defaults: the core, and the course's own data.
    """
    course.require_unsealed("grade a class, or do any other work of an instructor's")
    if path is None:
        return {"": Config(course)}
    table = read_toml(path)
    with inside(path):
        every = _assignments(course, table)
    return {name: replace(chosen, path=path) for name, chosen in every.items()}


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, unchecked. A no-break space, as pasted from a web page, is a space."""
    try:
        if not path.is_file() or path.stat().st_size > MB:
            raise UsageError(f"{path}: it is not a file of at most 1 MB.")
        return tomllib.loads(decode(path.read_bytes()).replace("\xa0", " "))
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except Unreadable as reason:
        raise UsageError(f"{path} {reason}.") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None


def parse(course: Course, table: Mapping[str, Any]) -> Config:
    """The choices of a table that has no assignments."""
    _check_keys(table)
    points, limits = _section(table, "points"), _section(table, "limits")
    edition, seed = table.get("edition", course.default_edition), table.get("seed")
    require_known(edition, course.editions.names if course.editions else [""], "edition")
    if seed is not None and (type(seed) is not int or not 0 <= seed < 2**63):
        raise UsageError("seed must be a whole number from 0 to 2^63 - 1, without quotes.")
    zone = zone_named(table["timezone"]) if "timezone" in table else None
    deadline = _deadline(table.get("due"), _section(table, "late"), zone)
    return Config(
        course,
        edition,
        seed,
        _points(course, table.get("tasks"), points),
        _limits(limits),
        deadline=deadline,
        rule=_rule(course, table),
        term=_term(_section(table, "term")),
        zone=zone or (deadline and deadline.due.tzinfo) or UTC,
    )


def _check_keys(table: Mapping[str, Any]) -> None:
    for key in table:
        if key in _TERM_KEYS:
            raise UsageError(f"{key} belongs in a section [term].")
        require_known(key, _KEYS, "setting")
    version = table.get("version")
    if version is None:
        raise UsageError(f"its first line must be `version = {VERSION}` (or `version = 1`).")
    if type(version) is not int or not 1 <= version <= VERSION:
        raise UsageError(f"it has version {version!r}, and this Foldwise reads 1 or 2, unquoted.")
    if version == 1 and (newer := [key for key in table if key not in _FIRST_KEYS]):
        raise UsageError(f"{newer[0]} needs `version = 2`.")


def _assignments(course: Course, table: Mapping[str, Any]) -> dict[str, Config]:
    """Each assignment's choices by name. Settings above the sections are their defaults."""
    shared = {key: value for key, value in table.items() if key != "assignments"}
    sections = table.get("assignments", {})
    _check_keys(table)
    # Points above the sections may be for any task that an assignment can name.
    whole = parse(course, {"tasks": list(course.tasks), **shared} if sections else shared)
    if not isinstance(sections, dict) or not all(isinstance(s, dict) for s in sections.values()):
        raise UsageError("each assignment must be a section, such as [assignments.week1].")
    if not sections:
        _require_due(shared)
        if whole.term.free_late_days:
            raise UsageError(
                "free_late_days needs all the term's assignments in this file, each in a section "
                "such as [assignments.week1]."
            )
        return {"": whole}
    if misplaced := [key for key in ("tasks", "due") if key in shared]:
        raise UsageError(f"{misplaced[0]} belongs inside each [assignments.NAME].")
    every = {}
    for name, own in sections.items():
        with inside(f"[assignments.{name}]"):
            if not _ASSIGNMENT_NAME.fullmatch(name):
                raise UsageError("a name is made of letters, digits, spaces and . _ -")
            for key in own:
                if key in _TERM_KEYS:
                    raise UsageError(f"{key} is for the whole term. Move it to a section [term].")
                if key in _KEYS and key not in _ASSIGNMENT_KEYS:
                    raise UsageError(f"{key} is for the whole file. Move it above the sections.")
                require_known(key, _ASSIGNMENT_KEYS, "setting")
            _require_due(own)
            tasks = _points(course, own.get("tasks", []), {}) or {}
            points = {task: p for task, p in shared.get("points", {}).items() if task in tasks}
            chosen = parse(course, {**shared, **own, "points": points | _section(own, "points")})
        every[name] = replace(chosen, assignment=name, assignments=tuple(sections))
    term = replace(whole.term, deadlines=_in_order_of_deadline(every))
    if term.free_late_days and not term.deadlines:
        raise UsageError("free_late_days needs an assignment with `due` and late.percent_per_day.")
    return {name: replace(chosen, term=term) for name, chosen in every.items()}


def _in_order_of_deadline(every: Mapping[str, Config]) -> tuple[TermDeadline, ...]:
    found = [TermDeadline(name, c.deadline, c.zone) for name, c in every.items() if c.deadline]
    costly = (one for one in found if one.deadline.has_penalty)
    return tuple(sorted(costly, key=lambda one: one.deadline.due.timestamp()))


def _term(given: dict[str, Any]) -> Term:
    for name, value in given.items():
        require_known(name, _TERM_KEYS, "setting of [term]")
        if type(value) is not int or not 0 <= value <= 1000:
            raise UsageError(f"term.{name} must be a whole number from 0 to 1,000, not {value!r}.")
    return Term(**given)


def _section(table: Mapping[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise UsageError(f"{name} must be a section: [{name}], then one `name = number` a line.")
    if misplaced := [key for key in section if key in _KEYS]:
        raise UsageError(f"{misplaced[0]} is inside [{name}]. Move it above that section.")
    return section


def _rule(course: Course, table: Mapping[str, Any]) -> Rule:
    """The rule of marking, with [credit]. The default is "rubric", or "checks" in version 1."""
    marking = table.get("marking", "checks" if table["version"] == 1 else "rubric")
    require_known(marking, get_args(Marking), "marking")
    credit: dict[str, Any] = {}
    for key, value in _section(table, "credit").items():
        # TOML reads `task.mistake = 0.5` as a table, and `"task.mistake" = 0.5` as one key.
        shares = value if isinstance(value, dict) else {"": value}
        credit |= {f"{key}.{rest}".removesuffix("."): share for rest, share in shares.items()}
    for name, share in credit.items():
        with inside(f"[credit] {name}"):
            require_credit_key(course, name)
            _number("a share", share, lowest=0, highest=1)
    if credit and marking == "checks" and "marking" not in table:
        raise UsageError('[credit] needs `marking = "rubric"` above the sections.')
    return rule_with_credit(course, marking, credit if marking == "rubric" else {})


def _require_due(table: Mapping[str, Any]) -> None:
    if table.get("late") and "due" not in table:
        raise UsageError("late needs a deadline, as in `due = 2027-02-01T23:59:00Z`.")


def _deadline(due: Any, late: dict[str, Any], zone: tzinfo | None) -> Deadline | None:
    for name, value in late.items():
        require_known(name, _LATE_LIMITS, "setting of late")
        _number(f"late.{name}", value, lowest=0, highest=_LATE_LIMITS[name])
    if late and "percent_per_day" not in late:
        raise UsageError("late needs percent_per_day.")
    if due is None:
        return None
    with inside("due"):
        if not isinstance(due, str | date):
            raise UsageError(f"{due} is not a date and a time, such as 2027-02-01T23:59:00Z.")
        if isinstance(due, datetime):
            time, has_zone = in_zone(due, zone or UTC, latest=True), bool(due.tzinfo)
        else:
            time, has_zone = read_time(str(due), zone or UTC, True), names_zone(str(due))
        if not 1970 <= time.year < 2100:
            raise UsageError(f"{due} is not between 1970 and 2100.")
        if not (zone or has_zone):
            raise UsageError(
                f"{due} names no time zone. End it with Z or an offset such as +01:00, or put "
                '`timezone = "Europe/Berlin"` above the sections.'
            )
    return Deadline(time, **late)


def _points(course: Course, chosen: Any, given: dict[str, Any]) -> dict[str, float] | None:
    if chosen is None and not given:
        return None
    tasks = course.tasks
    if chosen is None:
        chosen = list(course.core)
    if not isinstance(chosen, list) or not chosen:
        raise UsageError('tasks must list at least one name, as in ["ex01_folds", "roc_auc"].')
    for name in chosen:
        require_known(name, course.selections, "task or exercise")
    named = {task for name in chosen for task in course.selections[name]}
    points = {name: task.points for name, task in tasks.items() if name in named}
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


def _number(name: str, value: Any, lowest: float, highest: float = _LARGEST) -> float:
    if type(value) not in (int, float) or not lowest <= value <= highest:
        raise UsageError(f"{name} must be a number from {lowest} to {highest:,}, not {value!r}.")
    number: float = value
    return number
