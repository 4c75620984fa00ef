# origin: blind
# subtle: no
# mistake: assumes-zero-one
"""Casts the labels to booleans, which makes -1 positive."""


def precision_recall_f1(y_true, y_pred):
    t, p = y_true.astype(bool), y_pred.astype(bool)
    tp = (t & p).sum()
    return (tp / p.sum(), tp / t.sum(), 2 * tp / (t.sum() + p.sum())) if tp else (0, 0, 0)
