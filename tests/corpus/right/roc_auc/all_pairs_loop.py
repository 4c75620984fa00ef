# origin: blind
"""A pure Python loop over all the pairs."""


def roc_auc(y_true, scores):
    positives = scores[y_true == 1].tolist()
    negatives = scores[y_true != 1].tolist()
    wins = 0
    for p in positives:
        for n in negatives:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / len(positives) / len(negatives)
