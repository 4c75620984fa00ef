# origin: blind
"""A make_pipeline call that leaves the kernel at its default, behind a partial."""

from functools import partial

from sklearn import pipeline, preprocessing, svm


def _scaled_svc(C, gamma, cache_size):
    return pipeline.make_pipeline(
        preprocessing.StandardScaler(), svm.SVC(C=C, gamma=gamma, cache_size=cache_size)
    )


make_rbf_model = partial(_scaled_svc, cache_size=50)
