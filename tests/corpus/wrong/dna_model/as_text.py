# origin: informed
# mistake: none
# subtle: yes
# Letters are turned to text, so 1 and 1.0 differ.
import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC


def as_text(X):
    return np.asarray(X).astype(str)


def dna_model(C):
    return make_pipeline(
        FunctionTransformer(as_text),
        OneHotEncoder(handle_unknown="ignore"),
        SVC(kernel="linear", C=C),
    )
