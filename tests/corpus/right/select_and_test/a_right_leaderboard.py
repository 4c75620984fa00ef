# origin: blind
"""Fills a DataFrame of fold scores and takes the column with the best mean."""

import numpy as np
import pandas as pd
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    board = pd.DataFrame(index=range(len(splits)), columns=list(candidates), dtype=float)
    for fold, (train, validation) in enumerate(splits):
        for name, model in candidates.items():
            fitted = clone(model).fit(X_train[train], y_train[train])
            board.loc[fold, name] = fitted.score(X_train[validation], y_train[validation])
    name = board.mean().idxmax()
    winner = clone(candidates[name]).fit(X_train, y_train)
    return name, np.mean(winner.predict(X_test) == y_test)
