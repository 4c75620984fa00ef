# origin: blind
"""Geometric edges, a number in each cell, a star on the winner and a colour bar."""

import math

import numpy as np


def _log_cell_edges(values):
    half = math.sqrt(values[1] / values[0])
    return np.append(values / half, values[-1] * half)


def plot_grid(ax, Cs, gammas, scores):
    ax.set(xscale="log", yscale="log", xlabel="gamma", ylabel="C", title="Mean accuracy")
    mesh = ax.pcolormesh(_log_cell_edges(gammas), _log_cell_edges(Cs), scores, cmap="magma")
    for (i, j), score in np.ndenumerate(scores):
        ax.text(
            gammas[j], Cs[i], f"{score:.2f}", ha="center", va="center", color="white", fontsize=7
        )
    i, j = np.unravel_index(np.argmax(scores), scores.shape)
    ax.scatter([gammas[j]], [Cs[i]], marker="*", s=200, color="red")
    ax.figure.colorbar(mesh, ax=ax, label="accuracy")
    return mesh
