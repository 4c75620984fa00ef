# origin: blind
"""A PolyCollection in column order, with a colour bar in an inset."""

import itertools
import math

import numpy as np
from matplotlib.collections import PolyCollection


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    xs, ys = _log_cell_edges(gammas), _log_cell_edges(Cs)
    boxes = [
        [(a, c), (b, c), (b, d), (a, d)]
        for a, b in itertools.pairwise(xs)
        for c, d in itertools.pairwise(ys)
    ]
    cells = PolyCollection(boxes, array=scores.T.flatten(), cmap="cividis", edgecolors="none")
    ax.add_collection(cells)
    ax.set(xscale="log", yscale="log", xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))
    ax.figure.colorbar(cells, cax=ax.inset_axes((1.02, 0, 0.03, 1)))
