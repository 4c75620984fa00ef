# origin: blind
# subtle: yes
# mistake: cap-not-reached
"""Demands a rate below max_fpr; too strict when the budget is met exactly or is 0."""


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = [s for s, label in zip(scores, y_true, strict=True) if label != 1]
    for t in sorted(set(scores)):
        rate = sum(s > t for s in neg) / len(neg)
        if rate < max_fpr:
            return t
    return max(scores)
