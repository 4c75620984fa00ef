"""ROC and AUC

A classifier gives each sample a score, and a threshold turns the scores into decisions. The ROC
curve shows what every possible threshold would do. The area under it sums up how well the scores
rank the positives above the negatives.
"""

import numpy as np


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Trace the false and true positive rates as the threshold falls past every score.

    A threshold above all the scores flags nothing: the point (0, 0). As it falls, each positive
    that it passes moves the curve up, and each negative moves it right. No threshold can separate
    equal scores, so they move the curve together, in one straight step.

    Parameters
    ----------
    y_true : array of shape (n,)
        The labels, {0, 1} or {-1, +1}. The positive class is 1, and both classes are present.
    scores : array of shape (n,)
        Finite numbers of any size or sign, in any order. Higher means more likely positive.

    Returns
    -------
    fpr, tpr : 1-D arrays of the same length
        The fraction of the negatives, and of the positives, that each threshold flags, in order
        from (0, 0) to (1, 1), both included. You may keep or drop a point that is repeated, or
        that lies on the straight line between its neighbours. If a score is beyond 2**53,
        where adding 1 changes nothing, you may leave out either end.

    Notes
    -----
    Arrays may be float64, or int64 of at most 2**53. Only equal scores tie, and distinct ones may
    be as close as 1e-7. Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics`` (its submodules included), ``roc_curve``, ``det_curve`` and
    ``RocCurveDisplay``.

    Examples
    --------
    >>> fpr, tpr = roc_curve(np.array([0, 1, 0, 1]), np.array([-2.0, 0.5, 0.5, 3.0]))
    >>> np.unique(np.column_stack([fpr, tpr]), axis=0).round(3).tolist()
    [[0.0, 0.0], [0.0, 0.5], [0.5, 1.0], [1.0, 1.0]]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Give the probability that a random positive outscores a random negative.

    This equals the area under the ROC curve. It is 1 for a perfect ranking, about 0.5 for
    guessing and 0 for a ranking that is exactly backwards. Only the order of the scores matters.

    Parameters
    ----------
    y_true : array of shape (n,)
        The labels, {0, 1} or {-1, +1}. The positive class is 1, and both classes are present.
    scores : array of shape (n,)
        Finite numbers of any size or sign, in any order. Higher means more likely positive.

    Returns
    -------
    auc : float
        The fraction of all (positive, negative) pairs in which the positive has the higher score.
        A tied pair counts as half.

    Notes
    -----
    Arrays may be float64, or int64 of at most 2**53. Only equal scores tie, and distinct ones may
    be as close as 1e-7. Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics`` (its submodules included), ``roc_auc_score`` and ``RocCurveDisplay``.

    Examples
    --------
    Of the four pairs, three are in the right order and one is tied.

    >>> round(float(roc_auc(np.array([0, 1, 0, 1]), np.array([-2.0, 0.5, 0.5, 3.0]))), 3)
    0.875
    """
    # YOUR CODE HERE
    raise NotImplementedError
