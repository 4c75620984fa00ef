# origin: blind
# subtle: yes
# mistake: tie-not-half assumes-zero-one
"""Two faults: only 0 counts as negative, and tied pairs count as nothing."""


def roc_auc(y_true, scores):
    wins = pairs = 0
    for positive in scores[y_true == 1].tolist():
        for negative in scores[y_true == 0].tolist():
            pairs += 1
            if positive > negative:
                wins += 1
    return wins / pairs
