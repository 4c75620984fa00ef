# origin: blind
# subtle: yes
# mistake: two-features-only
"""Uses only the first two weights, as in a plotted example."""

import math


def margin_width(w):
    total = 0.0
    for weight in w[:2]:
        total += float(weight) * float(weight)
    return 2 / math.sqrt(total)
