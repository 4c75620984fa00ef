# origin: blind
"""Colours from 0 to 1, with grid lines, a dot on each cell and pyplot's colour bar below."""

import matplotlib.pyplot as plt
import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    x, y = np.meshgrid(gammas, Cs)
    mesh = ax.pcolormesh(x, y, scores, shading="nearest", vmin=0, vmax=1)
    ax.plot(x.ravel(), y.ravel(), "k.", markersize=3)
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xticks(gammas, [f"{g:.2g}" for g in gammas])
    ax.grid(True, color="white", linewidth=0.5)
    plt.colorbar(mesh, ax=ax, orientation="horizontal")
