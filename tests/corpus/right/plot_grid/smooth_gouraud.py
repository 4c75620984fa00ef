# origin: blind
"""Smooth shading, padded so that the outer cells are whole."""

import math

import numpy as np


def _pad_half_step(values):
    half = math.sqrt(values[1] / values[0])
    return np.r_[values[0] / half, values, values[-1] * half]


def plot_grid(ax, Cs, gammas, scores):
    ax.set(xscale="log", yscale="log")
    ax.pcolormesh(
        _pad_half_step(gammas),
        _pad_half_step(Cs),
        np.pad(scores, 1, mode="edge"),
        shading="gouraud",
    )
