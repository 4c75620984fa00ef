# origin: informed
# subtle: yes
# mistake: points-as-corners
"""Starts each cell at its point, half a cell off."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    x, y = (np.append(values, values[-1] ** 2 / values[-2]) for values in (gammas, Cs))
    ax.pcolormesh(x, y, scores)
    ax.set(xscale="log", yscale="log")
