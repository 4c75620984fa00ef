# origin: blind
"""Builds the heat map out of stacked bars."""

import math

import numpy as np
from matplotlib.cm import ScalarMappable


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    xs, ys = _log_cell_edges(gammas), _log_cell_edges(Cs)
    colours = ScalarMappable(cmap="plasma").to_rgba(scores)
    ax.set(xscale="log", yscale="log")
    for i in range(len(Cs)):
        ax.bar(
            xs[:-1],
            ys[i + 1] - ys[i],
            width=np.diff(xs),
            bottom=ys[i],
            align="edge",
            color=colours[i],
        )
