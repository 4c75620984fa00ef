# origin: holdout
# mistake: none
# subtle: no
"""Returns a strand of letters."""


def dna_model(C):
    return "GATTACA" * int(C)
