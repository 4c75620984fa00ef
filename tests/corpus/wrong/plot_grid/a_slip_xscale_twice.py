# origin: blind
# subtle: no
# mistake: linear-axes
"""set_xscale twice: the C axis stays linear."""


def plot_grid(ax, Cs, gammas, scores):
    x, y = gammas, Cs
    ax.pcolormesh(x, y, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_xscale("log")
    ax.set(xlabel="gamma", ylabel="C")
