"""Hard data

Shuffled folds and accuracy suit rows that are independent, with few columns and even classes. Real
data is often none of these. Here you meet four kinds that make the usual recipe lie: thousands of
columns, rows that come in groups, rows in time order, and a rare class.
"""

import numpy as np
from sklearn.base import BaseEstimator, clone


def selected_cv_scores(
    selector: BaseEstimator, model: BaseEstimator, X: np.ndarray, y: np.ndarray, splits: list
) -> np.ndarray:
    """Cross-validate a feature selector followed by a model.

    This function comes already written, the way that it is often written, and it is wrong. Run the
    example first: the labels are coin flips, yet it reports far more than 50%. Then repair it.

    Parameters
    ----------
    selector : transformer
        Has ``fit(X, y)``, which chooses columns, ``transform(X)``, which keeps them, and
        ``fit_transform(X, y)``. Clone it or refit it in place.
    model : estimator
        Has ``fit``, ``predict`` and ``score`` (accuracy). Clone it or refit it in place.
    X : array of shape (n, d)
        The features, float64 or int64.
    y : array of shape (n,)
        The labels: two classes or more, coded in any way.
    splits : list of (train, validation) index arrays
        Folds may differ in size, and ``train`` need not be sorted, nor hold all the other rows.

    Returns
    -------
    scores : array of shape (len(splits),)
        The accuracy on each split's validation rows, in the order of ``splits``. For each, the
        selector and the model learn from that split's training rows and no others, and the model
        sees only what that selector keeps.

    Notes
    -----
    Give the selector the rows of ``X`` as they are, with no scaling of your own. Do not round the
    scores. Leave the input arrays and ``splits`` unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> from sklearn.feature_selection import SelectKBest
    >>> from sklearn.svm import SVC
    >>> X, y = np.random.default_rng(0).normal(size=(100, 5000)), np.arange(100) % 2
    >>> rows = np.arange(100)
    >>> splits = [(np.setdiff1d(rows, fold), fold) for fold in np.split(rows, 5)]
    >>> accuracy = np.mean(selected_cv_scores(SelectKBest(k=20), SVC(), X, y, splits))
    >>> print("chance" if accuracy < 0.65 else f"{accuracy:.0%} on pure noise")
    chance
    """
    # YOUR CODE HERE
    kept = clone(selector).fit_transform(X, y)
    scores = []
    for train, validation in splits:
        fitted = clone(model).fit(kept[train], y[train])
        scores.append(fitted.score(kept[validation], y[validation]))
    return np.array(scores)


def group_kfold_indices(
    groups: np.ndarray, k: int, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Deal whole groups of rows at random into k folds.

    Ten scans of one patient are nearly one scan ten times. With some in training and some in
    validation, a model scores well by recognising the patient, which is no help with the next one.

    Parameters
    ----------
    groups : array of shape (n,)
        The group of each row, coded in any way, strings included. There are at least k groups. They
        may differ in size, and a group's rows need not be next to each other. There are up to a
        few thousand rows.
    k : int
        The number of folds, at least 2.
    rng : numpy.random.Generator
        The only source of randomness.

    Returns
    -------
    splits : k pairs (train, validation) of 1-D integer indices into groups
        Return them or yield them. Every row is in exactly one validation fold, together with all of
        its group. The folds' numbers of *groups* differ by at most one, whatever their numbers of
        rows. ``train`` holds all the other rows, once each. The order of the pairs, and of the
        indices within them, is free.

    Notes
    -----
    The same seed gives the same folds, and other seeds give other folds: where the sizes allow, any
    group can share a fold with any other. Neither use nor reseed the global random state
    (``np.random.seed``, ``np.random.shuffle``, the ``random`` module and so on). Leave ``groups``
    unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> groups = np.array(["ann", "bo", "ann", "cy", "ann", "bo"])
    >>> splits = group_kfold_indices(groups, 3, np.random.default_rng(0))
    >>> sorted(sorted(int(row) for row in validation) for train, validation in splits)
    [[0, 2, 4], [1, 5], [3]]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def forward_splits(n: int, k: int, gap: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Split the rows 0 to n - 1, which are in time order, so that the past predicts the future.

    A shuffled fold lets a model train on Monday and Wednesday and be tested on Tuesday. In use it
    will never have that luxury. These are the splits of ``TimeSeriesSplit(k, gap=gap)``.

    Parameters
    ----------
    n : int
        The number of rows, from k + 1 to a few thousand.
    k : int
        The number of splits, at least 2.
    gap : int
        How many rows just before each validation block are left out of its training rows. It may be
        0, and is small enough to leave every split a training row.

    Returns
    -------
    splits : k pairs (train, validation) of 1-D integer indices
        Return them or yield them, the earliest first, with the indices in ascending order. The
        validation blocks have ``n // (k + 1)`` rows each and follow one another, and the last one
        ends with the last row. ``train`` holds every row before its block, except the last ``gap``
        of them.

    Notes
    -----
    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> for train, validation in forward_splits(8, 2, 1):
    ...     print([int(row) for row in train], [int(row) for row in validation])
    [0, 1, 2] [4, 5]
    [0, 1, 2, 3, 4] [6, 7]
    """
    # YOUR CODE HERE
    raise NotImplementedError


def average_precision(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Sum up the precision-recall curve in one number.

    When positives are rare, a small false positive rate can still bury them in false alarms. The
    ROC curve hides that, and precision shows it.

    Parameters
    ----------
    y_true : array of shape (n,)
        The labels, int64 or float64: {0, 1} or {-1, +1}. The positive class is 1. At least one
        sample is positive, and all may be.
    scores : array of shape (n,)
        Any finite float64 numbers, or int64 ones up to 2**53 in size, in any order. Higher means
        more likely positive.

    Returns
    -------
    average_precision : float
        Take each distinct score as a threshold, from the highest down, and flag the samples that
        score at least that much. Multiply the precision there by the gain in recall since the
        previous threshold (recall starts at 0), and add up these products. Do not interpolate.

    Notes
    -----
    Tied scores are flagged together, and only equal scores tie. Do not round. Leave the input
    arrays unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``, and from
    ``sklearn.metrics``, ``average_precision_score``, ``label_ranking_average_precision_score``,
    ``precision_recall_curve`` and ``PrecisionRecallDisplay``.

    Examples
    --------
    Half of the recall comes at precision 1, and the other half at precision 2/4.

    >>> y_true, scores = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.4, 0.4, 0.1])
    >>> round(float(average_precision(y_true, scores)), 3)
    0.75
    """
    # YOUR CODE HERE
    raise NotImplementedError
