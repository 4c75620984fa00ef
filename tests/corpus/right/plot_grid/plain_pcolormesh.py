# origin: blind
"""The plain pcolormesh call, with the scales set by ax.loglog."""


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores)
    ax.loglog()
