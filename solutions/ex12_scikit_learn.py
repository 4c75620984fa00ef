"""The same in scikit-learn

You have built cross-validation, the grid search and nested cross-validation by hand, so you know
what they must do. From now on, use the library's. Nothing is banned in this file, and each
function is a few lines long.
"""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.model_selection import BaseCrossValidator, GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def rbf_search(
    Cs: np.ndarray, gammas: np.ndarray, cv: int | BaseCrossValidator, scoring: str
) -> GridSearchCV:
    """Set up a grid search for an RBF support vector machine that scales its own input.

    A search is itself a model. Its ``fit`` cross-validates every candidate and then refits the
    winner on all the rows, and its ``predict`` asks that winner.

    Parameters
    ----------
    Cs, gammas : 1-D float arrays
        The values to try: positive, distinct, in any order. Their lengths may differ.
    cv : int or splitter
        The number of folds, or an object such as ``StratifiedKFold(5)``. Pass it on as it is.
    scoring : str
        What the candidates are ranked by, such as ``"accuracy"`` or ``"f1"``.

    Returns
    -------
    search : GridSearchCV
        New on every call, and not yet fitted. It tries every pair of a C and a gamma, and nothing
        else, with that ``cv`` and ``scoring``, and refits its winner. What it searches over is a
        pipeline of ``StandardScaler`` and then ``SVC(kernel="rbf")``, with their other settings at
        the defaults. The steps' names are free.

    Notes
    -----
    Leave the input arrays unchanged.

    Examples
    --------
    >>> X, y = np.array([[0], [100], [200], [800], [900], [1000]]), np.array([0, 0, 0, 1, 1, 1])
    >>> search = rbf_search(np.array([1.0, 10.0]), np.array([0.1, 1.0, 10.0]), 3, "accuracy")
    >>> len(search.fit(X, y).cv_results_["params"]), search.predict([[50], [950]]).tolist()
    (6, [0, 1])
    """
    ### BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), SVC(kernel="rbf"))
    # make_pipeline names each step after its class, and "step__setting" reaches inside a step.
    return GridSearchCV(model, {"svc__C": Cs, "svc__gamma": gammas}, cv=cv, scoring=scoring)
    ### END SOLUTION


def score_table(search: GridSearchCV, Cs: np.ndarray, gammas: np.ndarray) -> np.ndarray:
    """Lay out the scores of a finished search as a table, ready for a heat map.

    ``search.cv_results_`` lists the candidates one after another, in an order of its own. Reshaping
    that list on trust is how heat maps come to show the right numbers in the wrong cells.

    Parameters
    ----------
    search : GridSearchCV
        Already fitted, with one ``scoring``, over a pipeline whose SVM step is named ``svc``. Its
        grid has the keys ``"svc__C"`` and ``"svc__gamma"``, and no others.
    Cs, gammas : 1-D float arrays
        Exactly the values that the search tried, each once, in the order wanted for the table.
        That order need not be ascending, nor the one that the search was given.

    Returns
    -------
    table : array of shape (len(Cs), len(gammas))
        Entry ``[i, j]`` is the mean validation score of ``Cs[i]`` with ``gammas[j]``.

    Notes
    -----
    Do not round. Leave the search and the input arrays unchanged.

    Examples
    --------
    >>> X, y = np.array([[0], [1], [2], [3], [8], [9]]), np.array([0, 0, 0, 0, 1, 1])
    >>> grid = {"svc__C": [0.01, 10.0], "svc__gamma": [0.5]}
    >>> search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=2).fit(X, y)
    >>> np.round(score_table(search, np.array([10.0, 0.01]), np.array([0.5])), 2).tolist()
    [[1.0], [0.67]]
    """
    ### BEGIN SOLUTION
    results = search.cv_results_
    scores = {
        (params["svc__C"], params["svc__gamma"]): score
        for params, score in zip(results["params"], results["mean_test_score"], strict=True)
    }
    return np.array([[scores[C, gamma] for gamma in gammas] for C in Cs])
    ### END SOLUTION


def nested_estimate(
    search: GridSearchCV, X: np.ndarray, y: np.ndarray, outer: BaseCrossValidator
) -> np.ndarray:
    """Estimate the accuracy of a whole search, choice included, by nested cross-validation.

    A search's ``best_score_`` is the highest of many noisy scores, so it flatters. Rows that took
    no part in the choice do not.

    Parameters
    ----------
    search : GridSearchCV
        Not yet fitted. It has its own inner folds and refits its winner. It may rank its candidates
        by something other than accuracy, and then that is what its ``score`` method gives. Clone it
        or refit it in place, with its settings as they are.
    X : array of shape (n, d)
        The features, float64 or int64.
    y : array of shape (n,)
        The labels: two classes or more, coded in any way.
    outer : splitter
        Such as ``StratifiedKFold(5)``: ``outer.split(X, y)`` yields (train, validation) index
        arrays, ``outer.n_splits`` of them. Folds may differ in size, and ``train`` need not hold
        all the other rows.

    Returns
    -------
    scores : array with one entry for each split of ``outer``, in its order
        The accuracy on the split's validation rows, after the search has been run on that split's
        training rows, in the order given, and no others.

    Notes
    -----
    Give the search the rows of ``X`` as they are, with no scaling of your own. Do not round the
    scores. Leave the input arrays unchanged.

    Examples
    --------
    >>> from sklearn.model_selection import StratifiedKFold
    >>> X, y = np.array([[0], [1], [2], [3], [10], [11], [12], [4]]), np.repeat([0, 1], 4)
    >>> search = GridSearchCV(SVC(kernel="linear"), {"C": [1.0, 10.0]}, cv=2)
    >>> np.allclose(nested_estimate(search, X, y, StratifiedKFold(2)), [1.0, 0.75])
    True
    """
    ### BEGIN SOLUTION
    # The search is a model like any other, so cross-validating it is all that nesting takes.
    return cross_val_score(search, X, y, cv=outer, scoring="accuracy")
    ### END SOLUTION


def dna_model(C: float) -> BaseEstimator:
    """Build a linear support vector machine that reads each column as a letter, not as a number.

    Coding A, G, C and T as 1 to 4 tells a model that G lies between A and C, which means nothing.
    One-hot encoding gives every letter of every column a 0/1 feature of its own.

    Parameters
    ----------
    C : float
        A positive number: the price of violating the margin.

    Returns
    -------
    model : scikit-learn estimator
        New on every call, and not yet fitted. Once fitted, its ``predict``, ``score`` and
        ``decision_function`` agree with a one-hot encoding of every column, with no letter dropped
        and no scaling, followed by ``SVC(kernel="linear", C=C)``. A letter that ``fit`` never saw
        in a column must not raise: all of that column's features are then 0.

    Notes
    -----
    The letters are strings or numbers, from an alphabet of any size, and the labels are two classes
    or more. The model survives ``sklearn.base.clone``. Its ``fit`` forgets earlier fits and returns
    the model. It leaves the arrays that it is given unchanged.

    Examples
    --------
    >>> X, y = np.array([["A", "C"], ["G", "C"], ["T", "C"], ["G", "A"]]), np.array([1, -1, 1, -1])
    >>> dna_model(10.0).fit(X, y).predict(np.array([["T", "C"], ["G", "T"]])).tolist()
    [1, -1]
    """
    ### BEGIN SOLUTION
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_pipeline(encoder, SVC(kernel="linear", C=C))
    ### END SOLUTION
