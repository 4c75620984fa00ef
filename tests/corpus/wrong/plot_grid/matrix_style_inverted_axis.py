# origin: holdout
# subtle: no
# mistake: inverted-axis
"""Turns the C axis over so that it reads like a matrix."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(*np.meshgrid(gammas, Cs), scores)
    ax.set(xscale="log", yscale="log")
    ax.invert_yaxis()
