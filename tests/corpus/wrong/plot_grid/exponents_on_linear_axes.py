# origin: holdout
# subtle: no
# mistake: exponent-coordinates
"""Plots the exponents on linear axes."""

import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(np.log10(gammas), np.log10(Cs), scores)
    ax.set(xlabel="log gamma", ylabel="log C")
