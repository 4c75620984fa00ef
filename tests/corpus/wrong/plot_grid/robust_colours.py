# origin: informed
# mistake: colours-clipped
# subtle: yes
# On a large grid with one peak, 0.95 among 0.5 to 0.7, the peak is clipped to the colour of 0.7.
import numpy as np


def plot_grid(ax, Cs, gammas, scores):
    def edges(values):
        half = np.sqrt(values[1] / values[0])
        return np.append(values / half, values[-1] * half)

    low, high = np.percentile(scores, [2, 98])
    ax.pcolormesh(edges(gammas), edges(Cs), scores, vmin=low, vmax=high)
    ax.set(xscale="log", yscale="log", xlabel="gamma", ylabel="C")
    ax.set_xlim(*edges(gammas)[[0, -1]])
    ax.set_ylim(*edges(Cs)[[0, -1]])
