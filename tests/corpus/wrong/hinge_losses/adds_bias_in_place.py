# origin: blind
# subtle: yes
# mistake: float-into-integers
"""Adds b with +=; raises when X and w are integers and b is a float."""


def hinge_losses(w, b, X, y):
    out = X.dot(w)
    out += b
    return (1 - y * out).clip(min=0)
