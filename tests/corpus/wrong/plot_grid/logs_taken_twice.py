# origin: blind
# subtle: no
# mistake: exponent-coordinates
"""Plots log10 of the values on log axes; no cell is at its true coordinates."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(np.log10(gammas), np.log10(Cs), scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
