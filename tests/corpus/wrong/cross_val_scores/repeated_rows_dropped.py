# origin: informed
# mistake: none
# subtle: yes
import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, validation in splits:
        kept = train[np.unique(X[train], axis=0, return_index=True)[1]]
        scores.append(model.fit(X[kept], y[kept]).score(X[validation], y[validation]))
    return np.array(scores)
