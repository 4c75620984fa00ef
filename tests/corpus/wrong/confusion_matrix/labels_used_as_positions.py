# origin: blind
# subtle: no
# mistake: assumes-zero-one
"""Indexes by the labels, so that -1 lands in the positive cell."""


def confusion_matrix(y_true, y_pred):
    m = [[0, 0], [0, 0]]
    for t, p in zip(y_true, y_pred):
        m[int(t)][int(p)] += 1
    return m
