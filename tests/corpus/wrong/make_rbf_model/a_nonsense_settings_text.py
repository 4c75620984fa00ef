# origin: blind
# subtle: no
# mistake: none
"""Returns a line of text instead of a model."""


def make_rbf_model(C, gamma):
    return f"price {C}, width {gamma}"
