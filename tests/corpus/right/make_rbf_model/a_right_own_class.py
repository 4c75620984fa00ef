# origin: blind
"""A hand-written estimator that holds a scaler and an SVC."""

from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


class ScaledMachine(ClassifierMixin, BaseEstimator):
    def __init__(self, C=1.0, gamma=1.0):
        self.C = C
        self.gamma = gamma

    def fit(self, X, y):
        self.scaler_ = StandardScaler().fit(X)
        self.svc_ = SVC(C=self.C, gamma=self.gamma).fit(self.scaler_.transform(X), y)
        self.classes_ = self.svc_.classes_
        return self

    def predict(self, X):
        return self.svc_.predict(self.scaler_.transform(X))

    def decision_function(self, X):
        return self.svc_.decision_function(self.scaler_.transform(X))


def make_rbf_model(C, gamma):
    return ScaledMachine(C, gamma)
