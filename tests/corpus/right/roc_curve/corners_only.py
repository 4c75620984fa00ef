# origin: blind
"""Drops every collinear point, diagonal ones included, by exact integer tests."""

import itertools


def roc_curve(y_true, scores):
    path = [(0, 0)]
    ranked = sorted(zip(scores.tolist(), (y_true == 1).tolist(), strict=True), reverse=True)
    for _, group in itertools.groupby(ranked, key=lambda pair: pair[0]):
        hits = [hit for _, hit in group]
        x, y = path[-1]
        dx, dy = hits.count(False), hits.count(True)
        if len(path) > 1 and (x - path[-2][0]) * dy == (y - path[-2][1]) * dx:
            path.pop()
        path.append((x + dx, y + dy))
    negatives, positives = path[-1]
    return tuple(x / negatives for x, _ in path), tuple(y / positives for _, y in path)
