# origin: blind
"""Hands over transposed, reversed scores with coordinate arrays to match."""

import math

import numpy as np


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    x, y = np.meshgrid(_log_cell_edges(gammas)[::-1], _log_cell_edges(Cs)[::-1], indexing="ij")
    ax.pcolormesh(x, y, scores[::-1, ::-1].T, cmap="coolwarm")
    ax.set(xscale="log", yscale="log")
    return "done"
