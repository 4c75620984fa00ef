# origin: blind
# subtle: yes
# mistake: cells-out-of-view
"""Fixes the top of the C axis at 1,000, which hides larger values."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    def edges(values):
        half = (values[1] / values[0]) ** 0.5
        return np.append(values / half, values[-1] * half)

    mesh = ax.pcolormesh(edges(gammas), edges(Cs), scores)
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_ylim(edges(Cs)[0], 1000)
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
