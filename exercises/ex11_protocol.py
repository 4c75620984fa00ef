"""The whole protocol

Lock the test set away, keep preprocessing inside the model, choose by cross-validation, refit the
winner and test it once. A test score that helped to choose the model is no longer an honest
estimate. Here you put the steps together.
"""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import BaseEstimator, clone


def select_and_test(
    candidates: dict[str, BaseEstimator],
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
    splits: list,
) -> tuple[str, float]:
    """Choose a model on the training set, refit it, and only then open the test set.

    Another candidate might have scored higher on the test set. You never find out, and that is
    what makes the reported score honest.

    Parameters
    ----------
    candidates : dict
        One or more models by name, each with ``fit``, ``predict`` and ``score`` (accuracy). Clone
        them or refit them in place, but leave the dict's entries as they are.
    X_train, y_train, X_test, y_test : arrays
        2-D features, float64 or int64, and 1-D labels: two classes or more, coded in any way.
    splits : list of (train, validation) index arrays
        Folds may differ in size, and ``train`` need not be sorted, nor hold all the other rows.
        They index the training set.

    Returns
    -------
    name : str
        The candidate with the highest mean validation accuracy: a plain mean over the splits, each
        accuracy from a fit on that split's training rows alone. Any of several tied ones is right.
    test_accuracy : float
        That candidate's accuracy on the test set, after a refit on the whole training set.

    Notes
    -----
    Only the refitted winner may see the test set, and nothing may be fitted on it. Give the models
    the rows as they are, with no scaling of your own. Leave the input arrays and ``splits``
    unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> candidates = {"majority": DummyClassifier(), "nearest": KNeighborsClassifier(1)}
    >>> X, y = np.array([[0], [9], [1], [8]]), np.array([0, 1, 0, 1])
    >>> splits = [(np.array([2, 3]), np.array([0, 1])), (np.array([0, 1]), np.array([2, 3]))]
    >>> X_test, y_test = np.array([[2], [3], [6], [7]]), np.array([0, 1, 1, 1])
    >>> name, accuracy = select_and_test(candidates, X, y, X_test, y_test, splits)
    >>> str(name), round(float(accuracy), 3)
    ('nearest', 0.75)
    """
    # YOUR CODE HERE
    raise NotImplementedError
