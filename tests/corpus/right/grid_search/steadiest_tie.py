# origin: blind
"""Among tied means, prefers the cell whose folds vary least; imports inside the function."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    from exercises.ex02_cross_validation import cross_val_scores as folds_of

    cube = np.array(
        [[folds_of(make_model(C, g), X, y, splits) for g in gammas] for C in Cs], dtype=float
    )
    scores = cube.mean(axis=2)
    spread = np.where(scores >= scores.max() - 1e-14, cube.std(axis=2), np.inf)
    i, j = divmod(int(spread.argmin()), len(gammas))
    return Cs[i], gammas[j], scores
