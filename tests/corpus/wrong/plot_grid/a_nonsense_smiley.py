# origin: blind
# subtle: no
# mistake: none
"""Writes a greeting on the axes."""


def plot_grid(ax, Cs, gammas, scores):
    ax.text(0.5, 0.5, "hello", ha="center")
