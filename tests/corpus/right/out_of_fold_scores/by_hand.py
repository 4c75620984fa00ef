# origin: informed
import numpy as np


def out_of_fold_scores(table, label, model, splits):
    y, scores = np.array(table[label]), np.zeros(len(table))
    for train, validation in splits:
        columns = []
        for name in table.columns.drop(label):
            column = table[name]
            if column.dtype.kind in "iuf":
                column = column.fillna(column.iloc[train].median()).to_numpy(float)
                columns.append((column - column[train].mean()) / (column[train].std() or 1))
            else:
                column = column.astype(object).fillna("").to_numpy(str)
                columns += [column == word for word in sorted(set(column[train]))]
        X = np.array(columns, float).T
        scores[validation] = model.fit(X[train], y[train]).decision_function(X[validation])
    return scores
