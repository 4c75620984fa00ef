# origin: blind
# subtle: yes
# mistake: linear-extent
"""Rebuilds the coordinates with linspace; inner cells are misplaced on longer grids."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    xs = np.linspace(gammas[0], gammas[-1], len(gammas))
    ys = np.linspace(Cs[0], Cs[-1], len(Cs))
    mesh = ax.pcolormesh(xs, ys, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
