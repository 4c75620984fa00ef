# origin: blind
"""An estimator class that builds its scaler and its SVC inside fit."""

from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


class ScaledRbfClassifier(ClassifierMixin, BaseEstimator):
    def __init__(self, cost=1.0, width=1.0):
        self.cost = cost
        self.width = width

    def fit(self, X, y):
        self.scaler_ = StandardScaler().fit(X)
        self.svc_ = SVC(C=self.cost, gamma=self.width).fit(self.scaler_.transform(X), y)
        self.classes_ = self.svc_.classes_
        return self

    def predict(self, X):
        return self.svc_.predict(self.scaler_.transform(X))

    def decision_function(self, X):
        return self.svc_.decision_function(self.scaler_.transform(X))


def make_rbf_model(C, gamma):
    return ScaledRbfClassifier(C, gamma)
