# origin: informed
# subtle: no
# mistake: flat-counts
"""Returns the counts in one row."""


def confusion_matrix(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    tn, fp, fn, tp = (~t & ~p).sum(), (~t & p).sum(), (t & ~p).sum(), (t & p).sum()
    return tn, fp, fn, tp
