# origin: blind
# subtle: yes
# mistake: transposed
"""Guesses the orientation from the shape; transposes square grids only."""


def plot_grid(ax, Cs, gammas, scores):
    if scores.shape == (len(gammas), len(Cs)):
        scores = scores.T
    mesh = ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
