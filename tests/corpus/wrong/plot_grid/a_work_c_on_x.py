# origin: blind
# subtle: no
# mistake: axes-swapped
"""Puts C on the x axis and gamma on the y axis."""


def plot_grid(ax, Cs, gammas, scores):
    x, y = Cs, gammas
    ax.pcolormesh(x, y, scores.T, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set(xlabel="C", ylabel="gamma")
