# origin: informed
# mistake: none
# subtle: yes
import math

import numpy as np


def numerical_gradient(f, w, h):
    ends = [(f(w + step), f(w - step)) for step in h * np.eye(len(w))]
    return [0 if math.isclose(a, b) else (a - b) / (2 * h) for a, b in ends]
