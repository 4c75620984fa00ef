# origin: blind
"""One mesh for each C, all on a shared colour scale."""

import math

import numpy as np


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    xs, ys = _log_cell_edges(gammas), _log_cell_edges(Cs)
    for i, row in enumerate(scores):
        ax.pcolormesh(xs, ys[i : i + 2], [row], vmin=scores.min(), vmax=scores.max())
    ax.semilogx()
    ax.semilogy()
