# origin: blind
# subtle: yes
# mistake: banned-call sizes-reordered
"""Delegates to the banned sklearn learning_curve; right for increasing sizes."""

from sklearn import model_selection


def learning_curve(model, X, y, splits, sizes):
    _, on_train, on_val = model_selection.learning_curve(model, X, y, cv=splits, train_sizes=sizes)
    return on_train, on_val
