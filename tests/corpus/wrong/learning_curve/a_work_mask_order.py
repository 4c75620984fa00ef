# origin: blind
# subtle: yes
# mistake: not-the-first-of-train
"""Selects train with a mask, so it takes the lowest row numbers instead of the first entries."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    train_scores, validation_scores = [], []
    for size in sizes:
        train_row, validation_row = [], []
        for train, validation in splits:
            rows = np.where(np.isin(np.arange(len(y)), train))[0][:size]
            model.fit(X[rows], y[rows])
            train_row.append(np.mean(model.predict(X[rows]) == y[rows]))
            validation_row.append(np.mean(model.predict(X[validation]) == y[validation]))
        train_scores.append(train_row)
        validation_scores.append(validation_row)
    return train_scores, validation_scores
