# origin: holdout
# mistake: reshaped-on-trust rounded
# subtle: no
"""Reshapes on trust, and rounds to three places."""


def score_table(search, Cs, gammas):
    return search.cv_results_["mean_test_score"].reshape(len(Cs), -1).round(3)
