"""Folds

One validation split gives a noisy score, because it depends on which rows happened to land in it.
Cross-validation lets every row be validated exactly once. Here you deal the rows into folds, first
blindly and then class by class.
"""

import numpy as np


def kfold_indices(n: int, k: int, rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    """Deal the rows 0 to n - 1 at random into k folds.

    Each fold takes one turn as the validation set while the others train. Data often arrives
    sorted by class or by date, so the rows are shuffled before they are dealt.

    Parameters
    ----------
    n : int
        The number of rows, up to a few thousand.
    k : int
        The number of folds, with ``2 <= k <= n``.
    rng : numpy.random.Generator
        The only source of randomness.

    Returns
    -------
    splits : k pairs (train, validation) of 1-D integer indices
        Return them or yield them. Every row is in exactly one validation fold, and the sizes of
        those folds differ by at most one. ``train`` holds all the other rows, once each. The order
        of the pairs, and of the indices within them, is free.

    Notes
    -----
    The same seed gives the same folds, and other seeds give other folds: where the sizes allow, any
    row can share a fold with any other. Neither use nor reseed the global random state
    (``np.random.seed``, ``np.random.shuffle``, the ``random`` module and so on).

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> splits = kfold_indices(5, 3, np.random.default_rng(0))
    >>> sorted((len(train), len(validation)) for train, validation in splits)
    [(3, 2), (3, 2), (4, 1)]
    """
    ### BEGIN SOLUTION
    rows = rng.permutation(n)
    return [(np.setdiff1d(rows, fold), fold) for fold in np.array_split(rows, k)]
    ### END SOLUTION


def stratified_kfold_indices(
    y: np.ndarray, k: int, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Deal the rows at random into k folds that each get a fair share of every class.

    A blind shuffle can leave a fold with no member of a rare class, and that fold's score then
    says nothing about the class. Stratifying keeps each fold's mix close to that of the whole.

    Parameters
    ----------
    y : array of shape (n,)
        The labels: any number of classes, coded in any way, strings included. Every class has at
        least k members, and there are up to a few thousand rows.
    k : int
        The number of folds, at least 2.
    rng : numpy.random.Generator
        The only source of randomness.

    Returns
    -------
    splits : k pairs (train, validation) of 1-D integer indices into y
        Return them or yield them. Every row is in exactly one validation fold, and each class's
        count differs by at most one between those folds. Whole folds may differ by more. ``train``
        holds all the other rows, once each. The order of the pairs, and of the indices within
        them, is free.

    Notes
    -----
    The same seed gives the same folds, and other seeds give other folds: where the balance allows,
    any row can share a fold with any other, of its own class or not. Neither use nor reseed the
    global random state (``np.random.seed``, ``np.random.shuffle``, the ``random`` module and so
    on). Leave ``y`` unchanged.

    Banned: everything in ``sklearn.model_selection`` and ``sklearn.kernel_approximation``.

    Examples
    --------
    >>> y = np.array(["ham", "ham", "ham", "ham", "spam", "spam"])
    >>> for train, validation in stratified_kfold_indices(y, 2, np.random.default_rng(0)):
    ...     print(sorted(str(y[row]) for row in validation))
    ['ham', 'ham', 'spam']
    ['ham', 'ham', 'spam']
    """
    ### BEGIN SOLUTION
    # Line the rows up class by class, each class shuffled, then deal them round like cards.
    rows = np.concatenate([rng.permutation(np.flatnonzero(y == label)) for label in np.unique(y)])
    folds = [rows[start::k] for start in range(k)]
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
    ### END SOLUTION
