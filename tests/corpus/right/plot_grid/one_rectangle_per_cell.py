# origin: holdout
"""Draws a coloured rectangle for each cell."""

import numpy as np
from matplotlib import colormaps, colors, patches


def plot_grid(ax, Cs, gammas, scores):
    a, b = np.sqrt(gammas[1] / gammas[0]), np.sqrt(Cs[1] / Cs[0])
    norm = colors.Normalize(scores.min(), scores.max())
    for (i, j), s in np.ndenumerate(scores):
        ax.add_patch(
            patches.Rectangle(
                (gammas[j] / a, Cs[i] / b),
                gammas[j] * (a - 1 / a),
                Cs[i] * (b - 1 / b),
                facecolor=colormaps["viridis"](norm(s)),
                linewidth=0,
            )
        )
    ax.set(
        xscale="log",
        yscale="log",
        xlim=(gammas[0] / a, gammas[-1] * a),
        ylim=(Cs[0] / b, Cs[-1] * b),
    )
