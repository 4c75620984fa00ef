# origin: blind
"""Uses sets of row numbers and catches division by zero."""


def _ratio(a, b):
    try:
        return a / b
    except ZeroDivisionError:
        return 0


def precision_recall_f1(y_true, y_pred):
    real = {i for i, v in enumerate(y_true) if v == 1}
    said = {i for i, v in enumerate(y_pred) if v == 1}
    hit = len(real & said)
    return [_ratio(hit, len(said)), _ratio(hit, len(real)), _ratio(2 * hit, len(real) + len(said))]
