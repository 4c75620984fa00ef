# origin: blind
"""Draws a transposed table on matching 2-D coordinates, with the scales set first."""

import numpy as np
import pandas as pd


def plot_grid(ax, Cs, gammas, scores):
    ax.set_xscale("log")
    ax.set_yscale("log")
    x, y = np.meshgrid(gammas, Cs, indexing="ij")
    ax.pcolormesh(x, y, pd.DataFrame(scores).T.to_numpy(), shading="nearest")
    ax.set_title("Mean validation accuracy")
