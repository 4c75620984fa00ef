# origin: blind
"""A home-made estimator holds the scaler and the SVC."""

from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


class ScaledSVM(ClassifierMixin, BaseEstimator):
    def __init__(self, price=1.0, width=1.0):
        self.price = price
        self.width = width

    def fit(self, X, y):
        self.scaler_ = StandardScaler().fit(X)
        self.svm_ = SVC(C=self.price, gamma=self.width).fit(self.scaler_.transform(X), y)
        self.classes_ = self.svm_.classes_
        return self

    def predict(self, X):
        return self.svm_.predict(self.scaler_.transform(X))

    def decision_function(self, X):
        return self.svm_.decision_function(self.scaler_.transform(X))


def make_rbf_model(C, gamma):
    return ScaledSVM(C, gamma)
