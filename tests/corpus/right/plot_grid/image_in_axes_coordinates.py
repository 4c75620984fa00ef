# origin: blind
"""imshow stretched over the axes, whose log limits put each pixel at its true place."""

import math

import numpy as np


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    ax.imshow(
        scores,
        origin="lower",
        extent=(0, 1, 0, 1),
        transform=ax.transAxes,
        aspect="auto",
        interpolation="nearest",
    )
    ax.set_xlim(_log_cell_edges(gammas)[[0, -1]])
    ax.set_ylim(_log_cell_edges(Cs)[[0, -1]])
    ax.set_xscale("log")
    ax.set_yscale("log")
