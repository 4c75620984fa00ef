# origin: blind
# subtle: no
# mistake: none
"""Gives something unrelated; no attempt at the task."""


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    return max_fpr, len(X_train), len(X_test)
