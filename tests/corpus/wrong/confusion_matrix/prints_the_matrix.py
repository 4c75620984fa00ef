# origin: informed
# subtle: no
# mistake: prints-result
"""Prints the matrix."""


def confusion_matrix(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    tn, fp, fn, tp = (~t & ~p).sum(), (~t & p).sum(), (t & ~p).sum(), (t & p).sum()
    print([[tn, fp], [fn, tp]])
