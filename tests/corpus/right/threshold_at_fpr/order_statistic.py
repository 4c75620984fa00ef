# origin: blind
"""Picks a negative's score by an exact fractional budget."""

import math
from fractions import Fraction


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = sorted(scores[y_true != 1].tolist(), reverse=True)
    return negatives[math.floor(Fraction(float(max_fpr)) * len(negatives))]
