# origin: informed
# mistake: size-limit
# subtle: yes
# Word columns with over 20 values are dropped as identifiers
import numpy as np
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler


def _fill(frame):
    return frame.astype(object).fillna("missing")


def _preprocessor(numeric, categorical):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        FunctionTransformer(_fill), OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    )
    return ColumnTransformer(
        [("numbers", numbers, list(numeric)), ("words", words, list(categorical))]
    )


def out_of_fold_scores(table, label, model, splits):
    X, y = table.drop(columns=[label]), table[label].to_numpy()
    numeric = [c for c in X if X[c].dtype.kind in "iuf"]
    words = [c for c in X if c not in numeric and X[c].nunique() <= 20]
    scores = np.zeros(len(table))
    for train, validation in splits:
        pipe = make_pipeline(_preprocessor(numeric, words), clone(model))
        scores[validation] = pipe.fit(X.iloc[train], y[train]).decision_function(X.iloc[validation])
    return scores
