# origin: informed
# mistake: none
# subtle: yes
# Integer columns of two values are treated as words.
import numpy as np
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler


def out_of_fold_scores(table, label, model, splits):
    X, y = table.drop(columns=label), table[label].to_numpy()
    numeric = [
        c
        for c in X.columns
        if X[c].dtype.kind == "f" or (X[c].dtype.kind in "iu" and X[c].nunique() > 2)
    ]
    categorical = [c for c in X.columns if c not in numeric]
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    as_objects = FunctionTransformer(lambda part: np.asarray(part, dtype=object))
    words = make_pipeline(as_objects, OneHotEncoder(handle_unknown="ignore", sparse_output=False))
    prepare = ColumnTransformer(
        [("numbers", numbers, list(numeric)), ("words", words, list(categorical))]
    )
    scores = np.zeros(len(table))
    for train, validation in splits:
        pipe = make_pipeline(clone(prepare), clone(model)).fit(X.iloc[train], y[train])
        scores[validation] = pipe.decision_function(X.iloc[validation])
    return scores
