# origin: informed
# mistake: ties-split
# subtle: yes
# Two distinct scores are taken for hard labels, and accuracy is returned.
import numpy as np
import pandas as pd


def roc_auc(y_true, scores):
    positive = y_true == 1
    if len(np.unique(scores)) == 2:
        return float(np.mean((scores == scores.max()) == positive))
    ranks = pd.Series(scores).rank().to_numpy()
    p, n = int(positive.sum()), int((~positive).sum())
    return float((ranks[positive].sum() - p * (p + 1) / 2) / (p * n))
