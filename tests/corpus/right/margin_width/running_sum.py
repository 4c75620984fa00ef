# origin: blind
"""A beginner loop with a printout."""


def margin_width(w):
    total = 0
    for weight in w:
        total = total + weight * weight
    print("half width:", 1 / total**0.5)
    return 2 / total**0.5
