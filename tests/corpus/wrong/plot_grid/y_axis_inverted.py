# origin: blind
# subtle: yes
# mistake: inverted-axis
"""Inverts the y axis to look like a matrix; cells are right but C grows downward."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.invert_yaxis()
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
