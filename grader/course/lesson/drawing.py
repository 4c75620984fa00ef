"""What the lessons' pictures share: a canvas, colours, and a way into the page."""

import io
from typing import Any

import matplotlib.pyplot as plt

from grader.course.lesson.part import Array, Picture

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#666666"
STYLE: dict[str, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "legend.fontsize": 9,
    "legend.frameon": False,
}


def canvas(panels: int = 1, size: tuple[float, float] = (9, 3.4), **options: Any) -> Any:
    """The axes of a new figure. It is pyplot's, since a student's `plot_grid` may use pyplot."""
    return plt.subplots(1, panels, figsize=size, layout="constrained", **options)[1]


def picture(ax: Any, description: str) -> Picture:
    """The figure that holds `ax`."""
    png = io.BytesIO()
    ax.figure.savefig(png, format="png", dpi=130)
    return Picture(description, png.getvalue(), round(92 * ax.figure.get_figwidth()))


def scatter_classes(ax: Any, x: Array, y: Array, labels: Array, names: tuple[str, str]) -> None:
    for rows, name, colour, marker in zip(
        (labels != 1, labels == 1), names, (BLUE, ORANGE), "o^", strict=True
    ):
        ax.scatter(x[rows], y[rows], s=16, c=colour, marker=marker, alpha=0.8, lw=0, label=name)
