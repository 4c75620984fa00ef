# origin: informed
# subtle: yes
# mistake: none
"""Colours each score by its place within its own row."""


def plot_grid(ax, Cs, gammas, scores):
    ax.pcolormesh(gammas, Cs, scores / scores.max(axis=1, keepdims=True))
    ax.set(xscale="log", yscale="log")
