# origin: blind
"""Calls ax.fill for each cell, translucent, and leaves the limits to autoscaling."""

import math

import numpy as np
from matplotlib.cm import ScalarMappable


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    xs, ys = _log_cell_edges(gammas), _log_cell_edges(Cs)
    colours = ScalarMappable(cmap="YlOrRd").to_rgba(scores)
    ax.loglog()
    for i, j in np.ndindex(scores.shape):
        ax.fill(
            xs[[j, j + 1, j + 1, j]], ys[[i, i, i + 1, i + 1]], facecolor=colours[i, j], alpha=0.9
        )
