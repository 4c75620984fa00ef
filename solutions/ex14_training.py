"""Training a support vector machine

So far ``SVC`` has found the boundary for you. Here you find it yourself, twice: by walking
downhill on the objective of exercise 9, and then through its dual, where the samples appear only
inside a kernel. Use NumPy, and no ready-made optimiser.
"""

import numpy as np


def svm_subgradient(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, C: float
) -> tuple[np.ndarray, float]:
    """Find the slope of the SVM objective, ``w·w / 2 + C * sum(max(0, 1 - y * (X @ w + b)))``.

    The hinge has a corner where a sample lies exactly on the edge of the band. A subgradient is the
    gradient where there is one, and at a corner any slope between those of its two sides.

    Parameters
    ----------
    w : array of shape (d,)
        The weights, which may all be zero. This and the other arrays may be float64 or int64.
    b : float
        The intercept.
    X : array of shape (n, d)
        The samples.
    y : array of shape (n,)
        The labels, -1 or +1, with both present.
    C : float
        A positive number: the price of one unit of hinge loss.

    Returns
    -------
    grad_w : array of shape (d,)
        The slope with respect to w.
    grad_b : float
        The slope with respect to b.

    Notes
    -----
    Any subgradient passes: a sample exactly on the edge may count in full, in part or not at all,
    so long as it counts the same in both results. Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.svm``, ``sklearn.linear_model``, ``sklearn.model_selection`` and
    ``sklearn.kernel_approximation``, and the optimisers and root finders of ``scipy.optimize``.

    Examples
    --------
    The first sample is clear of the band, and the other two have a hinge loss.

    >>> X, y = np.array([[4.0], [1.5], [2.0]]), np.array([1, 1, -1])
    >>> grad_w, grad_b = svm_subgradient(np.array([1.0]), -1.0, X, y, 10.0)
    >>> np.allclose(grad_w, [6.0]), np.allclose(grad_b, 0.0)
    (True, True)
    """
    ### BEGIN SOLUTION
    # Only the samples with a hinge loss pull on the boundary.
    pulling = y * (X @ w + b) < 1
    return w - C * y[pulling] @ X[pulling], -C * np.sum(y[pulling])
    ### END SOLUTION


def fit_linear_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Train a linear SVM: minimise ``w·w / 2 + C * sum(max(0, 1 - y * (X @ w + b)))``.

    The objective is convex, so there is no false valley to get stuck in. The difficulty is the size
    of the steps: long ones bounce across the corners, and short ones never arrive.

    Parameters
    ----------
    X : float array of shape (n, d)
        At most 200 rows and 5 columns. Each column has mean 0 and standard deviation 1.
    y : array of shape (n,)
        The labels, -1 or +1, with both present. One class may be far larger than the other, and a
        line may or may not separate them.
    C : float
        From 0.01 to 10.

    Returns
    -------
    w : array of shape (d,)
    b : float
        Weights and an intercept whose objective is at most 2% above the minimum.

    Notes
    -----
    Any method passes that gets there within 10 seconds a call. If yours is random, give it a fixed
    seed. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.svm``, ``sklearn.linear_model``, ``sklearn.model_selection`` and
    ``sklearn.kernel_approximation``, and the optimisers and root finders of ``scipy.optimize``.

    Examples
    --------
    The best boundary is halfway between the two samples, with both on the edge of the band.

    >>> w, b = fit_linear_svm(np.array([[-1.0], [1.0]]), np.array([-1, 1]), 10.0)
    >>> np.allclose(w, [1.0], atol=0.02), np.allclose(b, 0.0, atol=0.02)
    (True, True)
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    # The slope grows with C and with n, so take only its direction, and shrink the steps steadily.
    for step in np.geomspace(1, 1e-5, 3000):
        grad_w, grad_b = svm_subgradient(w, b, X, y, C)
        steepness = np.sqrt(np.dot(grad_w, grad_w) + grad_b**2)
        if steepness == 0:
            break
        w = w - step / steepness * np.asarray(grad_w)
        b = b - step / steepness * grad_b
    return w, b
    ### END SOLUTION


def kernel_scores(alpha: np.ndarray, y: np.ndarray, b: float, K: np.ndarray) -> np.ndarray:
    """Compute a kernel SVM's decision values for new samples.

    There is no w to store. Each training sample votes for its own label, with its weight, and more
    loudly for the new samples that the kernel finds like it.

    Parameters
    ----------
    alpha : array of shape (n,)
        The weight of each training sample, never negative. This and the other arrays may be float64
        or int64.
    y : array of shape (n,)
        The training labels, -1 or +1, with both present.
    b : float
        The intercept.
    K : array of shape (n, m)
        ``K[i, j]`` is the kernel of training sample i and new sample j.

    Returns
    -------
    scores : array of shape (m,)
        For new sample j, the sum over i of ``alpha[i] * y[i] * K[i, j]``, plus b.

    Notes
    -----
    Do not round. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.svm``, ``sklearn.linear_model``, ``sklearn.model_selection`` and
    ``sklearn.kernel_approximation``, and the optimisers and root finders of ``scipy.optimize``.

    Examples
    --------
    >>> alpha, y = np.array([2.0, 2.0]), np.array([1, -1])
    >>> K = np.array([[1.0, 0.5, 0.0], [0.0, 0.5, 0.25]])
    >>> np.allclose(kernel_scores(alpha, y, 0.5, K), [2.5, 0.5, 0.0])
    True
    """
    ### BEGIN SOLUTION
    return (alpha * y) @ K + b
    ### END SOLUTION


def fit_kernel_svm(K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Train a kernel SVM: maximise the dual, ``sum(alpha) - (alpha * y) @ K @ (alpha * y) / 2``.

    The weights must keep ``0 <= alpha <= C`` and ``alpha·y = 0``. No weight can move alone without
    breaking the second rule, but two can move together.

    Parameters
    ----------
    K : float array of shape (n, n)
        The kernel of every pair of training samples, for at most 200 of them: linear or RBF, on
        standardised columns. It may be singular, and two samples may be identical.
    y : array of shape (n,)
        The labels, -1 or +1, with both present. One class may be far larger than the other.
    C : float
        From 0.01 to 10.

    Returns
    -------
    alpha : array of shape (n,)
        Weights that keep both rules to within 1e-6, and whose dual objective is at most 1% below
        the maximum.
    b : float
        An intercept that suits them. The test is the mean hinge loss of the training samples,
        ``mean(max(0, 1 - y * kernel_scores(alpha, y, b, K)))``: with your alpha, no other intercept
        may lower it by more than 0.02. It can happen that every weight is 0 or C.

    Notes
    -----
    Any method passes that gets there within 10 seconds a call. If yours is random, give it a fixed
    seed. Leave the input arrays unchanged.

    Banned: everything in ``sklearn.svm``, ``sklearn.linear_model``, ``sklearn.model_selection`` and
    ``sklearn.kernel_approximation``, and the optimisers and root finders of ``scipy.optimize``.

    Examples
    --------
    Two samples, at -1 and +1, with the linear kernel.

    >>> alpha, b = fit_kernel_svm(np.array([[1.0, -1.0], [-1.0, 1.0]]), np.array([-1, 1]), 10.0)
    >>> np.allclose(alpha, [0.5, 0.5], atol=0.05), np.allclose(b, 0.0, atol=0.15)
    (True, True)
    """
    ### BEGIN SOLUTION
    # Work with votes = alpha * y. They must sum to zero, so raise one and lower another as much.
    votes = np.zeros(len(y))
    lowest, highest = np.minimum(0, C * y), np.maximum(0, C * y)
    while True:
        slope = y - K @ votes
        up = np.argmax(np.where(votes < highest, slope, -np.inf))
        down = np.argmin(np.where(votes > lowest, slope, np.inf))
        gain = slope[up] - slope[down]
        if gain < 1e-3:
            # A slope is also the b that puts its sample on the edge, and these two now agree.
            return votes * y, (slope[up] + slope[down]) / 2
        curvature = max(K[up, up] + K[down, down] - 2 * K[up, down], 1e-12)
        step = min(gain / curvature, highest[up] - votes[up], votes[down] - lowest[down])
        votes[up] += step
        votes[down] -= step
    ### END SOLUTION
