# origin: blind
"""Works the colours out first, and draws them on a mesh that is three times finer."""

import math

import numpy as np
from matplotlib.cm import ScalarMappable


def _fine_log_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.geomspace(values[0] / half, values[-1] * half, 3 * len(values) + 1)


def plot_grid(ax, Cs, gammas, scores):
    colours = ScalarMappable(cmap="viridis").to_rgba(np.kron(scores, np.ones((3, 3))))
    ax.pcolormesh(_fine_log_edges(gammas), _fine_log_edges(Cs), colours)
    ax.set(xscale="log", yscale="log")
