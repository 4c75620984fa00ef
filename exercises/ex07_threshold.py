"""Choosing a threshold

A spam filter that loses real mail is worse than one that lets some spam through, so you cap the
false positive rate and catch what you can. The threshold is one more thing learnt from data, and
the test set must have no say in it. Throughout, a sample is flagged when ``score > threshold``.
"""

import numpy as np
from scipy.stats import binom
from sklearn.base import BaseEstimator, clone


def threshold_at_fpr(y_true: np.ndarray, scores: np.ndarray, max_fpr: float) -> float:
    """Find a threshold that catches as many positives as a cap on false alarms allows.

    A sample is flagged when ``score > threshold``, strictly. Lowering the threshold flags more of
    both classes, so the negatives decide how low it can go.

    Parameters
    ----------
    y_true : array of shape (n,)
        The labels, {0, 1} or {-1, +1}. The positive class is 1, and both classes are present.
    scores : array of shape (n,)
        Finite numbers of any size or sign, in any order. Higher means more likely positive.
    max_fpr : float
        The largest fraction of the negatives that may be flagged, with ``0 <= max_fpr < 1``.

    Returns
    -------
    threshold : float
        Any threshold that flags at most the fraction ``max_fpr`` of the negatives (exactly that
        fraction is allowed) and, among all that do, as many positives as possible.

    Notes
    -----
    Arrays may be float64, or int64 of at most 2**53. Only equal scores tie, and distinct ones may
    be as close as 1e-7. Where float rounding blurs the number of negatives allowed, as in
    0.29 * 100, either neighbour is right. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    One of the four negatives may be flagged, which lets two of the three positives be caught.

    >>> y_true, scores = np.array([0, 1, 0, 0, 1, 0, 1]), np.array([1, 2, 3, 4, 5, 6, 7])
    >>> scores[scores > threshold_at_fpr(y_true, scores, 0.25)].tolist()
    [5, 6, 7]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def evaluate_at_fpr(
    model: BaseEstimator,
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
    splits: list,
    max_fpr: float,
) -> tuple[float, float, float]:
    """Choose a threshold on the training set, and report what it does on the test set.

    A model is too sure of the rows that it was fitted on, so their scores give a misleading
    threshold. Use out-of-fold scores: each training row is scored by a model that was fitted on
    the ``train`` rows of the split that holds it out, and no others.

    Parameters
    ----------
    model : estimator
        Has ``fit`` and ``decision_function``, whose values are the scores. Clone it or refit it in
        place.
    X_train, y_train, X_test, y_test : arrays
        2-D features and 1-D labels, float64 or int64. The labels are {0, 1} or {-1, +1}, the
        positive class is 1, and both sets hold both classes.
    splits : list of (train, validation) index arrays
        Every training row is in exactly one validation fold. Folds may differ in size and come in
        any order, and ``train`` need not be sorted, nor hold all the other rows.
    max_fpr : float
        The largest fraction of the negatives that may be flagged, with ``0 <= max_fpr < 1``.

    Returns
    -------
    threshold : float
        Any threshold that is right for ``threshold_at_fpr`` on the out-of-fold scores of all the
        training rows, pooled.
    recall, fpr : float
        The fractions of the test set's positives and negatives with ``score > threshold``, scored
        by the model refitted on the whole training set. This ``fpr`` may well exceed ``max_fpr``.

    Notes
    -----
    Neither a fit nor the choice of threshold may use the test set. Give the model the rows as they
    are, with no scaling of your own. Leave the input arrays and ``splits`` unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = np.array([[-2], [2], [-1], [1]]), np.array([0, 1, 0, 1])
    >>> splits = [(np.array([2, 3]), np.array([0, 1])), (np.array([0, 1]), np.array([2, 3]))]
    >>> X_test, y_test = np.array([[-9], [8], [7], [9]]), np.array([0, 0, 1, 1])
    >>> _, recall, fpr = evaluate_at_fpr(LogisticRegression(), X, y, X_test, y_test, splits, 0.0)
    >>> round(float(recall), 3), round(float(fpr), 3)
    (1.0, 0.5)
    """
    # YOUR CODE HERE
    raise NotImplementedError


def safe_threshold(negative_scores: np.ndarray, max_fpr: float, delta: float) -> float:
    """Bonus: find a threshold that is unlikely to break the cap on new data.

    A threshold that just meets the cap on one sample breaks it on new data about half the time.
    Put the n scores in rising order and take the k-th, counting from 1, as the threshold. The
    chance that its true false positive rate exceeds ``max_fpr`` is
    ``P(Binomial(n, 1 - max_fpr) >= k)``, whatever the distribution of continuous scores. This is
    the Neyman-Pearson order statistic of Tong, Feng and Li (2018).

    Parameters
    ----------
    negative_scores : array of shape (n,)
        Finite scores of held-out negatives, float64 or int64, in any order. Tied scores keep
        separate ranks. n may be in the thousands.
    max_fpr : float
        The cap on the true false positive rate, strictly between 0 and 1.
    delta : float
        The chance of breaking the cap that you accept, at least 1e-9 and less than 1.

    Returns
    -------
    threshold : float
        The lowest of the given scores whose chance is at most ``delta``, or positive infinity if
        there is none.

    Notes
    -----
    Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    With four scores and a cap of 0.5, the chances are 15/16, 11/16, 5/16 and 1/16.

    >>> scores = np.array([4.0, 1.0, 3.0, 2.0])
    >>> [round(float(safe_threshold(scores, 0.5, delta)), 3) for delta in (0.4, 0.1, 0.05)]
    [3.0, 4.0, inf]
    """
    # YOUR CODE HERE
    raise NotImplementedError
