# origin: informed
# subtle: yes
# mistake: colours-clipped
"""Fixes the colour range, so that low scores all look alike."""


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores, vmin=0.8, vmax=0.9)
    ax.set(xscale="log", yscale="log")
