# origin: blind
"""A generator of tail chances in 120-digit decimals."""

import math
from decimal import Decimal, localcontext

import numpy as np


def _decimal_tails(n, miss):
    term, tail = (1 - miss) ** n, 0
    for j in range(n):
        tail += term
        yield tail
        term = term * (n - j) * miss / ((j + 1) * (1 - miss))


def safe_threshold(negative_scores, max_fpr, delta, digits=120):
    with localcontext(prec=digits):
        limit = Decimal(float(delta))
        safe = sum(
            tail <= limit for tail in _decimal_tails(len(negative_scores), Decimal(float(max_fpr)))
        )
    return float(np.sort(negative_scores)[-safe]) if safe else math.inf
