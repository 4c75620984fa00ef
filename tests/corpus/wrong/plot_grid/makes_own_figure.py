# origin: blind
# subtle: no
# mistake: other-axes
"""Makes a new figure, so the given axes stay empty."""

import matplotlib.pyplot as plt


def plot_grid(ax, Cs, gammas, scores):
    fig, ax = plt.subplots()
    ax.pcolormesh(gammas, Cs, scores)
    ax.set(xscale="log", yscale="log")
    return fig
