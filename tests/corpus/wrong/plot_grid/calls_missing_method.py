# origin: informed
# subtle: no
# mistake: pyplot-name-on-axes
"""Calls a function of seaborn as if the axes had it."""


def plot_grid(ax, Cs, gammas, scores):
    ax.heatmap(scores)
    ax.set(xscale="log", yscale="log")
