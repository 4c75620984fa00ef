# origin: blind
# subtle: no
# mistake: other-axes
"""Sets the scales through pyplot, which may point to other axes."""

import matplotlib.pyplot as plt


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores)
    plt.xscale("log")
    plt.yscale("log")
