# origin: blind
"""One threshold per sample, so tied scores repeat a point; returns lists."""


def roc_curve(y_true, scores):
    positives, negatives = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0], [0]
    for threshold in sorted(scores, reverse=True):
        fpr.append((negatives >= threshold).mean())
        tpr.append((positives >= threshold).mean())
    return [*fpr, 1], [*tpr, 1]
