# origin: holdout
"""Uses pcolor with geometric edges on base-two axes."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    def edges(v):
        r = np.sqrt(v[1] / v[0])
        return np.append(v / r, v[-1] * r)

    ax.set_xscale("log", base=2)
    ax.set_yscale("log", base=2)
    ax.figure.colorbar(ax.pcolor(edges(gammas), edges(Cs), scores, cmap="magma_r"), ax=ax)
