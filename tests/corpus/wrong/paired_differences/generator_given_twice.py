# origin: informed
# mistake: splits-used-up
from sklearn.model_selection import cross_val_score


def paired_differences(first, second, X, y, cv):
    splits = cv.split(X, y)
    return cross_val_score(first, X, y, cv=splits) - cross_val_score(second, X, y, cv=splits)
