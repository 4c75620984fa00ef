# origin: blind
"""Draws each cell as a coloured bar and adds a colour bar."""

import matplotlib.pyplot as plt
import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    mapper = plt.cm.ScalarMappable(plt.Normalize(scores.min(), scores.max()), "magma")
    rx, ry = np.sqrt(gammas[1] / gammas[0]), np.sqrt(Cs[1] / Cs[0])
    for i, c in enumerate(Cs):
        ax.bar(
            gammas / rx,
            c * (ry - 1 / ry),
            width=gammas * (rx - 1 / rx),
            bottom=c / ry,
            align="edge",
            color=mapper.to_rgba(scores[i]),
        )
    ax.set(
        xscale="log",
        yscale="log",
        xlim=(gammas[0] / rx, gammas[-1] * rx),
        ylim=(Cs[0] / ry, Cs[-1] * ry),
    )
    ax.figure.colorbar(mapper, ax=ax)
