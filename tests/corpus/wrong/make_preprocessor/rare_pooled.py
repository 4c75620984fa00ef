# origin: informed
# mistake: none
# subtle: yes
# Categories under half a percent are pooled.
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_preprocessor(numeric, categorical):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="missing"),
        OneHotEncoder(handle_unknown="ignore", min_frequency=0.005, sparse_output=False),
    )
    return ColumnTransformer(
        [("numbers", numbers, list(numeric)), ("words", words, list(categorical))]
    )
