# origin: blind
# subtle: no
# mistake: squared-norm rounded
"""Two faults: forgets the square root, and rounds to three decimals."""


def margin_width(w):
    norm = sum(weight**2 for weight in w)
    return round(2 / norm, 3)
