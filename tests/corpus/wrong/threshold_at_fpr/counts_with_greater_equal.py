# origin: blind
# subtle: yes
# mistake: inclusive-threshold
"""Counts flags with >=; returns the next score up and loses it when it is a
positive."""


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = [s for s, label in zip(scores, y_true, strict=True) if label != 1]
    for t in sorted(set(scores)):
        rate = sum(s >= t for s in neg) / len(neg)
        if rate <= max_fpr:
            return t
    return max(scores)
