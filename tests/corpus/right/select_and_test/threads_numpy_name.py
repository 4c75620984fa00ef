# origin: blind
"""Scores deep copies in threads; the name comes back as a NumPy string."""

import copy
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from exercises.ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    with ThreadPoolExecutor(2) as pool:
        jobs = [
            pool.submit(cross_val_scores, copy.deepcopy(m), X_train, y_train, splits)
            for m in candidates.values()
        ]
    name = np.array(list(candidates))[np.argmax([np.mean(job.result()) for job in jobs])]
    return name, copy.deepcopy(candidates[name]).fit(X_train, y_train).score(X_test, y_test)
