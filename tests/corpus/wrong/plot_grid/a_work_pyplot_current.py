# origin: blind
# subtle: yes
# mistake: other-axes
"""Draws on pyplot's current axes instead of the given ones."""

import matplotlib.pyplot as plt


def plot_grid(ax, Cs, gammas, scores):
    plt.pcolormesh(gammas, Cs, scores, shading="auto")
    plt.xscale("log")
    plt.yscale("log")
    plt.xlabel("gamma")
    plt.ylabel("C")
