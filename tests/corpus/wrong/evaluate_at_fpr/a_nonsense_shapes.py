# origin: blind
# subtle: no
# mistake: none
"""Returns the sizes of the data."""


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    return X_train.size, X_test.size, len(splits)
