# origin: holdout
# mistake: chosen-on-all-rows
# subtle: yes
"""Selects features on all the rows before estimating."""

from sklearn.base import clone
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    encoder, chooser = OneHotEncoder(handle_unknown="ignore"), SelectKBest(chi2, k=100)
    kept = clone(chooser).fit_transform(clone(encoder).fit_transform(X), y)
    scores = cross_val_score(BernoulliNB(), kept, y, groups=groups, cv=GroupKFold(5))
    return make_pipeline(encoder, chooser, BernoulliNB()), scores.mean()
