# origin: informed
"""Five contour bands, their outlines, and a dot on every point."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    ax.contourf(gammas, Cs, scores, levels=5, cmap="Greys_r")
    ax.contour(gammas, Cs, scores, colors="red")
    ax.scatter(*np.meshgrid(gammas, Cs), c="black", s=80)
    ax.set(xscale="log", yscale="log")
