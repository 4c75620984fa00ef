# origin: blind
# subtle: yes
# mistake: one-grid-for-both
"""Builds both sets of edges from Cs; right only when the two grids are equal."""

import numpy as np


def _log_cell_edges(values):
    half = np.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    x_edges = _log_cell_edges(Cs)
    y_edges = _log_cell_edges(Cs)
    ax.pcolor(x_edges, y_edges, scores)
    ax.set(xscale="log", yscale="log", xlabel="gamma", ylabel="C")
