# origin: informed
# subtle: no
# mistake: size-limit
"""Draws at most ten values of C."""


def plot_grid(ax, Cs, gammas, scores):
    ax.set(xscale="log", yscale="log")
    ax.pcolormesh(gammas, Cs[:10], scores[:10])
