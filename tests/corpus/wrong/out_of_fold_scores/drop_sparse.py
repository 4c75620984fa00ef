# origin: informed
# mistake: none
# subtle: yes
# Drops columns that are mostly holes.
import numpy as np
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def out_of_fold_scores(table, label, model, splits):
    X, y = table.drop(columns=[label]), table[label].to_numpy()
    X = X.loc[:, X.isna().mean() <= 0.5]
    numeric = [name for name in X if X[name].dtype.kind in "iuf"]
    categorical = [name for name in X if name not in numeric]
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="missing"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    prepare = ColumnTransformer(
        [("numbers", numbers, list(numeric)), ("words", words, list(categorical))]
    )
    scores = np.zeros(len(table))
    for train, validation in splits:
        fitted = make_pipeline(clone(prepare), clone(model)).fit(X.iloc[train], y[train])
        scores[validation] = fitted.decision_function(X.iloc[validation])
    return scores
