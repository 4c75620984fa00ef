# origin: blind
"""Tries every score from the lowest up and returns the first that meets the cap."""


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = [s for s, label in zip(scores, y_true) if label != 1]
    for threshold in sorted(set(scores)):
        false_alarms = 0
        for s in negatives:
            if s > threshold:
                false_alarms += 1
        if false_alarms / len(negatives) <= max_fpr:
            return threshold
    return max(scores)
