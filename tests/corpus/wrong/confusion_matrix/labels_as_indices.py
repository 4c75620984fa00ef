# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Indexes by label, so -1 lands in the positive row; wrong for {-1, +1}."""


def confusion_matrix(y_true, y_pred):
    counts = [[0, 0], [0, 0]]
    for actual, guess in zip(y_true, y_pred, strict=True):
        counts[int(actual)][int(guess)] += 1
    return counts
