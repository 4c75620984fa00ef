# origin: blind
"""Adds fold accuracies as exact fractions, and returns tuples of floats."""

from fractions import Fraction


def _exact_mean_accuracy(model, X, y, splits):
    hits = [
        Fraction(int((model.fit(X[t], y[t]).predict(X[v]) == y[v]).sum()), len(v))
        for t, v in splits
    ]
    return sum(hits) / len(hits)


def grid_search(make_model, Cs, gammas, X, y, splits):
    exact = {
        (C, g): _exact_mean_accuracy(make_model(C, gamma=g), X, y, splits)
        for C in Cs[::-1]
        for g in gammas
    }
    best_C, best_gamma = max(exact, key=exact.get)
    return best_C, best_gamma, tuple(tuple(float(exact[C, g]) for g in gammas) for C in Cs)
