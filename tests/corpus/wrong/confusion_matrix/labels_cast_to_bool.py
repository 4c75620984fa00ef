# origin: holdout
# subtle: no
# mistake: assumes-zero-one
"""Casts labels to booleans, so -1 becomes positive."""


def confusion_matrix(y_true, y_pred):
    t, p = y_true.astype(bool), y_pred.astype(bool)
    return [[sum(~t & ~p), sum(~t & p)], [sum(t & ~p), sum(t & p)]]
