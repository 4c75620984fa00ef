# origin: blind
# subtle: no
# mistake: none
"""Returns the weights backwards."""


def margin_width(w):
    return w[::-1]
