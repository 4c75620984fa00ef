# origin: blind
"""Recounts the flagged samples at every score, keeping repeated points; returns lists."""


def roc_curve(y_true, scores):
    positives = [s for s, label in zip(scores, y_true) if label == 1]
    negatives = [s for s, label in zip(scores, y_true) if label != 1]
    fpr, tpr = [0], [0]
    for threshold in sorted(scores, reverse=True):
        fpr.append(sum(1 for s in negatives if s >= threshold) / len(negatives))
        tpr.append(sum(1 for s in positives if s >= threshold) / len(positives))
    return fpr, tpr
