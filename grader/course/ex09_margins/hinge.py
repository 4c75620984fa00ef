"""The margin y·f(x) and the hinge loss, and the slips in them that several tasks share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.scheme import Array, Task, times


def margins(w: Array, b: float, X: Array, y: Array) -> Array:
    return np.asarray(y * (X @ w + b))


def hinges(w: Array, b: float, X: Array, y: Array) -> Array:
    return np.asarray((1 - margins(w, b, X, y)).clip(min=0))


def add_margin_mistakes(task: Task, finish: Callable[..., Any]) -> None:
    """Slips in y·f(x). `finish` makes the task's result from it and the case's arguments."""

    def slip(
        mistake: str, headline: str, advice: str, *wrong_margins: Callable[..., Array]
    ) -> None:
        models = (lambda *case, m=m: finish(m(*case[:4]), *case) for m in wrong_margins)
        task.acts_like(mistake, headline, advice, *models)

    slip(
        "bias-outside-product",
        "The label multiplies w·x, but not b.",
        "y has to flip the whole of f(x), intercept included: mind the brackets.",
        lambda w, b, X, y: y * (X @ w) + b,
        lambda w, b, X, y: y * (X @ w) - b,
    )
    slip(
        "bias-ignored",
        "The intercept b is left out.",
        "Without b, the boundary always passes through the origin.",
        lambda w, b, X, y: y * (X @ w),
    )
    slip(
        "bias-subtracted",
        "The intercept has the wrong sign.",
        "Some books write w·x - b, but here f(x) = w·x + b.",
        lambda w, b, X, y: y * (X @ w - b),
    )
    slip(
        "label-ignored",
        "The label plays no part.",
        "f(x) says how far from the boundary a sample lies, but only its product with y tells the "
        "right side from the wrong one.",
        lambda w, b, X, y: abs(X @ w + b),
        lambda w, b, X, y: X @ w + b,
    )
    slip(
        "margin-sign",
        "The sign of y·f(x) is reversed.",
        "The product is positive on a sample's own side, and the larger it is, the safer the "
        "sample.",
        times(margins, -1),
    )
    slip(
        "distance-for-score",
        "f(x) is divided by the length of w.",
        "Dividing gives a distance, but the edges of the band lie where f(x) itself is -1 and +1.",
        lambda w, *rest: margins(w, *rest) / np.sqrt(w @ w),
    )
    task.always_shows(
        "float-into-integers",
        "A float is written into an array of integers.",
        "With integer X and w, their product is an integer array, which an operator such as += "
        "cannot change to floats. Make a new array.",
        lambda run: run.error and "Cannot cast ufunc" in run.error.message,
    )


def add_hinge_mistakes(task: Task, finish: Callable[..., Any]) -> None:
    """Slips in the loss. `finish` makes the task's result from the losses and the arguments."""

    def slip(
        mistake: str, headline: str, advice: str, *wrong_losses: Callable[[Array], Any]
    ) -> None:
        models = (lambda *case, f=f: finish(f(margins(*case[:4])), *case) for f in wrong_losses)
        task.acts_like(mistake, headline, advice, *models)

    slip(
        "squared-hinge",
        "The losses are squared.",
        "The hinge loss grows in a straight line with the shortfall.",
        lambda m: (1 - m).clip(min=0) ** 2,
    )
    slip(
        "max-for-maximum",
        "Only the largest shortfall is left.",
        "np.max(x, 0) reduces x along axis 0, whereas np.maximum compares entry by entry.",
        lambda m: (1 - m).max(),
        lambda m: max((1 - m).max(), 0),
    )
    slip(
        "no-hinge",
        "Samples beyond their edge still count.",
        "A safe sample neither pays nor earns: once y·f(x) reaches 1, the loss is 0 and stays "
        "there.",
        lambda m: 1 - m,
        lambda m: abs(1 - m),
    )
    slip(
        "only-errors-pay",
        "Samples inside the band pay nothing.",
        "Being on the right side is not enough: the loss begins at the sample's own edge, where "
        "y·f(x) is 1.",
        lambda m: (-m).clip(min=0),
        lambda m: np.where(m < 0, 1 - m, 0),
        lambda m: np.where(m <= 0, 1 - m, 0),
    )
    slip(
        "capped-loss",
        "The loss stops at 1.",
        "On the wrong side it should keep growing, the further a sample strays.",
        lambda m: (1 - m).clip(0, 1),
    )
    add_margin_mistakes(task, lambda m, *case: finish((1 - m).clip(min=0), *case))
    # Not among the margin's slips: in a mask it looks like any other way to mark everything.
    task.acts_like(
        "prediction-for-score",
        "The predicted label stands in for f(x).",
        "The sign of f(x) says on which side a sample lies, but not how far from the boundary.",
        *(
            lambda w, b, X, y, *rest, sign=sign: finish(1 - y * sign(X @ w + b), w, b, X, y, *rest)
            for sign in (np.sign, lambda f: 2 * (f >= 0) - 1, lambda f: 2 * (f > 0) - 1)
        ),
    )
