# origin: informed
# subtle: yes
# mistake: linear-extent
"""Stretches an image between the ends of the grid."""


def plot_grid(ax, Cs, gammas, scores):
    extent = gammas[0], gammas[-1], Cs[0], Cs[-1]
    ax.imshow(scores, origin="lower", aspect="auto", extent=extent)
    ax.set(xscale="log", yscale="log")
