# origin: blind
# subtle: no
# mistake: wrong-norm
"""Sums absolute values; right only with one non-zero weight."""


def margin_width(w):
    return 2 / sum(abs(v) for v in w)
