# origin: blind
# subtle: yes
# mistake: losers-see-test-set
"""Chooses rightly, but its results table scores every candidate on the test set."""

import numpy as np
import pandas as pd


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    rows = []
    for name, model in candidates.items():
        scores = []
        for train, validation in splits:
            model.fit(X_train[train], y_train[train])
            scores.append(model.score(X_train[validation], y_train[validation]))
        model.fit(X_train, y_train)
        rows.append({"name": name, "cv": np.mean(scores), "test": model.score(X_test, y_test)})
    best = pd.DataFrame(rows).sort_values("cv", ascending=False).iloc[0]
    return best["name"], best["test"]
