# origin: informed
# subtle: no
# mistake: other-words
"""Answers in the words of another book."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error > target_error
    variance = validation_error - train_error > max_gap
    if bias and variance:
        return "both"
    return "underfitting" if bias else "overfitting" if variance else "fine"
