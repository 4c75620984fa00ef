# origin: blind
# subtle: no
# mistake: index-coordinates linear-axes inverted-axis
"""Two faults: linear axes of positions with the values only as tick labels, and C grows
downwards."""


def plot_grid(ax, Cs, gammas, scores):
    image = ax.imshow(scores, interpolation="nearest", cmap="hot")
    ax.set_xticks(range(len(gammas)), [f"{gamma:.2g}" for gamma in gammas], rotation=45)
    ax.set_yticks(range(len(Cs)), [f"{C:.2g}" for C in Cs])
    ax.figure.colorbar(image, ax=ax)
