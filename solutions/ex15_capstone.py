"""Capstone

Nobody tells you which model to use this time. Look at the data, choose one, and say how well it
will do on sequences that you have never seen. Then the grader finds out.

    from grader.course.families import load_families
    X, y, groups = load_families(seed=0)

Each seed is another study, in which other places and letters matter. You are graded on studies that
you have not met, so hand in a method, not a number. Nothing is banned: import what you need.
"""

import numpy as np
from sklearn.base import BaseEstimator


def choose_model(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> tuple[BaseEstimator, float]:
    """Choose a classifier for DNA sequences, and estimate its accuracy on new families.

    The sequences come in families of near copies, and a family shares one label. The grader fits
    your model on all of X and y, and tests it on new families from the same study.

    Parameters
    ----------
    X : int array of shape (n, d)
        One sequence in each row, with A, G, C and T coded 1 to 4. There are up to 1,300 rows, and
        60 or 200 columns.
    y : array of shape (n,)
        The labels, -1 or +1, in about equal numbers.
    groups : array of shape (n,)
        The family of each row. There are 100 to 400 families, of 2 to 4 rows each.

    Returns
    -------
    model : scikit-learn estimator
        Not yet fitted, and with any preprocessing inside it. The grader clones it and calls
        ``fit(X, y)``, with no groups, and then ``predict``. On a study like ``load_families()``,
        its accuracy on new families must be at least 0.80. Scaling the codes for an RBF SVM, which
        won on splice, stays below that.
    estimate : float
        The accuracy that you expect of it there, from 0 to 1. It must be within 0.10 of the truth.

    Notes
    -----
    The estimate must come from rows that took no part in fitting or choosing what it measures, so
    the best score of a search is not one. To see whether yours leaks, the grader also gives you
    five studies of pure noise, like ``load_families(seed, 100, 200, noise=True)``. No model beats
    0.5 on those, and the mean of your five estimates must lie between 0.30 and 0.65.

    Keep a call, together with one fit of its model, under 15 seconds. Give everything random a
    fixed ``random_state``. Leave the input arrays unchanged.

    Examples
    --------
    >>> from grader.course.families import load_families
    >>> X, y, groups = load_families(seed=0)
    >>> model, estimate = choose_model(X, y, groups)
    >>> X_new, y_new, _ = load_families(seed=0, batch=1)
    >>> accuracy = np.mean(model.fit(X, y).predict(X_new) == y_new)
    >>> bool(accuracy >= 0.8), bool(abs(estimate - accuracy) <= 0.1)
    (True, True)
    """
    ### BEGIN SOLUTION
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV, GroupKFold, GroupShuffleSplit
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    def one_hot(X: np.ndarray) -> np.ndarray:
        # The alphabet is known, so this does OneHotEncoder's job, and far faster.
        return np.hstack([np.equal(X, letter) for letter in (1, 2, 3, 4)]).astype(float)

    # Lock whole families away before anything is chosen.
    split = GroupShuffleSplit(n_splits=1, test_size=0.3, random_state=0)
    train, test = next(split.split(X, y, groups))

    model = make_pipeline(FunctionTransformer(one_hot), LogisticRegression())
    search = GridSearchCV(model, {"logisticregression__C": [0.01, 0.1, 1]}, cv=GroupKFold(3))
    search.fit(X[train], y[train], groups=groups[train])
    return model.set_params(**search.best_params_), search.score(X[test], y[test])
    ### END SOLUTION
