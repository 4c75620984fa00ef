# origin: blind
# subtle: yes
# mistake: linear-axes
"""Uses symlog, which looks like log above 1 but is linear for small values."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores, shading="nearest")
    ax.set_xscale("symlog")
    ax.set_yscale("symlog")
    ax.set_xlabel("gamma")
    ax.set_ylabel("C")
    ax.figure.colorbar(mesh, ax=ax)
