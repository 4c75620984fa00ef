# origin: informed
"""Smooth shading, a rainbow, and the calls that end a script."""

import matplotlib.pyplot as plt


def plot_grid(ax, Cs, gammas, scores):
    plt.sca(ax)
    plt.pcolormesh(gammas, Cs, scores, shading="gouraud", cmap="jet")
    plt.loglog()
    plt.colorbar()
    plt.tight_layout()
    plt.show()
