# origin: blind
"""pcolor with cell borders, a reversed grey colour map and base-two log axes."""

import math

import numpy as np


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores, cmap="gray_r"):
    ax.pcolor(
        _log_cell_edges(gammas),
        _log_cell_edges(Cs),
        scores,
        cmap=cmap,
        edgecolors="tab:blue",
        linewidth=0.5,
    )
    ax.set_xscale("log", base=2)
    ax.set_yscale("log", base=2)
