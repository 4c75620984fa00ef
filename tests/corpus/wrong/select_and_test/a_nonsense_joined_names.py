# origin: blind
# subtle: no
# mistake: none
"""Joins the candidates' names and counts them."""


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    return "+".join(candidates), len(candidates)
