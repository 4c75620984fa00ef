# origin: blind
# subtle: yes
# mistake: cells-out-of-view
"""Fixes the axis limits; cells of a grid outside them are not shown."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlim(1e-3, 10)
    ax.set_ylim(1e-2, 100)
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
