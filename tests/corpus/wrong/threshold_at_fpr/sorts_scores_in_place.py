# origin: blind
# subtle: yes
# mistake: changed-input
"""Sorts the caller's scores to get candidates; the threshold is right."""


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = [s for s, label in zip(scores, y_true, strict=True) if label != 1]
    scores.sort()
    for t in scores:
        rate = sum(s > t for s in neg) / len(neg)
        if rate <= max_fpr:
            return t
    return max(scores)
