# origin: blind
# subtle: yes
# mistake: wrong-reshape
"""Flattens by column and reshapes by row; the picture has the right shape but
mixed cells."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores.T.reshape(len(Cs), len(gammas)), shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
