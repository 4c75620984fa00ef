"""Is it really better?

One model scores 0.88 and another 0.86. Before you announce a winner, find out what no model at all
would score, compare the two on the same rows, and say how large the difference could really be.
Nothing is banned.
"""

import numpy as np
from scipy import stats
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import BaseCrossValidator


def baseline_scores(y: np.ndarray, splits: list) -> np.ndarray:
    """Cross-validate the model that ignores X, and always predicts the commonest training label.

    Parameters
    ----------
    y : array of shape (n,)
        The labels: integers of any sign and size, or strings. There may be any number of classes.
    splits : list of (train, validation) index arrays
        One split or more. Neither side is empty, and some rows may be in neither.

    Returns
    -------
    scores : array of shape (len(splits),)
        For each split in order, the share of its validation rows that have the label which is
        commonest in its training rows. Of labels that tie, take the one that sorts first.

    Notes
    -----
    Do not round. Leave ``y`` and ``splits`` unchanged.

    Examples
    --------
    >>> y = np.array([1, 1, 0, 0, 0, 1])
    >>> first, last = np.array([0, 1, 2]), np.array([3, 4, 5])
    >>> np.allclose(baseline_scores(y, [(first, last)]), [1 / 3])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError


def paired_differences(
    first: BaseEstimator,
    second: BaseEstimator,
    X: np.ndarray,
    y: np.ndarray,
    cv: BaseCrossValidator,
) -> np.ndarray:
    """Cross-validate two models on the very same splits, and compare them split by split.

    Parameters
    ----------
    first, second : estimator
        Each has ``fit``, ``predict`` and ``score`` (accuracy). Clone them or refit them in place.
    X : array of shape (n, d)
    y : array of shape (n,)
    cv : scikit-learn splitter
        ``cv.split(X, y)`` yields (train, validation) index arrays. It may shuffle afresh each time
        that it is called. Take the splits from one such call, and do not change its settings.

    Returns
    -------
    differences : array with one number for each split
        In the order of the splits, the validation accuracy of ``first`` less that of ``second``,
        when both are fitted on that split's training rows.

    Notes
    -----
    The models may get the rows in any order. Do not round. Leave the input arrays unchanged.

    Examples
    --------
    On the same splits, a model is exactly as good as itself.

    >>> from sklearn.model_selection import KFold
    >>> from sklearn.svm import SVC
    >>> X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2
    >>> np.allclose(paired_differences(SVC(), SVC(), X, y, KFold(3, shuffle=True)), [0, 0, 0])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError


def corrected_interval(
    differences: np.ndarray, n_train: int, n_validation: int, confidence: float
) -> tuple[float, float]:
    """Give an interval for the mean difference that allows for the overlap between splits.

    For k differences with sample variance s² (which divides by k - 1), the standard error is the
    square root of ``s² * (1 / k + n_validation / n_train)``. The interval reaches t standard errors
    to each side of the mean. Student's t distribution with k - 1 degrees of freedom has the share
    ``confidence`` between -t and t.

    Parameters
    ----------
    differences : float array of shape (k,)
        One for each split, and at least two, in any unit. They may all be equal.
    n_train, n_validation : int
        The numbers of rows on the two sides of one split.
    confidence : float
        Strictly between 0 and 1, such as 0.95.

    Returns
    -------
    low, high : float
        The ends of the interval. If all the differences are equal, both ends are that value.

    Notes
    -----
    Do not round, and do not clip the ends. Leave ``differences`` unchanged.

    Examples
    --------
    >>> low, high = corrected_interval(np.array([0.01, 0.03, 0.02, 0.05, -0.01]), 80, 20, 0.95)
    >>> round(float(low), 3), round(float(high), 3)
    (-0.022, 0.062)
    """
    # YOUR CODE HERE
    raise NotImplementedError
