# origin: holdout
# subtle: yes
# mistake: transposed
"""Guesses the orientation from the shape, which transposes square grids."""


def plot_grid(ax, Cs, gammas, scores):
    if scores.shape[0] == len(gammas):
        scores = scores.T
    ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.loglog()
