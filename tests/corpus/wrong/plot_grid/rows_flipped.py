# origin: blind
# subtle: no
# mistake: flipped
"""Flips the rows out of imshow habit; high C gets the colours of low C."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores[::-1], shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
