# origin: blind
# subtle: yes
# mistake: linear-extent
"""Spaces the cell edges evenly on a linear scale."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    xs = np.linspace(gammas[0] * 0.8, gammas[-1] * 1.2, len(gammas) + 1)
    ys = np.linspace(Cs[0] * 0.8, Cs[-1] * 1.2, len(Cs) + 1)
    ax.pcolormesh(xs, ys, scores)
    ax.set(xscale="log", yscale="log")
