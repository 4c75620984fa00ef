# origin: blind
"""Prints a pandas leaderboard and has the winner see the test set twice."""

import numpy as np
import pandas as pd
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    board = pd.DataFrame(
        {n: list(cross_val_scores(m, X_train, y_train, splits)) for n, m in candidates.items()}
    )
    print(board)
    name = board.mean().idxmax()
    winner = clone(candidates[name]).fit(X_train, y_train)
    print("test errors:", np.sum(winner.predict(X_test) != y_test))
    return np.str_(name), winner.score(X_test, y_test)
