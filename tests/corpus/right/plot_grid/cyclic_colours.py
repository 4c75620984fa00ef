# origin: informed
"""A colour map whose two ends meet."""


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores, cmap="twilight")
    ax.set(xscale="log", yscale="log")
