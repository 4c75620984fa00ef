# origin: blind
# subtle: yes
# mistake: other-axes
"""Draws through pyplot; wrong when ax is not the current axes."""

import matplotlib.pyplot as plt


def plot_grid(ax, Cs, gammas, scores):
    plt.pcolormesh(gammas, Cs, scores)
    plt.xscale("log")
    plt.yscale("log")
