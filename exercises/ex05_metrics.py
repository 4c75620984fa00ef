"""Precision and recall

When 1% of the samples are positive, a model that always says no is 99% accurate and useless.
Accuracy hides which kind of error a model makes. Here you count the kinds apart, and turn the
counts into precision, recall and F1.
"""

import numpy as np


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Count the four outcomes of a binary prediction.

    A false positive (FP) is a false alarm, and a false negative (FN) is a miss. True positives
    (TP) and true negatives (TN) are the right answers. The two errors rarely cost the same.

    Parameters
    ----------
    y_true, y_pred : arrays of shape (n,)
        The true and the predicted labels, int64 or float64: {0, 1} or {-1, +1}. The positive class
        is 1. Either class may be absent from either array.

    Returns
    -------
    counts : array of shape (2, 2)
        ``[[TN, FP], [FN, TP]]``: a row for each true class and a column for each predicted one,
        negative first. It is 2 x 2 even when a class is absent.

    Notes
    -----
    Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics`` (its submodules included), ``confusion_matrix``,
    ``multilabel_confusion_matrix``, ``contingency_matrix`` and ``ConfusionMatrixDisplay``.

    Examples
    --------
    >>> counts = confusion_matrix(np.array([-1, -1, -1, 1, 1, 1]), np.array([-1, 1, 1, 1, 1, 1]))
    >>> np.array(counts, dtype=int).tolist()
    [[1, 2], [0, 3]]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def precision_recall_f1(y_true: np.ndarray, y_pred: np.ndarray) -> tuple[float, float, float]:
    """Measure how far the alarms can be trusted, and how many positives they catch.

    Flagging everything gives perfect recall, and flagging only the surest case often gives perfect
    precision. F1 is high only when both are.

    Parameters
    ----------
    y_true, y_pred : arrays of shape (n,)
        The true and the predicted labels, int64 or float64: {0, 1} or {-1, +1}. The positive class
        is 1. Either class may be absent from either array.

    Returns
    -------
    precision : float
        The fraction of the predicted positives that are truly positive.
    recall : float
        The fraction of the truly positive samples that are predicted positive.
    f1 : float
        The harmonic mean of the two: twice their product, divided by their sum.

    Notes
    -----
    Each of the three is 0 when its denominator is zero. Do not round. Leave the input arrays
    unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics`` (its submodules included), ``precision_score``, ``recall_score``,
    ``f1_score``, ``fbeta_score``, ``precision_recall_fscore_support``, ``classification_report``
    and ``precision_recall_curve``.

    Examples
    --------
    >>> y_true, y_pred = np.array([0, 0, 0, 1, 1, 1]), np.array([0, 1, 1, 1, 1, 1])
    >>> [round(float(value), 3) for value in precision_recall_f1(y_true, y_pred)]
    [0.6, 1.0, 0.75]
    """
    # YOUR CODE HERE
    raise NotImplementedError
