# origin: blind
"""Pools the out-of-fold negatives in a list, refits in place and counts in a loop."""


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    negatives = []
    for train, held in splits:
        model.fit(X_train[train], y_train[train])
        for row, score in zip(held, model.decision_function(X_train[held])):
            if y_train[row] != 1:
                negatives.append(score)
    negatives.sort(reverse=True)
    threshold = negatives[int(max_fpr * len(negatives))]
    model.fit(X_train, y_train)
    caught, alarms = [], []
    for label, score in zip(y_test, model.decision_function(X_test)):
        if label == 1:
            caught.append(int(score > threshold))
        else:
            alarms.append(int(score > threshold))
    return [threshold, sum(caught) / len(caught), sum(alarms) / len(alarms)]
