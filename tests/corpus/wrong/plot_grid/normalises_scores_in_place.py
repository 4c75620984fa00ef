# origin: blind
# subtle: yes
# mistake: changed-input
"""Stretches the scores in place for contrast; the picture is right, the input
is changed."""


def plot_grid(ax, Cs, gammas, scores):
    scores -= scores.min()
    scores /= scores.max() or 1.0
    mesh = ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.set_xscale("log")
    ax.set_yscale("log")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
