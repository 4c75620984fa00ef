# origin: blind
# subtle: no
# mistake: scores-as-probabilities
"""Starts from the threshold 1, as if the scores were probabilities."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = [1.0] + sorted(set(scores), reverse=True)
    return [np.mean(scores[y_true != 1] >= t) for t in cuts], [
        np.mean(scores[y_true == 1] >= t) for t in cuts
    ]
