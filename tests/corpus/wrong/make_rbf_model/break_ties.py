# origin: informed
# mistake: other-svc-settings
# subtle: yes
# With three or more overlapping classes, tied votes are predicted differently.
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return Pipeline([("scale", StandardScaler()), ("svm", SVC(C=C, gamma=gamma, break_ties=True))])
