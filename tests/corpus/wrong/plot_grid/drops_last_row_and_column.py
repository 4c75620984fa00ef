# origin: blind
# subtle: yes
# mistake: points-as-corners
"""Treats grid values as cell edges and trims the scores; the last row and
column vanish."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores[:-1, :-1], shading="flat")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
