# origin: blind
# subtle: no
# mistake: along-one-axis
"""Measures the band along the last axis."""


def margin_width(w):
    return abs(1 / w[-1] - (-1) / w[-1])
