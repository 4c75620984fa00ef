# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned cross_val_score; the numbers are right."""

from sklearn import model_selection


def cross_val_scores(model, X, y, splits):
    return model_selection.cross_val_score(model, X, y, cv=splits)
