# origin: informed
# mistake: none
# subtle: yes
# Float labels are compared with isclose.
import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    scores = []
    for train, validation in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(
            np.mean(
                (np.isclose if y.dtype.kind == "f" else np.equal)(
                    fitted.predict(X[validation]), y[validation]
                )
            )
        )
    return np.array(scores)
