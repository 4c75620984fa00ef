# origin: blind
# subtle: no
# mistake: index-coordinates
"""Draws by index and relabels the ticks; the axes are neither log nor in true
coordinates."""


def plot_grid(ax, Cs, gammas, scores):
    ax.imshow(scores, origin="lower", aspect="auto")
    ax.set_xticks(range(len(gammas)), [f"{g:g}" for g in gammas])
    ax.set_yticks(range(len(Cs)), [f"{c:g}" for c in Cs])
