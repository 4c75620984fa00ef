# origin: blind
"""Compares every positive with every negative in two loops."""


def roc_auc(y_true, scores):
    wins = pairs = 0
    for positive in scores[y_true == 1].tolist():
        for negative in scores[y_true != 1].tolist():
            pairs += 1
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / pairs
