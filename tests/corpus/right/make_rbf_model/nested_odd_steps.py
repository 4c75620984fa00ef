# origin: blind
"""A nested pipeline with odd step names and a passthrough, set up by set_params."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C=1.0, gamma=0.1, seed=0):
    prepare = Pipeline([("nothing", "passthrough"), ("z", StandardScaler())])
    model = Pipeline([("prepare", prepare), ("brain", SVC(random_state=seed))])
    return model.set_params(brain__C=C, brain__gamma=gamma)
