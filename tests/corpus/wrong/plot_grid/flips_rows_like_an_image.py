# origin: blind
# subtle: no
# mistake: flipped
"""Flips the rows as one would for imshow."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, np.flipud(scores), shading="nearest")
    ax.set(xscale="log", yscale="log", xlabel="gamma", ylabel="C")
