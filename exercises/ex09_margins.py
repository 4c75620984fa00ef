"""Margins

A linear support vector machine scores a sample with f(x) = w·x + b, and tries to keep the band
between f = -1 and f = +1 both wide and empty. C sets the price of each intrusion. Here you measure
the band, the intrusions and the trade between them.

Where an array holds integers, they are small enough that no product or sum overflows. With
inputs of an ordinary size, a result may be off by a millionth.
"""

import numpy as np


def margin_width(w: np.ndarray) -> float:
    """Measure the full width of the band between f(x) = -1 and f(x) = +1.

    Along the direction of w, f(x) = w·x + b grows by the Euclidean length of w per unit of
    distance. Small weights therefore mean a wide band: a wide margin is regularisation.

    Parameters
    ----------
    w : array of shape (d,)
        The weights, float64 or int64, not all zero.

    Returns
    -------
    width : float
        The distance from one edge of the band to the other.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> round(float(margin_width(np.array([3.0, -4.0]))), 3)
    0.4
    """
    # YOUR CODE HERE
    raise NotImplementedError


def hinge_losses(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Measure how far each sample falls short of its own edge of the band.

    With f(x) = w·x + b, the product y·f(x) is 1 on the sample's own edge, 0 on the boundary and
    negative on the wrong side. Being right is not enough: a sample inside the band still pays.

    Parameters
    ----------
    w : array of shape (d,)
        The weights, not all zero. This and the other arrays may be float64 or int64.
    b : float
        The intercept.
    X : array of shape (n, d)
        The samples.
    y : array of shape (n,)
        The labels, -1 or +1. One class may be absent.

    Returns
    -------
    losses : array of shape (n,)
        For each row in order, the amount by which y·f(x) is below 1, or 0 if it is not.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics`` (its submodules included), ``hinge_loss``.

    Examples
    --------
    >>> X, y = np.array([[4.0], [1.5], [2.0]]), np.array([1, 1, -1])
    >>> np.allclose(hinge_losses(np.array([1.0]), -1.0, X, y), [0.0, 0.5, 2.0])
    True
    """
    # YOUR CODE HERE
    raise NotImplementedError


def svm_objective(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """Compute what a soft-margin support vector machine minimises.

    One term wants a wide band, and the other wants no sample inside it or beyond it. A small C
    tolerates intrusions for the sake of width. A large C narrows the band to avoid them.

    Parameters
    ----------
    w : array of shape (d,)
        The weights, not all zero. This and the other arrays may be float64 or int64.
    b : float
        The intercept.
    X : array of shape (n, d)
        The samples.
    y : array of shape (n,)
        The labels, -1 or +1. One class may be absent.
    C : float
        A positive number: the price of one unit of hinge loss.

    Returns
    -------
    objective : float
        Half the squared Euclidean norm of w, plus C times the sum of the hinge losses. The
        intercept b is not part of the norm.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    The hinge losses are 0, 0.5 and 2.

    >>> X, y = np.array([[4.0], [1.5], [2.0]]), np.array([1, 1, -1])
    >>> round(float(svm_objective(np.array([1.0]), -1.0, X, y, 10.0)), 3)
    25.5
    """
    # YOUR CODE HERE
    raise NotImplementedError


def support_vector_mask(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, tol: float
) -> np.ndarray:
    """Mark the samples that are on their edge of the band, inside it or on the wrong side.

    Only these can hold the boundary in place: delete all the others, refit, and it does not move.
    ``SVC.support_`` may list fewer, because a sample on the edge can have zero weight.

    Parameters
    ----------
    w : array of shape (d,)
        The weights, not all zero. This and the other arrays may be float64 or int64.
    b : float
        The intercept.
    X : array of shape (n, d)
        The samples.
    y : array of shape (n,)
        The labels, -1 or +1. One class may be absent.
    tol : float
        Zero or more: slack for a solver that puts samples only nearly on the edge.

    Returns
    -------
    mask : boolean array of shape (n,)
        For each row in order, whether ``y·f(x) <= 1 + tol``, where f(x) = w·x + b. A row that is
        within 1e-9 of that limit, but not on it, may go either way.

    Notes
    -----
    Leave the input arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    Beyond the edge, on the edge, inside the band, and on the wrong side:

    >>> X, y = np.array([[4.0], [2.0], [1.5], [5.0]]), np.array([1, 1, 1, -1])
    >>> [bool(flag) for flag in support_vector_mask(np.array([1.0]), -1.0, X, y, 0.001)]
    [False, True, True, True]
    """
    # YOUR CODE HERE
    raise NotImplementedError
