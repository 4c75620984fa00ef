# origin: blind
"""Selects the axes with plt.sca, shades smoothly and stars the winner."""

import matplotlib.pyplot as plt
import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    plt.sca(ax)
    plt.loglog()
    plt.pcolormesh(gammas, Cs, scores, shading="gouraud", cmap="Blues")
    plt.colorbar(orientation="horizontal", label="accuracy")
    i, j = np.unravel_index(scores.argmax(), scores.shape)
    plt.plot(gammas[j], Cs[i], "r*", markersize=12)
