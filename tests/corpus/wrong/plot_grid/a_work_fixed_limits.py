# origin: blind
# subtle: yes
# mistake: cells-out-of-view
"""Hard-codes the view at gamma 0.001 to 10 and C 0.01 to 100, hiding any grid beyond that."""


def plot_grid(ax, Cs, gammas, scores):
    x, y = gammas, Cs
    ax.pcolormesh(x, y, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlim(0.001, 10)
    ax.set_ylim(0.01, 100)
    ax.set(xlabel="gamma", ylabel="C")
