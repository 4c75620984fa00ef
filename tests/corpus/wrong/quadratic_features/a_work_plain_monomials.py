# origin: blind
# subtle: no
# mistake: no-root-two
"""Uses plain monomials without the square-root-of-two weights."""

from sklearn.preprocessing import PolynomialFeatures


def quadratic_features(X):
    lift = PolynomialFeatures(degree=2)
    return lift.fit_transform(X)
