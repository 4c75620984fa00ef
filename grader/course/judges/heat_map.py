"""Read a heat map without knowing its colour map.

The scores take three values. A picture shows them if it has a colour for each, and every point
is closer to the colour of its own score than to the others.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.fits import Array
from grader.engine.expect import Wrong, require
from grader.engine.task import Run, Symptom

# Far apart, and clear of the round numbers at which contour bands meet.
LEVELS = np.array([0.574, 0.728, 0.927])
ALIKE = 6  # a distance in RGBA, each from 0 to 255, that the eye cannot see


def judge_picture(run: Run) -> None:
    seen, Cs, gammas, scores = run.value, run["Cs"], run["gammas"], run["scores"]
    require(seen["drawn"], "There is no heat map on ax.", "empty")
    for axis, scale in zip("xy", seen["scales"], strict=True):
        require(scale == "log", f"The {axis} axis has the scale {scale!r}, not 'log'.", "scale")
    for axis, name, values, (start, end) in zip(
        "xy", ("gamma", "C"), (gammas, Cs), seen["limits"], strict=True
    ):
        runs = f"The {axis} axis runs from {start:.4g} to {end:.4g}"
        require(start < end, f"{runs}, but {name} should grow along it.", "inverted")
        require(
            in_view(values, start, end),
            f"{runs}, but should show {name} from {values[0]:.4g} to {values[-1]:.4g}.",
            "view",
        )

    def point(index: Any) -> str:
        return f"(gamma={gammas[index[1]]:.4g}, C={Cs[index[0]]:.4g})"

    colours = seen["colours"]
    for bare in np.argwhere(colours[..., 3] == 0):
        raise Wrong(f"The heat map leaves {point(bare)} uncovered.", "uncovered")
    if shows(colours, scores):
        return
    cells, flat = colours.reshape(-1, 4), scores.repeat(4)
    apart, equal = _distances(cells, cells), flat[:, None] == flat

    def pair(index: Any) -> tuple[Any, Any]:
        first, second = np.unravel_index(index, apart.shape)
        return divmod(first // 4, len(gammas)), divmod(second // 4, len(gammas))

    for edge in np.argwhere(np.ptp(colours, axis=2).max(axis=2) > apart.max() / 4):
        raise Wrong(f"The point {point(edge)} lies on the edge between two cells.", "colours")
    if (apart * equal).max() > ALIKE:
        a, b = pair((apart * equal).argmax())
        message = f"have different colours, but both have the score {scores[a]}"
    else:
        a, b = pair(np.where(equal, np.inf, apart).argmin())
        message = f"look alike, but have the scores {scores[a]} and {scores[b]}"
    raise Wrong(f"The points {point(a)} and {point(b)} {message}.", "colours")


def in_view(values: Array, start: float, end: float) -> bool:
    return bool(start <= values[0] * (1 + 1e-6) and values[-1] * (1 - 1e-6) <= end)


def shows(colours: Array, scores: Array) -> bool:
    """Whether the colours, with any number of pixels for each score, tell the scores apart."""
    pixels = colours.reshape(-1, 4)
    values, level = np.unique(scores.repeat(len(pixels) // scores.size), return_inverse=True)
    typical = np.array([np.median(pixels[level == each], axis=0) for each in range(len(values))])
    rivals, between = ~np.eye(len(values), dtype=bool), _distances(typical, typical)
    # A cyclic colour map ends where it begins.
    if len(values) == len(LEVELS) and between[0, -1] < between[0, 1] / 4:
        rivals[0, -1] = rivals[-1, 0] = False
    distances = _distances(pixels, typical)
    own = distances[np.arange(len(pixels)), level]
    return bool((between > ALIKE)[rivals].all() and (own[:, None] < distances)[rivals[level]].all())


def _distances(these: Array, those: Array) -> Array:
    return np.asarray(np.linalg.norm(these[:, None] - those, axis=2))


def layout(run: Run) -> list[Any]:
    """The scales, and which cells look like the middle score: the same in any right picture."""
    cells = run.value["colours"].mean(axis=2).reshape(-1, 4)
    one_of_each = [np.flatnonzero(run["scores"] == level)[0] for level in LEVELS]
    return [run.value["scales"], _distances(cells, cells[one_of_each]).argmin(axis=1) == 1]


def rearranged(*changes: Callable[[Array], Array]) -> Symptom:
    """The picture is a right one of the scores after one of these changes."""
    return lambda run: (
        run.about == "colours"
        and run["scores"].size > 12
        and any(shows(run.value["colours"], change(run["scores"])) for change in changes)
    )


def axes_span(x: Callable[[Run], Array], y: Callable[[Run], Array]) -> Symptom:
    """The view fits these coordinates, with at most one step to spare at each end."""

    def fits(values: Array, limits: Array) -> bool:
        low, high, step = limits.min(), limits.max(), np.diff(values).max() * 1.001
        return bool(abs(low - values[0]) <= step and abs(high - values[-1]) <= step)

    return lambda run: run.value["drawn"] and all(map(fits, (x(run), y(run)), run.value["limits"]))


def evenly_spread(run: Run) -> bool:
    """The cells are equally wide between linear limits, whichever way up."""
    (left, right), (bottom, top) = run.value["limits"]

    def cells(values: Array, start: float, end: float) -> Array:
        share = (values - start) / (end - start)
        return np.asarray((share * len(values)).astype(int).clip(0, len(values) - 1))

    rows, columns = cells(run["Cs"], bottom, top), cells(run["gammas"], left, right)
    return (
        rearranged(lambda s: s[rows][:, columns], lambda s: s[::-1][rows][:, columns])(run) is True
    )


def on_corners(run: Run) -> bool:
    """Each score begins at its point, and so the pixel up and to the right of it is right."""
    colours, scores = run.value["colours"], run["scores"]
    return (
        run.about == "colours"
        and scores.size > 12
        and shows(colours[:-1, :-1, 3], scores[:-1, :-1])
        and shows(colours[1:, 1:, 0], scores[:-1, :-1])
    )
