"""A messy table

Real data comes as a table with names: some columns hold numbers and some words, and both have
holes. Filling a hole and coding a word are learnt from data, so they belong inside the folds.
Nothing is banned.
"""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_preprocessor(numeric: list[str], categorical: list[str]) -> ColumnTransformer:
    """Build a transformer that turns a DataFrame with holes into a table of numbers.

    All that it learns comes from the rows that it is fitted on. A hole is ``np.nan``, and every
    column has at least one value in those rows.

    Parameters
    ----------
    numeric : list of str
        The columns of numbers. Fill their holes with the column's median, and then standardise
        them as ``StandardScaler`` does. Each gives one feature.
    categorical : list of str
        The columns of words. Each gives one 0/1 feature, not scaled, for every category in the
        fitted rows. A hole counts as a category of its own: you may fill it with any stand-in
        word, such as "missing" or "unknown", as no column holds one. A category that those rows did
        not have gets 0 in all of the column's features.

    Returns
    -------
    preprocessor : scikit-learn transformer
        Not yet fitted. It finds its columns by name, and drops all others. Its features may be in
        any order, and dense or sparse.

    Notes
    -----
    One of the two lists may be empty. Leave both unchanged.

    Examples
    --------
    >>> table = pd.DataFrame({"id": [7, 8, 9], "age": [20, np.nan, 40], "ward": ["a", "b", np.nan]})
    >>> make_preprocessor(["age"], ["ward"]).fit_transform(table).shape
    (3, 4)
    """
    ### BEGIN SOLUTION
    for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    # The encoder takes a hole for one more category, so the words need no filling.
    for_words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer([("numbers", for_numbers, numeric), ("words", for_words, categorical)])
    ### END SOLUTION


def out_of_fold_scores(
    table: pd.DataFrame, label: str, model: BaseEstimator, splits: list
) -> np.ndarray:
    """Score each row of a messy table with a model, and a preprocessor, that never saw that row.

    Parameters
    ----------
    table : DataFrame with n rows
        Every column but ``label`` is a feature. Those with an integer or float dtype are numeric,
        and the others hold words. There may be none of one kind. Prepare them as
        ``make_preprocessor`` says. The index may be anything, and may have repeats.
    label : str
        The name of the column that holds the two classes, as numbers or words. It has no holes.
        The positive class is the one that sorts last, such as "yes" after "no". High scores
        stand for that class, as they will if you fit the model on the column as it is.
    model : estimator
        Has ``fit`` and ``decision_function``. Clone it or refit it in place.
    splits : list of (train, validation) arrays
        Positions of rows, from 0 to n - 1, in any order. Every row is in exactly one validation
        set. Each ``train`` has both classes, and a value in every column.

    Returns
    -------
    scores : array of shape (n,)
        In the order of the table, each row's ``decision_function``. It comes from the split that
        validates the row, in which everything is learnt from the training rows alone.

    Notes
    -----
    Keep every row, and do not round. Leave ``table`` and ``splits`` unchanged.

    Examples
    --------
    >>> from sklearn.svm import SVC
    >>> table = pd.DataFrame({"age": [20, 70, 25, 80, np.nan, 75], "ill": [0, 1, 0, 1, 0, 1]})
    >>> early, late = np.array([0, 1]), np.array([2, 3, 4, 5])
    >>> scores = out_of_fold_scores(table, "ill", SVC(), [(early, late), (late, early)])
    >>> len(scores), bool(scores[2] < 0 < scores[3])
    (6, True)
    """
    ### BEGIN SOLUTION
    features, classes = table.drop(columns=label), table[label].to_numpy()
    numeric = list(features.select_dtypes("number"))
    categorical = [name for name in features if name not in numeric]
    scores = np.zeros(len(table))
    for train, validation in splits:
        pipeline = make_pipeline(make_preprocessor(numeric, categorical), clone(model))
        pipeline.fit(features.iloc[train], classes[train])
        scores[validation] = pipeline.decision_function(features.iloc[validation])
    return scores
    ### END SOLUTION
