# origin: informed
# mistake: none
# subtle: yes
# Numeric labels are cast to int32, merging large codes.
import numpy as np
from sklearn.base import clone


def selected_cv_scores(selector, model, X, y, splits):
    if y.dtype.kind in "iuf":
        y = y.astype(np.int32)
    scores = []
    for train, validation in splits:
        chooser = clone(selector).fit(X[train], y[train])
        fitted = clone(model).fit(chooser.transform(X[train]), y[train])
        scores.append(fitted.score(chooser.transform(X[validation]), y[validation]))
    return np.array(scores)
