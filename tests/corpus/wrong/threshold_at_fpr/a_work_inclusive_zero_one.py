# origin: blind
# subtle: no
# mistake: inclusive-threshold label-coding
"""Two faults: flags with >= instead of >, and only 0 counts as negative."""


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = [s for s, label in zip(scores, y_true) if label == 0]
    for threshold in sorted(set(scores)):
        false_alarms = 0
        for s in negatives:
            if s >= threshold:
                false_alarms += 1
        if false_alarms / len(negatives) <= max_fpr:
            return threshold
    return max(scores)
