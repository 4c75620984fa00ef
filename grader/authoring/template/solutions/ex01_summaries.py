"""Summaries

Two numbers that describe a sample: where it lies, and how widely it is spread.
"""


def median(values: list[float]) -> float:
    """Give the middle value, or the mean of the two middle values if their count is even.

    There is at least one value, in any order. Leave the list unchanged.

    Banned: ``numpy.median`` and ``statistics.median``.

    >>> median([8, 1, 2, 20])
    5.0
    """
    ### BEGIN SOLUTION
    ordered, count = sorted(values), len(values)
    return (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    ### END SOLUTION


def variance(values: list[float]) -> float:
    """Give the sample variance: the sum of squared distances from the mean, over n - 1.

    There are at least two values. Leave the list unchanged.

    Banned: ``var`` and ``std`` from ``numpy``, and ``variance`` and ``stdev`` from ``statistics``.

    >>> variance([1, 3])
    2.0
    """
    ### BEGIN SOLUTION
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)
    ### END SOLUTION
