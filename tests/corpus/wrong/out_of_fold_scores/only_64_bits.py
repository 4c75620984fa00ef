# origin: informed
# mistake: none
# subtle: yes
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_preprocessor(numeric, categorical):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = OneHotEncoder(handle_unknown="ignore")
    return make_column_transformer((words, categorical), (numbers, numeric))


def out_of_fold_scores(table, label, model, splits):
    X = table.drop(label, axis=1)
    numeric = X.select_dtypes(include=["int64", "float64"]).columns
    pipeline = make_pipeline(make_preprocessor(numeric, X.columns.difference(numeric)), model)
    return cross_val_predict(pipeline, X, table[label], cv=splits, method="decision_function")
