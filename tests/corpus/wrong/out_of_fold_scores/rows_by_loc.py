# origin: informed
# mistake: rows-by-index-label
# subtle: yes
import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def out_of_fold_scores(table, label, model, splits):
    X, y = table.drop(columns=label), table[label]
    numeric = list(X.select_dtypes("number"))
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numeric),
        (OneHotEncoder(handle_unknown="ignore"), [name for name in X if name not in numeric]),
    )
    scores = np.zeros(len(table))
    for train, validation in splits:
        fitted = make_pipeline(prepare, model).fit(X.loc[train], y.loc[train])
        scores[validation] = fitted.decision_function(X.loc[validation])
    return scores
