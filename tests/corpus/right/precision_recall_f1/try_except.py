# origin: blind
"""Python integers, with ZeroDivisionError caught; zeros are ints."""


def _ratio_or_zero(top, bottom):
    try:
        return top / bottom
    except ZeroDivisionError:
        print("empty denominator")
        return 0


def precision_recall_f1(y_true, y_pred):
    real = {i for i, label in enumerate(y_true) if label == 1}
    flagged = {i for i, label in enumerate(y_pred) if label == 1}
    p = _ratio_or_zero(len(real & flagged), len(flagged))
    r = _ratio_or_zero(len(real & flagged), len(real))
    return [p, r, _ratio_or_zero(2 * p * r, p + r)]
