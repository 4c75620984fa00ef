"""Nested cross-validation

The best score of a grid search tends to flatter, because the winner was picked partly for its luck
on those very folds. Nested cross-validation treats the search as part of training, and scores the
whole procedure on rows that it never saw.
"""

from collections.abc import Callable

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(
    make_model: Callable,
    Cs: np.ndarray,
    gammas: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    split: Callable,
) -> np.ndarray:
    """Estimate the accuracy of "search the grid, then refit the winner" on new data.

    For each outer pair ``(train, validation)`` of ``split(y)``:

    1. Search the whole grid on the ``train`` rows alone, with the inner splits
       ``split(y[train])``. Do not reorder ``train``. The winner has the highest plain mean of its
       inner validation accuracies, and any of several tied winners is right.
    2. Refit the winner on all the ``train`` rows, and no others.
    3. Score it on the ``validation`` rows, which play no part in steps 1 and 2.

    Different outer folds may choose different winners: it is the procedure that gets the score.

    Parameters
    ----------
    make_model : callable
        ``make_model(C, gamma)`` builds a model with ``fit``, ``predict`` and ``score`` (accuracy).
    Cs, gammas : 1-D arrays
        The values to try, in any order. Their lengths may differ.
    X : array of shape (n, d)
        The features, float64 or int64.
    y : array of shape (n,)
        The labels: two classes or more, coded in any way.
    split : callable
        ``split(labels)`` returns a list of ``(train, validation)`` arrays of positions within
        ``labels``, always the same for the same labels. Folds may differ in size, and ``train``
        need not be sorted, nor hold all the other rows.

    Returns
    -------
    scores : array with one entry per outer fold
        The accuracies of step 3, in the order of ``split(y)``.

    Notes
    -----
    Give the model the rows of ``X`` as they are, with no scaling of your own. Do not round the
    scores. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    The inner search picks gamma = 0.1. The last row lies among the other class, and is missed.

    >>> from sklearn.svm import SVC
    >>> def make_model(C, gamma):
    ...     return SVC(C=C, gamma=gamma)
    >>> def split(labels):
    ...     rows = np.arange(len(labels))
    ...     return [(rows[:-2], rows[-2:])]
    >>> X = np.array([[0], [1], [8], [2], [9], [3], [-1]])
    >>> y = np.array([0, 0, 1, 0, 1, 0, 1])
    >>> Cs, gammas = np.array([10.0]), np.array([0.1, 100.0])
    >>> np.allclose(nested_cv_scores(make_model, Cs, gammas, X, y, split), [0.5])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError
