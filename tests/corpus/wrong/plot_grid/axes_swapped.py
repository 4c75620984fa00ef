# origin: blind
# subtle: no
# mistake: axes-swapped
"""Puts C on x and gamma on y; shows whenever the grids differ."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(Cs, gammas, scores.T, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("C")
    ax.set_ylabel("gamma")
    ax.figure.colorbar(mesh, ax=ax)
