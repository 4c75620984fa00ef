# origin: blind
# subtle: no
# mistake: one-grid-for-both
"""x for y: gamma is used on both axes, which raises unless the grid is square."""


def plot_grid(ax, Cs, gammas, scores):
    x, y = gammas, Cs
    ax.pcolormesh(x, x, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set(xlabel="gamma", ylabel="C")
