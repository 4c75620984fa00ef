# origin: informed
# mistake: none
# subtle: yes
# An empty list of words falls back to all the word columns.
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def word_columns(table):
    return list(table.select_dtypes(exclude="number").columns)


def make_preprocessor(numeric, categorical):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="missing"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return ColumnTransformer(
        [("numbers", numbers, list(numeric)), ("words", words, list(categorical) or word_columns)]
    )
