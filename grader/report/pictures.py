"""Small inline SVG pictures of a failure: the student's result beside the expected one.

Any number here may be a student's, so none is trusted to be finite, in range or a number at all.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby, islice
from typing import Any

from markupsafe import Markup, escape

# Told apart with any colour vision, on a light or a dark page.
BLUE, ORANGE, RED, GREEN, GREY = "#2b7bba", "#e69f00", "#d1352b", "#009e73", "#8884"
WIDTH, LEFT = 520, 80
MAX_ROWS, MAX_FOLDS, MAX_POINTS = 20_000, 10, 400

Picture = Mapping[str, Any]
Drawing = tuple[list[str], float, str]  # shapes, height, and a description for screen readers


def picture_svg(picture: Picture | None) -> Markup:
    """Nothing, if there is no picture or it cannot be drawn: the words still explain."""
    try:
        shapes, height, description = _KINDS[picture["kind"]](picture) if picture else ([], 0, "")
    except (LookupError, TypeError, ValueError, OverflowError):
        return Markup()
    if not shapes:
        return Markup()
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{description}" '
        f'width="{WIDTH}" height="{height:.0f}" viewBox="0 0 {WIDTH} {height:.0f}" '
        f'font-family="system-ui,sans-serif" font-size="12" fill="currentColor">'
        f"{''.join(shapes)}</svg>"
    )


def _folds(picture: Picture) -> Drawing:
    n = _row_count(picture)
    labels = [str(label) for label in picture.get("labels") or [""] * n]
    palette = [BLUE, ORANGE, GREEN, "#cc79a7", "#56b4e9", "#8c6d31"]
    colours = dict(zip(sorted(set(labels)), palette * n, strict=False))
    shapes, y, repeats = [], 0, False
    for side, title in (("yours", "Yours"), ("expected", "One right answer")):
        folds = [_rows(fold, n) for fold in picture[side]]
        uses = Counter(row for fold in folds for row in fold)
        repeats |= any(count > 1 for count in uses.values())
        more = f" (the first {MAX_FOLDS} of {len(folds)} folds)" if len(folds) > MAX_FOLDS else ""
        shapes.append(_text(0, y + 12, title + more, 'font-weight="600"'))
        y += 18
        for number, fold in enumerate(folds[:MAX_FOLDS], 1):
            fills = {row: RED if uses[row] > 1 else colours[labels[row]] for row in fold}
            shapes += _strip(y, f"fold {number}", n, fills)
            y += 17
        if missing := dict.fromkeys(set(range(n)) - set(uses), RED):
            shapes += _strip(y, "in no fold", n, missing)
            y += 17
        y += 4
    key = [(colour, f"class {label[:8]}") for label, colour in colours.items() if label][:3]
    key = [*(key or [(BLUE, "validation")]), (GREY, "training")]
    key += [(RED, "held out twice")] * repeats
    shapes += _row_numbers(y + 6, n) + _legend(y + 26, key)
    return shapes, y + 32, "The validation rows of each fold: yours, and one right answer"


def _leak(picture: Picture) -> Drawing:
    n = _row_count(picture)
    held_out = dict.fromkeys(_rows(picture["held_out"], n), ORANGE)
    allowed = dict.fromkeys(_rows(picture["expected"], n), BLUE)
    fitted = {row: allowed.get(row, RED) for row in _rows(picture["yours"], n)}
    key = [(BLUE, "fitted on"), (ORANGE, "held out"), (RED, "fitted on, but not allowed")]
    shapes = _strip(2, "Yours", n, fitted) + _strip(22, "Expected", n, held_out | allowed)
    shapes += _row_numbers(50, n) + _legend(70, key)
    return shapes, 76, "The rows that the model was fitted on, and those that it may see"


def _roc(picture: Picture) -> Drawing:
    size, top = 170, 8

    def at(fpr: float, tpr: float) -> tuple[float, float]:
        # What is out of range is drawn just outside the frame.
        return LEFT + size * _clamp(fpr, -0.04, 1.04), top + size * (1 - _clamp(tpr, -0.04, 1.04))

    shapes = [
        f'<path d="M{LEFT} {top}h{size}v{size}h-{size}zm0 {size}l{size} -{size}" '
        f'fill="none" stroke="{GREY}"/>',
        _text(LEFT + size / 2, top + size + 18, "false positive rate", 'text-anchor="middle"'),
        _text(-top - size / 2, LEFT - 12, "true positive rate", _UPRIGHT),
        _text(LEFT - 16, top + size + 18, "0"),
        _text(LEFT + size - 3, top + size + 18, "1"),
        _text(LEFT - 16, top + 8, "1"),
    ]
    for side, colour, width in (("expected", BLUE, 5), ("yours", ORANGE, 2)):
        pairs = zip(*picture[side], strict=False)
        points = _thinned([at(x, y) for x, y in pairs if _finite(x) and _finite(y)])
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        shapes.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
            'stroke-linejoin="round"/>'
        )
        if side == "yours" and len(points) <= 40:
            shapes += [_dot(x, y, colour) for x, y in points]
    shapes += _legend(30, [(ORANGE, "yours")], LEFT + size + 24)
    shapes += _legend(50, [(BLUE, "expected")], LEFT + size + 24)
    return shapes, top + size + 24, "Your ROC curve over the expected one"


def _threshold(picture: Picture) -> Drawing:
    sides = {s: sorted(filter(_finite, picture[s])) for s in ("positives", "negatives")}
    yours, (lowest, beyond) = picture["yours"], picture["expected"]
    known = [*sides["positives"], *sides["negatives"], *filter(_finite, (lowest, beyond))]
    low, high = min(known), max(known)
    half_span = (high / 2 - low / 2) or 0.5  # halved, since the whole span may overflow

    def at(score: float) -> float:
        share = _clamp((score / 2 - low / 2) / half_span, -0.1, 1.1)
        return LEFT + (WIDTH - LEFT - 8) * (share + 0.1) / 1.2

    start = at(lowest if _finite(lowest) else -math.inf)
    end = at(beyond if _finite(beyond) else math.inf)
    shapes = [_box(start, 18, max(end - start, 2), 56, GREEN + "44")]
    for (name, scores), y, colour in zip(sides.items(), (34, 60), (BLUE, ORANGE), strict=True):
        shapes.append(_text(0, y + 4, name))
        for score, ties in groupby(_thinned(scores)):
            count = min(len(list(ties)), 4)
            shapes += [_dot(at(score), y + 6 * k - 3 * (count - 1), colour) for k in range(count)]
    if _finite(yours):
        x, anchor = at(yours), "end" if at(yours) > WIDTH - 90 else "middle"
        shapes.append(_box(x - 1, 16, 2, 60, RED))
        shapes.append(_text(x, 11, f"yours: {yours:.6g}", f'text-anchor="{anchor}"'))
    else:
        shapes.append(_text(LEFT, 11, "yours is not a finite number"))
    shapes += [_text(at(v), 90, f"{v:.4g}", 'text-anchor="middle"') for v in sorted({low, high})]
    shapes += _legend(110, [(GREEN + "44", "valid thresholds"), (RED, "your threshold")])
    return shapes, 116, "The scores of each class, your threshold, and the valid thresholds"


_KINDS: dict[str, Callable[[Picture], Drawing]] = {
    "folds": _folds,
    "leak": _leak,
    "roc": _roc,
    "threshold": _threshold,
}
_UPRIGHT = 'text-anchor="middle" transform="rotate(-90)"'


def _finite(value: Any) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _thinned(points: list[Any]) -> list[Any]:
    if len(points) <= MAX_POINTS:
        return points
    return [*points[: -1 : math.ceil(len(points) / MAX_POINTS)], points[-1]]


def _row_count(picture: Picture) -> int:
    n = int(picture["n"])
    if not 0 < n <= MAX_ROWS:
        raise ValueError("too many rows to draw")
    return n


def _rows(rows: Iterable[Any], n: int) -> list[int]:
    return [int(row) for row in islice(rows, MAX_ROWS) if _finite(row) and 0 <= row < n]


def _cell_width(n: int) -> float:
    return min(20, (WIDTH - LEFT) / n)


def _strip(y: float, name: str, n: int, fills: Mapping[int, str]) -> list[str]:
    """A cell for each row. Rows that would share a pixel share a cell, and a fault shows first."""
    step = math.ceil(n / 220)
    width = _cell_width(n) * step
    cells = {row // step: fill for row, fill in sorted(fills.items(), key=lambda f: f[1] == RED)}
    shapes, gap = [_text(0, y + 11, name)], width > 5
    columns = range(math.ceil(n / step))
    for (fill, _), run in groupby(columns, lambda c: (cells.get(c, GREY), c * gap)):
        joined = list(run)
        shapes.append(_box(LEFT + joined[0] * width, y, len(joined) * width - gap, 14, fill))
    return shapes


def _row_numbers(y: float, n: int) -> list[str]:
    width = _cell_width(n)
    step = 1 if width >= 16 else math.ceil(n / 50) * 5
    numbers = [
        _text(LEFT + (row + 0.5) * width, y, row, 'text-anchor="middle" font-size="10"')
        for row in range(0, n - step // 3, step)
    ]
    return [_text(0, y, "row"), *numbers]


def _legend(y: float, key: list[tuple[str, str]], x: float = LEFT) -> list[str]:
    shapes = []
    for colour, name in key:
        shapes += [_box(x, y - 9, 10, 10, colour), _text(x + 14, y, name)]
        x += 26 + 6.2 * len(name)
    return shapes


def _text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{fill}"/>'


def _dot(x: float, y: float, fill: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.2" fill="{fill}"/>'
