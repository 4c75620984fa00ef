# origin: blind
# subtle: yes
# mistake: interpolated-quantile
"""Interpolates a quantile of the negatives, which can flag one too many."""

import pandas as pd


def threshold_at_fpr(y_true, scores, max_fpr):
    table = pd.DataFrame({"label": y_true, "score": scores})
    return table.loc[table["label"] != 1, "score"].quantile(1 - max_fpr)
