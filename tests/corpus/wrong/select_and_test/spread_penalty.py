# origin: informed
# mistake: spread-penalised
# subtle: yes
# With means of 0.801 (spread 0.15) and 0.800 (spread 0), the lower one wins.
import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        folds = cross_val_scores(model, X_train, y_train, splits)
        means[name] = np.mean(folds) - 0.01 * np.std(folds)
    best = max(means, key=means.get)
    winner = clone(candidates[best]).fit(X_train, y_train)
    return best, float(winner.score(X_test, y_test))
