# origin: blind
"""One Rectangle patch per cell, coloured by hand."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    xs, ys = _log_cell_edges(gammas), _log_cell_edges(Cs)
    norm = Normalize(scores.min(), scores.max())
    for i in range(len(Cs)):
        for j in range(len(gammas)):
            colour = colormaps["viridis"](norm(scores[i, j]))
            ax.add_patch(
                Rectangle((xs[j], ys[i]), xs[j + 1] - xs[j], ys[i + 1] - ys[i], facecolor=colour)
            )
    ax.set(xscale="log", yscale="log", xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))
