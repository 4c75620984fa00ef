# origin: holdout
# subtle: no
# mistake: recall-formula
"""Divides recall by the predicted positives."""


def precision_recall_f1(y_true, y_pred):
    tp = fp = fn = 0
    for truth, guess in zip(y_true, y_pred):
        if truth == 1 and guess == 1:
            tp += 1
        elif guess == 1:
            fp += 1
        elif truth == 1:
            fn += 1
    precision = tp / (tp + fp) if tp + fp else 0
    recall = tp / (tp + fp) if tp + fn else 0
    f1 = 2 * precision * recall / (precision + recall) if tp else 0
    return [precision, recall, f1]
