# origin: blind
"""Beginner loops that refit in place and return nested lists."""


def learning_curve(model, X, y, splits, sizes):
    train_scores, validation_scores = [], []
    for size in sizes:
        print("size", size)
        train_scores.append([])
        validation_scores.append([])
        for train, validation in splits:
            rows = list(train)[:size]
            model.fit(X[rows], y[rows])
            validation_scores[-1].append(model.score(X[validation], y[validation]))
            train_scores[-1].append(model.score(X[rows], y[rows]))
    return [train_scores, validation_scores]
