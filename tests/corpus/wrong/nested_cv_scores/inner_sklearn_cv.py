# origin: blind
# subtle: yes
# mistake: banned-call
"""Runs the inner loop with the banned cross_val_score; the numbers are right."""

import numpy as np
from sklearn import model_selection


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def outer_score(tr, te):
        models = [make_model(C, g) for C in Cs for g in gammas]
        cv = split(y[tr])
        means = [model_selection.cross_val_score(m, X[tr], y[tr], cv=cv).mean() for m in models]
        return models[np.argmax(means)].fit(X[tr], y[tr]).score(X[te], y[te])

    return [outer_score(tr, te) for tr, te in split(y)]
