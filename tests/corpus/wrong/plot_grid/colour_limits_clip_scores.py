# origin: blind
# subtle: yes
# mistake: colours-clipped
"""Hard-codes the colour range, so that all scores below 0.9 look alike."""


def plot_grid(ax, Cs, gammas, scores):
    mesh = ax.pcolormesh(gammas, Cs, scores, vmin=0.9, vmax=1.0)
    ax.loglog()
    ax.figure.colorbar(mesh, ax=ax)
