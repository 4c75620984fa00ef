# origin: blind
"""Works out geometric cell edges in a loop, draws with pcolor and adds a colour bar."""

import math


def cell_edges(values):
    half_step = math.sqrt(values[1] / values[0])
    edges = [values[0] / half_step]
    for value in values:
        edges.append(value * half_step)
    return edges


def plot_grid(ax, Cs, gammas, scores):
    cells = ax.pcolor(cell_edges(gammas), cell_edges(Cs), scores, cmap="magma")
    ax.set(xscale="log", yscale="log", xlabel="gamma", ylabel="C")
    ax.figure.colorbar(cells, ax=ax, label="accuracy")
    return cells
