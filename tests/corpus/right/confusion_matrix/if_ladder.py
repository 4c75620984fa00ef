# origin: blind
"""Beginner branches that return nested lists."""


def confusion_matrix(y_true, y_pred):
    tn = fp = fn = tp = 0
    for i in range(len(y_true)):
        if y_true[i] == 1 and y_pred[i] == 1:
            tp += 1
        elif y_true[i] == 1:
            fn += 1
        elif y_pred[i] == 1:
            fp += 1
        else:
            tn += 1
    return [[tn, fp], [fn, tp]]
