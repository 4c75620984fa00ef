# origin: holdout
"""Bisects over ranks with the mirrored binomial."""

import bisect

from scipy import stats


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    i = bisect.bisect_left(
        range(1, n + 1), True, key=lambda k: bool(stats.binom.cdf(n - k, n, max_fpr) <= delta)
    )
    return (sorted(negative_scores.tolist()) + [float("inf")])[i]
