"""Learning curves

A model can fail because it is too simple for the pattern (bias), or because it memorises its
training rows (variance). The cures pull in opposite directions, so you need to know which you
have. Training and validation scores on more and more data tell you.
"""

import numpy as np
from sklearn.base import BaseEstimator, clone


def learning_curve(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, splits: list, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Score a model on its own training rows and on held-out rows, as the training set grows.

    Curves that meet at a poor score mean that more data will not help. A wide gap that is still
    closing means that it will.

    Parameters
    ----------
    model : estimator
        Has ``fit``, ``predict`` and ``score`` (accuracy). Clone it or refit it in place.
    X : array of shape (n, d)
        The features, float64 or int64.
    y : array of shape (n,)
        The labels: two classes or more, coded in any way.
    splits : list of (train, validation) index arrays
        Folds may differ in size, and ``train`` need not be sorted, nor hold all the other rows.
    sizes : 1-D integer array
        Numbers of training rows, in any order, none larger than the shortest ``train``.

    Returns
    -------
    train_scores, validation_scores : arrays of shape (len(sizes), len(splits))
        Entry ``[i, j]`` comes from a fit on the first ``sizes[i]`` entries of split j's ``train``,
        in the order given, and no other rows. ``train_scores`` holds the accuracy on those same
        rows, and ``validation_scores`` the accuracy on the split's whole validation fold.

    Notes
    -----
    Give the model the rows of ``X`` as they are, with no scaling of your own. Do not round the
    scores. Leave the input arrays and ``splits`` unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = np.array([[0], [9], [4], [1], [3]]), np.array([0, 1, 1, 0, 1])
    >>> splits = [(np.array([0, 1, 2]), np.array([3, 4]))]
    >>> train, validation = learning_curve(KNeighborsClassifier(1), X, y, splits, np.array([2, 3]))
    >>> np.allclose(train, [[1.0], [1.0]]), np.allclose(validation, [[0.5], [1.0]])
    (True, True)
    """
    # YOUR CODE HERE
    raise NotImplementedError


def diagnose(
    train_error: float, validation_error: float, target_error: float, max_gap: float
) -> str:
    """Say whether a model suffers from bias, from variance, from both or from neither.

    High bias calls for a more flexible model or better features. High variance calls for more
    data, stronger regularisation or a simpler model.

    Parameters
    ----------
    train_error, validation_error : float
        Error rates (1 - accuracy). Either may be the larger.
    target_error : float
        Bias is high when the training error is above this.
    max_gap : float
        Variance is high when the validation error exceeds the training error by more than this.

    Returns
    -------
    verdict : str
        Exactly ``"high bias"`` or ``"high variance"`` if only that one is high, else ``"both"``
        or ``"fine"``.

    Notes
    -----
    Both comparisons are strict: an error equal to the target, or a gap equal to ``max_gap``, is not
    high.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> print(diagnose(train_error=0.0, validation_error=0.44, target_error=0.1, max_gap=0.05))
    high variance
    """
    # YOUR CODE HERE
    raise NotImplementedError
