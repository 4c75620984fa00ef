# origin: informed
# mistake: size-limit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    first = FunctionTransformer(lambda X: X[:, :256])
    return make_pipeline(first, OneHotEncoder(handle_unknown="ignore"), SVC(kernel="linear", C=C))
