# origin: blind
"""Gives pcolor transposed corner meshes, on base-two axes, with a label in each cell."""

import numpy as np


def _edges(v):
    r = np.sqrt(v[1] / v[0])
    return np.geomspace(v[0] / r, v[-1] * r, len(v) + 1)


def plot_grid(ax, Cs, gammas, scores):
    GG, CC = np.meshgrid(_edges(gammas), _edges(Cs), indexing="ij")
    mesh = ax.pcolor(GG, CC, scores.T, cmap="RdYlGn", vmin=0, vmax=1, edgecolors="white")
    ax.set_xscale("log", base=2)
    ax.set_yscale("log", base=2)
    for (i, j), s in np.ndenumerate(scores):
        ax.text(gammas[j], Cs[i], f"{s:.2f}", ha="center", va="center", fontsize=6)
    return mesh
