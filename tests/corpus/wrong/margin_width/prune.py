# origin: informed
# mistake: none
# subtle: yes
# Weights under 1e-4 are dropped as noise.
import math


def margin_width(w):
    return 2 / math.hypot(*[v for v in w if abs(v) > 1e-4] or w)
