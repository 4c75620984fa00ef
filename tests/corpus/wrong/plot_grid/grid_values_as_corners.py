# origin: holdout
# subtle: yes
# mistake: points-as-corners
"""Uses the grid values as cell corners and drops the last row and column."""


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores[:-1, :-1], shading="flat")
    ax.set(xscale="log", yscale="log")
