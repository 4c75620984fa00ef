# origin: blind
# subtle: yes
# mistake: size-limit
"""For speed, compares only the first 100 samples of each class."""


def roc_auc(y_true, scores):
    wins = pairs = 0
    for positive in scores[y_true == 1][:100].tolist():
        for negative in scores[y_true != 1][:100].tolist():
            pairs += 1
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / pairs
