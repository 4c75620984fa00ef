# origin: informed
# subtle: no
# mistake: none
"""Returns its five arguments, which are no five scores."""


def selected_cv_scores(*arguments):
    return arguments[::-1]
