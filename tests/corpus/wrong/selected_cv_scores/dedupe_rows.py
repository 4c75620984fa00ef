# origin: informed
# mistake: none
# subtle: yes
# Repeated training rows are dropped, which changes class weights and neighbours.
import numpy as np
from sklearn.base import clone


def selected_cv_scores(selector, model, X, y, splits):
    scores = []
    for train, validation in splits:
        codes = np.unique(y[train], return_inverse=True)[1]
        first = np.unique(np.column_stack([X[train], codes]), axis=0, return_index=True)[1]
        train = train[np.sort(first)]
        chooser = clone(selector)
        kept = chooser.fit_transform(X[train], y[train])
        fitted = clone(model).fit(kept, y[train])
        scores.append(fitted.score(chooser.transform(X[validation]), y[validation]))
    return np.array(scores)
