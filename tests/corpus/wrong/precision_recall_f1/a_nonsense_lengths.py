# origin: blind
# subtle: no
# mistake: none
"""Returns the two lengths and their sum."""


def precision_recall_f1(y_true, y_pred):
    return len(y_true), len(y_pred), len(y_true) + len(y_pred)
