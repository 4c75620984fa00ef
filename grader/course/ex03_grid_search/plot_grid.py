"""plot_grid: the heat map of a search, judged by its pixels."""

from typing import Any

import numpy as np

from grader.course.ex03_grid_search import heat_map
from grader.course.ex03_grid_search.heat_map import LEVELS, placed_at, rearranged
from grader.course.figures import CS, GAMMAS
from grader.course.shared.model_mistakes import raises
from grader.scheme import CONVENTION, MISSED_IDEA, SLIP, Case, Draw, Drawn, Examples, RealData, Task

DRIVERS = "grader.course.drivers.plots"
FOREIGN = ("xscale", "yscale", "xlabel", "ylabel", "xticks", "yticks", "colorbar", "heatmap")


def grid(Cs: Any, gammas: Any, levels: Any, scores: Any = LEVELS) -> Case:
    return Case(Cs=np.array(Cs), gammas=np.array(gammas), scores=np.take(scores, levels))


def draw_grid(draw: Draw) -> Case:
    Cs, gammas = (
        draw.choice(starts) * draw.choice([2.0, 1.5, 1.1]) ** np.arange(draw.integer(2, 4))
        for starts in ([10.0, 0.01, 5000.0], [0.1, 1e-5, 30.0])
    )
    levels = draw.array((len(Cs), len(gammas)), [0, 1, 2])
    levels[0, 0], levels[0, 1], levels[1, 0] = 0, 1, 2
    return grid(Cs, gammas, levels)


def rare_edges() -> list[Case]:
    """A lone peak and a lone trough, which limits from percentiles clip, and a flat table."""
    steps = np.arange(12)
    peak = np.add.outer(steps // 3, steps // 4) % 2
    peak[7, 5] = 2
    axes = 1.5**steps, 1.5**steps / 1000
    return [grid(*axes, peak), grid(*axes, 2 - peak), grid([1.0, 2.0], [0.1, 0.2], [[1, 1]] * 2)]


def past_round_limits() -> list[Case]:
    """Many cells, at tiny and at huge values, with scores from 0 to 1."""
    steps, long = np.arange(12), np.arange(53)
    levels = np.add.outer(steps**2 // 5, steps * 3 // 4) % 3
    # Markers that serve as cells overlap on a long axis, so no score changes along it.
    strip = np.tile([1, 0, 2], (len(long), 1))
    return [
        grid(1e13 / 7 * 1.5**steps, 1e-16 / 3 * 1.5**steps, levels, [0.0, 0.437, 1.0]),
        grid(1e-16 / 3 * 1.1**long, 1e13 * 1.01 ** steps[:3], strip, [0.074, 0.228, 0.427]),
        grid([1.0, 2.0, 4.0], 1e-8 * 2.0**long, strip.T),
    ]


task = Task(
    "plot_grid",
    3,
    heat_map.judge_picture,
    driver=f"{DRIVERS}:draw",
    returns=False,
    invariant=heat_map.layout,
    hints=(
        "A reader finds a cell by its gamma and its C, so each cell must sit at those very "
        "coordinates, on axes where equal ratios are equal steps.",
        "imshow knows only the corners of a picture, and spreads the cells evenly between them. "
        "Choose a method of ax that takes the coordinates of the columns and of the rows.",
        "ax.pcolormesh takes the x values, the y values, and a table with one row for each y. "
        "Then set the scale of both axes, through ax and not through plt.",
    ),
)
task.check(
    "the map of a square grid",
    # No flip, turn or shift of this pattern has equal scores in the same places.
    Examples(
        grid(
            [10, 20, 40, 80],
            [0.01, 0.02, 0.04, 0.08],
            [[0, 1, 0, 0], [1, 2, 0, 1], [2, 1, 1, 2], [0, 2, 1, 1]],
        ),
    ),
)
task.check(
    "the map on axes that are not the current ones",
    Examples(
        grid(
            [100.0, 125.0, 156.25],
            [1, 2, 4, 8, 16],
            [[0, 1, 1, 0, 0], [2, 0, 1, 2, 1], [2, 2, 0, 1, 0]],
        )
    ),
    driver=f"{DRIVERS}:draw_beside",
)
task.check("the map of any grid", Drawn(draw_grid, 2))
task.check(
    "the map of the lesson's grid, around its winner",
    RealData(
        lambda options: [
            grid(
                CS[3:8],
                GAMMAS[3:7],
                [[0, 1, 1, 0], [1, 1, 2, 0], [1, 2, 1, 0], [2, 2, 1, 0], [2, 1, 0, 0]],
            ),
            *rare_edges(),
            *past_round_limits(),
        ]
    ),
)
task.once_shows(
    "other-axes",
    "The drawing goes to other axes.",
    "Functions of plt act on whichever axes are current, and plt.figure and plt.subplots make new "
    "ones. Use the methods of the ax that is passed in.",
    lambda run: run.flaw in ("empty", "scale") and run.value["elsewhere"],
    keeps=CONVENTION,
)
task.once_shows(
    "axes-swapped",
    "C is on the x axis and gamma on the y axis.",
    "The columns of scores belong to gamma, and columns run along x.",
    placed_at(lambda Cs, gammas: (Cs, gammas)),
    keeps=CONVENTION,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "one-grid-for-both",
    "Both axes take their coordinates from the same values.",
    "x needs those of gamma, and y those of C.",
    placed_at(lambda Cs, gammas: (Cs, Cs), lambda Cs, gammas: (gammas, gammas)),
    keeps=SLIP,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "index-coordinates",
    "The cells sit at their row and column numbers.",
    "Tick labels only rename those places: give the cells the values of gamma and C as their "
    "coordinates.",
    placed_at(lambda Cs, gammas: (np.arange(len(gammas)), np.arange(len(Cs)))),
    keeps=MISSED_IDEA,
    explains=heat_map.misplaced,
)
task.once_shows(
    "exponent-coordinates",
    "The cells sit at the logarithms of gamma and C.",
    "Give them the values themselves, and let the scale of the axes take the logarithm.",
    placed_at(
        lambda Cs, gammas: (np.log10(gammas), np.log10(Cs)),
        lambda Cs, gammas: (np.log(gammas), np.log(Cs)),
    ),
    keeps=CONVENTION,
    explains=heat_map.misplaced,
)
task.always_shows(
    "linear-axes",
    "An axis is not logarithmic.",
    "The grid grows by equal ratios, and only the scale 'log' gives all its cells the same room. "
    "Set it on both axes.",
    lambda run: run.flaw == "scale",
    follows_from=("index-coordinates", "exponent-coordinates", "other-axes"),
    keeps=CONVENTION,
)
task.proven_by(
    "inverted-axis",
    "An axis runs backwards.",
    "A table is read from the top down, but in a plot C grows upwards and gamma to the right.",
    heat_map.always_inverted,
    independent=True,
    keeps=CONVENTION,
)
task.once_shows(
    "flipped",
    "The map is mirrored against its axes.",
    "scores[0, 0] belongs to the smallest C and the smallest gamma, at the bottom left.",
    rearranged(np.flipud, np.fliplr, np.flip),
    keeps=CONVENTION,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "wrong-reshape",
    "The scores are reshaped in the wrong order.",
    "A reshape refills the table, and so moves scores to other cells. They arrive in the shape "
    "that the picture needs.",
    # On a square grid this looks just like a transpose.
    lambda run: (
        len(run["Cs"]) != len(run["gammas"])
        and rearranged(lambda s: s.reshape(s.shape[::-1]).T, lambda s: s.T.reshape(s.shape))(run)
    ),
    keeps=CONVENTION,
    explains=lambda run: run.flaw == "colours",
)
task.once_shows(
    "transposed",
    "The scores are transposed.",
    "Each row of scores belongs to one C, and so is already one row of the picture.",
    lambda run: len(run["Cs"]) == len(run["gammas"]) and rearranged(np.transpose)(run),
    keeps=CONVENTION,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "linear-extent",
    "The cells are spread evenly between linear limits.",
    "That is what np.linspace does, and imshow with an extent, even on log axes. Each cell needs "
    "its own gamma and C as its coordinates.",
    heat_map.evenly_spread,
    keeps=MISSED_IDEA,
    explains=heat_map.misdrawn,
)
task.always_shows(
    "cells-out-of-view",
    "The limits of the axes hide part of the map.",
    "They have to follow the grid that is passed in, as they do when you leave them alone.",
    heat_map.cut_off,
    keeps=SLIP,
)
task.once_shows(
    "points-as-corners",
    "The grid's points lie at the corners of the cells.",
    "Each score then lies half a cell away from its C and gamma: the cell should surround its "
    "point.",
    heat_map.on_corners,
    keeps=SLIP,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "colours-clipped",
    "Different scores get the same colour.",
    "Fixed colour limits, such as vmin and vmax, flatten all that lies beyond them. Let the "
    "colours follow the scores that are passed in.",
    rearranged(lambda s: s.clip(min=LEVELS[1]), lambda s: s.clip(max=LEVELS[1])),
    keeps=SLIP,
    explains=heat_map.misdrawn,
)
task.once_shows(
    "pyplot-name-on-axes",
    "ax is asked for a function of pyplot or of another library.",
    "Axes have names of their own: plt.xscale is ax.set_xscale, plt.xlabel is ax.set_xlabel, and a "
    "colour bar belongs to ax.figure.",
    raises("AttributeError", *(f"'Axes' object has no attribute '{name}'" for name in FOREIGN)),
    keeps=SLIP,
)
