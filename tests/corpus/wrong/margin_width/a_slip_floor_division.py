# origin: blind
# subtle: no
# mistake: floor-division
"""// for /: rounds the width down."""

import numpy as np


def margin_width(w):
    return 2 // np.sum(w**2) ** 0.5
