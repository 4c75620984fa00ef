# origin: blind
"""Fits each distinct size once, largest first, and scores later; returns tuples."""

from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    fitted = {
        size: [clone(model).fit(X[t[:size]], y[t[:size]]) for t, _ in splits]
        for size in sorted(set(sizes), reverse=True)
    }

    def table(pick):
        return tuple(
            tuple(
                m.score(X[pick(size, *s)], y[pick(size, *s)])
                for m, s in zip(fitted[size], splits, strict=True)
            )
            for size in sizes
        )

    return table(lambda size, t, v: t[:size]), table(lambda size, t, v: v)
