# origin: holdout
# subtle: yes
# mistake: zero-denominator
"""Guards empty classes but not a zero sum of precision and recall."""


def precision_recall_f1(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    if not t.any() or not p.any():
        return 0.0, 0.0, 0.0
    a, b = t[p].mean(), p[t].mean()
    return a, b, 2 * a * b / (a + b)
