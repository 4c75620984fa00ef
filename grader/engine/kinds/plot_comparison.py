"""Decide whether two pairs of axes show the same data. `calling/axes_contents.py` reads them."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.engine.expect import Wrong
from grader.engine.show import show

Panel = dict[str, Any]
Rows = NDArray[np.float64]
Marks = dict[str, list[Rows]]  # by kind
Labels = list[dict[float, str]]  # of the x axis, and of the y axis
_POOLED = ("points", "bars", "horizontal bars", "boxes", "horizontal boxes", "wedges")
_RULES = "reference lines"
_NAMES = {"cells": "a grid of coloured cells", "areas": "shaded areas", "wedges": "a pie"}
_PRECISION = 1e-6  # as a share of the range of the data


def compare_marks(where: str, mine: Panel, right: Panel, bar_order: bool) -> None:
    """Raise Wrong unless the panels show the same data. `where` names the panel in messages."""
    for letter in "xy":
        scale, wanted = mine[letter]["scale"], right[letter]["scale"]
        if scale != wanted:
            raise Wrong(
                f"{where} has a {scale} {letter} axis, but should have a {wanted} one.", "scale"
            )
    complaints = []
    readings = product(*(_readings(mine, right, letter) for letter in "xy"))
    for names, own, theirs in product(readings, _with_dates(mine), _with_dates(right)):
        got, expected = _marks(own, theirs, names, 0), _marks(theirs, own, names, 1)
        if not (complaint := _difference(got, expected, _labels(mine, names))):
            if bar_order and _order(mine, names, 0) != _order(right, names, 1):
                raise Wrong(f"{where} has the right bars, but in another order.", "order")
            return
        complaints.append(complaint)
    raise Wrong(f"{where} {complaints[0]}.")


def _with_dates(panel: Panel) -> list[Panel]:
    """The panel with dates for pandas' periods. A month may mean its first day, or its last."""
    if not panel["periods"]:
        return [panel]
    numbers, *days = panel["periods"]

    def dated(mark: dict[str, Any], dates: Rows) -> dict[str, Any]:
        rows = np.array(mark["data"], float)
        rows[:, 0] = np.interp(rows[:, 0], numbers, dates)
        return mark | {"data": rows}

    return [panel | {"marks": [dated(mark, dates) for mark in panel["marks"]]} for dates in days]


# For the student's panel and the right one: the number that stands for the name at each tick.
# An empty one means that positions count as they are.
_Reading = tuple[dict[float, float], dict[float, float]]


def _readings(mine: Panel, right: Panel, letter: str) -> Iterator[_Reading]:
    """The ways in which two axes may mean the same: by the names at their ticks, or by position."""
    ticks = [{at: _name(text) for at, text in panel[letter]["ticks"]} for panel in (mine, right)]
    words = sorted({name for one in ticks for name in one.values() if isinstance(name, str)})
    # Far from any position, so that a name never equals one.
    numbers = {word: -7e5 - 10 * number for number, word in enumerate(words)}
    own, theirs = (
        {at: numbers[name] if isinstance(name, str) else name for at, name in one.items()}
        if _lies_on_ticks(panel, letter)
        else {}
        for panel, one in zip((mine, right), ticks, strict=True)
    )
    if own or theirs:
        yield own, theirs
    shared = ticks[0].keys() & ticks[1].keys()
    agree = bool(shared) and all(ticks[0][at] == ticks[1][at] for at in shared)
    if not theirs or (agree and not own):
        yield {}, {}


def _labels(panel: Panel, names: tuple[_Reading, ...]) -> Labels:
    """The text at the student's ticks, by the number that stands for it in their rows."""
    return [
        {own[at]: text for at, text in panel[letter]["ticks"] if at in own}
        for letter, (own, _) in zip("xy", names, strict=True)
    ]


def _name(text: str) -> str | float:
    try:
        number = float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return " ".join(text.casefold().split())
    return number if np.isfinite(number) else text.casefold()


def _lies_on_ticks(panel: Panel, letter: str) -> bool:
    """Whether each mark belongs to a named tick: at it, or for a bar or a box, beside it."""
    ticks = np.sort([at for at, _ in panel[letter]["ticks"]])
    if not len(ticks):
        return False
    gap = np.diff(ticks).min() if len(ticks) > 1 else 1
    beside = ("bars", "boxes") if letter == "x" else ("horizontal bars", "horizontal boxes")
    for mark in panel["marks"]:
        if mark["kind"] not in ("cells", _RULES, "wedges"):
            places = mark["data"][:, "xy".index(letter)]
            reach = 0.49 if mark["kind"] in beside else 1e-9
            if (abs(places - _nearest(ticks, places)) > reach * gap).any():
                return False
    return True


def _nearest(ticks: Rows, places: Rows) -> Rows:
    found: Rows = ticks[np.searchsorted((ticks[:-1] + ticks[1:]) / 2, places)]
    return found


def _placed(mark: dict[str, Any], names: tuple[_Reading, ...], side: int) -> Rows:
    """The mark's rows, with the number of a name in place of each position that has one."""
    rows = np.array(mark["data"], float)
    for column, reading in enumerate(names):
        if (named := reading[side]) and mark["kind"] not in ("cells", _RULES, "wedges"):
            at = _nearest(np.sort(list(named)), rows[:, column])
            rows[:, column] = [named[one] for one in at]
    return rows


def _marks(panel: Panel, other: Panel, names: tuple[_Reading, ...], side: int) -> Marks:
    """The panel's rows by kind, in a form that is the same however they were drawn."""
    has_rules = any(mark["kind"] == _RULES for one in (panel, other) for mark in one["marks"])
    is_plain = not any(names[0] + names[1]) and {panel[a]["scale"] for a in "xy"} == {"linear"}
    slices = [
        m["group"].casefold() for m in (panel if side else other)["marks"] if m["kind"] == "wedges"
    ]
    marks: Marks = {}
    for mark in panel["marks"]:
        kind, rows = mark["kind"], _placed(mark, names, side)
        if kind == "wedges" and any(slices):
            name = mark["group"].casefold()
            rows[:, 0] = slices.index(name) if name in slices else -1
        if kind == "lines" and has_rules and (flat := np.ptp(rows, axis=0) == 0).any():
            kind, rows = _RULES, np.where(flat, rows[:1], np.nan)
        marks.setdefault(kind, []).append(rows)
    for kind in marks.keys() & {*_POOLED, _RULES}:
        marks[kind] = [np.concatenate(marks[kind])]
    if "points" in marks and not len(
        points := _off_lines(marks["points"][0], marks.get("lines", []))
    ):
        del marks["points"]
    elif "points" in marks:
        marks["points"] = [points]
    if is_plain and "lines" in marks:
        marks["lines"] = list(map(_straightened, marks["lines"]))
    return marks


def _off_lines(points: Rows, lines: list[Rows]) -> Rows:
    """The points that are not just the markers of a line."""
    for line in lines:
        corners = set(map(tuple, line.tolist()))
        if corners <= set(map(tuple, points.tolist())) and len(corners) > 2:
            points = points[[tuple(point) not in corners for point in points.tolist()]]
    return points


def _straightened(line: Rows) -> Rows:
    """The two ends of a straight line, however many points it was drawn through."""
    ends = line[np.lexsort(line.T[::-1])[[0, -1]]]
    across, up = ends[1] - ends[0]
    off = (line[:, 0] - ends[0, 0]) * up - (line[:, 1] - ends[0, 1]) * across
    return ends if (abs(off) <= 1e-9 * abs(across * up)).all() else line


def _order(panel: Panel, names: tuple[_Reading, ...], side: int) -> list[float]:
    """The names of the bars, from the left or from the foot of their axis."""
    bars = [
        pair
        for mark in panel["marks"]
        if "bars" in mark["kind"] or "boxes" in mark["kind"]
        for column in [int(mark["kind"].startswith("horizontal"))]
        for pair in zip(
            mark["data"][:, column] * panel["xy"[column]]["direction"],
            _placed(mark, names, side)[:, column].round(6),
            strict=True,
        )
    ]
    return list(dict.fromkeys(name for _, name in sorted(bars)))


def _difference(got: Marks, expected: Marks, labels: Labels) -> str | None:
    """The first difference, as words that follow "The plot"."""
    if _RULES not in expected and len(got) > 1:
        got = {kind: rows for kind, rows in got.items() if kind != _RULES}  # a guide for the eye
    if got.keys() != expected.keys():
        return f"shows {_kinds(got)}, but should show {_kinds(expected)}"
    for kind, wanted in expected.items():
        mine, is_pooled = got[kind], kind in (*_POOLED, _RULES)
        sizes = [len(one[0]) if is_pooled else len(one) for one in (mine, wanted)]
        if sizes[0] != sizes[1]:
            return f"has another number of {kind} than it should: {sizes[0]}, and not {sizes[1]}"
        if is_pooled:
            if (stray := _stray_row(mine[0], wanted[0])) is not None:
                return _wrong_row(kind, stray, labels)
            continue
        left = list(wanted)
        for rows in mine:
            same = (n for n, one in enumerate(left) if _same_shape(kind, rows, one))
            if (match := next(same, None)) is None:
                return _wrong_shape(kind, rows, left)
            del left[match]
    return None


def _kinds(marks: Marks) -> str:
    names = sorted(_NAMES.get(kind, kind).replace("unreadable ", "a ") for kind in marks)
    return " and ".join(names) or "nothing"


def _allowance(right: Rows) -> Rows:
    """For each column, the largest difference that is mere rounding."""
    known = np.nan_to_num(right)
    largest = abs(known).max(axis=0)
    spread = np.ptp(known, axis=0)
    allowance: Rows = _PRECISION * np.where(spread > 0, spread, largest) + 1e-9 * largest
    return allowance


def _agree(mine: Rows, right: Rows, allowance: Rows) -> NDArray[np.bool_]:
    """Row by row, whether they are the same."""
    agrees = (abs(mine - right) <= allowance) | (np.isnan(mine) & np.isnan(right))
    return np.asarray(agrees.all(axis=1))


def _stray_row(mine: Rows, right: Rows) -> Rows | None:
    """One of my rows that is not among the right ones, which are as many. Order does not count."""
    allowance = _allowance(right)
    mine, right = (rows[np.lexsort(rows.T[::-1])] for rows in (mine, right))
    doubtful = ~_agree(mine, right, allowance)  # rounding may have put them in another order
    left = right[doubtful]
    for row in mine[doubtful]:
        if not (matches := np.flatnonzero(_agree(row[None], left, allowance))).size:
            return np.asarray(row)
        left = np.delete(left, matches[0], axis=0)
    return None


def _same_shape(kind: str, mine: Rows, right: Rows) -> bool:
    if mine.shape != right.shape:
        return False
    if kind == "areas":
        return _stray_row(mine, right) is None
    allowance = _allowance(right.reshape(-1, 1) if kind == "cells" else right)
    ways = [mine, mine[::-1]] if kind == "lines" else [mine]
    return any(_agree(rows, right, allowance).all() for rows in ways)


def _wrong_row(kind: str, row: Rows, labels: Labels) -> str:
    x, y = (show(named.get(at, at)) for named, at in zip(labels, row, strict=False))
    if kind in ("points", _RULES):
        known = zip("xy", (x, y), ~np.isnan(row), strict=True)
        place = ", ".join(f"{letter} = {at}" for letter, at, is_known in known if is_known)
        return f"has a {kind[:-1]} where there should be none" + f": at {place}" * bool(place)
    if kind == "wedges":
        return f"has a slice of {row[1]:.1%} whose size or name is not right"
    at, value = (y, x) if kind.startswith("horizontal") else (x, y)
    what = "a bar at {} that reaches {}" if "bars" in kind else "a box at {} with the median {}"
    return f"has {what.format(at, value)}, whose size, place or name is not right"


def _wrong_shape(kind: str, rows: Rows, right: list[Rows]) -> str:
    if kind != "lines":
        return f"has {_NAMES[kind]} with other values than it should"
    alike = [one for one in right if one.shape == rows.shape]
    if any(_stray_row(rows, one) is None for one in alike):
        return "has a line that joins the right points in the wrong order"
    if any(_stray_row(rows[:, ::-1], one) is None for one in alike):
        return "has a line whose x and y have changed places"
    return "has a line that does not go through the right points"
