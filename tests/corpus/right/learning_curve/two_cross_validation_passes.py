# origin: blind
"""Calls the earlier cross-validation twice for each size."""

from ex02_cross_validation import cross_val_scores


def learning_curve(model, X, y, splits, sizes):
    train = [
        list(cross_val_scores(model, X, y, [(t[:s], t[:s]) for t, _ in splits])) for s in sizes
    ]
    val = [list(cross_val_scores(model, X, y, [(t[:s], v) for t, v in splits])) for s in sizes]
    return [train, val]
