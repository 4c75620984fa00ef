"""Stepping stones

Three short tasks, each halfway to a long one. Do the first before ``rbf_kernel`` in exercise 10,
the second before ``fit_linear_svm`` in exercise 14, and the third before ``fit_kernel_svm``.
"""

from collections.abc import Callable

import numpy as np


def squared_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """Find the squared distance from every row of X to every row of Z.

    Any method passes, multiplying the square out included, but try it with broadcasting and no
    loop.

    Parameters
    ----------
    X : array of shape (n, d)
    Z : array of shape (m, d)
        Two sets of samples, float64 or int64. Each of n, m and d is 1 or more.

    Returns
    -------
    distances : array of shape (n, m)
        Entry ``[i, j]`` is the sum, over the columns, of ``(X[i] - Z[j]) ** 2``.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.metrics``, ``sklearn.model_selection`` and
    ``sklearn.kernel_approximation``, and SciPy's ``cdist``.

    Examples
    --------
    >>> X, Z = np.array([[0, 0], [1, 2]]), np.array([[3, 4], [1, 2], [1, 0]])
    >>> np.allclose(squared_distances(X, Z), [[25, 5, 1], [8, 0, 4]])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError


def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:
    """Measure the slopes of f at w, by a step to each side along each axis.

    This is too slow to train with, and just right for testing a slope that you derived by hand.

    Parameters
    ----------
    f : function
        Takes an array of shape (d,), and returns one number.
    w : array of shape (d,)
        The point, float64 or int64, with one entry or more.
    h : float
        The length of a step, above zero. It may be tiny or large: use it as it is.

    Returns
    -------
    slopes : array of shape (d,)
        Entry i is f at w with entry i raised by h, less f at w with entry i lowered by h, all
        divided by the distance between those two points, 2·h.

    Notes
    -----
    Do not round. Leave ``w`` unchanged.

    Examples
    --------
    >>> slopes = numerical_gradient(lambda w: w[0] ** 2 + 5 * w[1], np.array([3, 1]), 0.01)
    >>> np.allclose(slopes, [6.0, 5.0])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError


def pair_update(
    alpha: np.ndarray, y: np.ndarray, K: np.ndarray, C: float, i: int, j: int
) -> np.ndarray:
    """Raise the SVM's dual as far as it will go by changing only ``alpha[i]`` and ``alpha[j]``.

    The dual is ``sum(alpha) - (alpha * y) @ K @ (alpha * y) / 2``. Both weights must stay from 0 to
    C, and ``alpha·y`` must keep the value that it has. The best move may be in either direction.

    Parameters
    ----------
    alpha : float array of shape (n,)
        The weights so far, each from 0 to C. n is 2 or more.
    y : array of shape (n,)
        The labels, -1 or +1.
    K : float array of shape (n, n)
        The kernel of every pair of samples. Samples i and j may be identical, but only if their
        labels differ.
    C : float
        The largest weight: above zero, and at most a million.
    i, j : int
        Two different positions.

    Returns
    -------
    alpha : array of shape (n,)
        A new array of all the weights, after the move.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Examples
    --------
    Two samples, at -1 and +1, with the linear kernel. The small C stops the move early.

    >>> alpha, y, K = np.zeros(2), np.array([-1, 1]), np.array([[1.0, -1.0], [-1.0, 1.0]])
    >>> np.allclose(pair_update(alpha, y, K, 10.0, 0, 1), [0.5, 0.5])
    True
    >>> np.allclose(pair_update(alpha, y, K, 0.2, 0, 1), [0.2, 0.2])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError
