# origin: blind
"""Uses the statistics module, and returns a named tuple."""

from statistics import fmean, harmonic_mean
from typing import NamedTuple


class QualityTriple(NamedTuple):
    precision: float
    recall: float
    f1: float


def precision_recall_f1(y_true, y_pred):
    p = fmean((y_true[y_pred == 1] == 1).tolist() or [0])
    r = fmean((y_pred[y_true == 1] == 1).tolist() or [0])
    return QualityTriple(p, r, harmonic_mean([p, r]))
