# origin: informed
"""Scatters the cells one by one, with a star on the winner."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    for (i, j), score in np.ndenumerate(scores):
        ax.scatter(gammas[j], Cs[i], c=[score], vmin=0, vmax=1, s=900, marker="s")
    i, j = np.unravel_index(scores.argmax(), scores.shape)
    ax.scatter(gammas[j], Cs[i], c="red", s=200, marker="*")
    ax.set(xscale="log", yscale="log")
