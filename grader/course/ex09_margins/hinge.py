"""The margin y·f(x) and the hinge loss, and the slips in them that several tasks share."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from grader.scheme import CONVENTION, MISSED_IDEA, SLIP, Array, MistakeOptions, Task, times, varied


def margins(w: Array, b: float, X: Array, y: Array) -> Array:
    return np.asarray(y * (X @ w + b))


def hinges(w: Array, b: float, X: Array, y: Array) -> Array:
    return hinge(margins(w, b, X, y))


def hinge(margin: Array) -> Array:
    return np.asarray((1 - margin).clip(min=0))


def add_margin_mistakes(task: Task, definition: Callable[..., Any]) -> None:
    """Slips in y·f(x). `definition` gives the task's result, and takes that as `margin`."""

    def slip(
        mistake: str,
        headline: str,
        advice: str,
        *wrong_margins: Callable[..., Array],
        **options: Unpack[MistakeOptions],
    ) -> None:
        models = (varied(definition, margin=margin) for margin in wrong_margins)
        task.acts_like(mistake, headline, advice, *models, **options)

    slip(
        "bias-outside-product",
        "The label multiplies w·x, but not b.",
        "y has to flip the whole of f(x), intercept included: mind the brackets.",
        lambda w, b, X, y: y * (X @ w) + b,
        lambda w, b, X, y: y * (X @ w) - b,
        keeps=SLIP,
    )
    slip(
        "bias-ignored",
        "The intercept b is left out.",
        "Without b, the boundary always passes through the origin.",
        lambda w, b, X, y: y * (X @ w),
        keeps=CONVENTION,
    )
    slip(
        "bias-subtracted",
        "The intercept has the wrong sign.",
        "Some books write w·x - b, but here f(x) = w·x + b.",
        lambda w, b, X, y: y * (X @ w - b),
        keeps=CONVENTION,
    )
    slip(
        "label-ignored",
        "The label plays no part.",
        "f(x) says how far from the boundary a sample lies, but only its product with y tells the "
        "right side from the wrong one.",
        lambda w, b, X, y: abs(X @ w + b),
        lambda w, b, X, y: X @ w + b,
        keeps=MISSED_IDEA,
    )
    slip(
        "margin-sign",
        "The sign of y·f(x) is reversed.",
        "The product is positive on a sample's own side, and the larger it is, the safer the "
        "sample.",
        times(margins, -1),
        keeps=CONVENTION,
    )
    slip(
        "distance-for-score",
        "f(x) is divided by the length of w.",
        "Dividing gives a distance, but the edges of the band lie where f(x) itself is -1 and +1.",
        lambda w, *rest: margins(w, *rest) / np.sqrt(w @ w),
        keeps=CONVENTION,
    )
    slip(
        "labels-recoded",
        "The negative label acts as 0, and not as -1.",
        "Use the labels as they are: it is the -1 that flips f(x) for the negative class.",
        lambda w, b, X, y: (y > 0) * (X @ w + b),
        keeps=CONVENTION,
    )
    slip(
        "bias-per-column",
        "The intercept is added for every column.",
        "b is added once, after the products have been summed.",
        lambda w, b, X, y: y * (X @ w + len(w) * b),
        keeps=SLIP,
    )
    slip(
        "product-order",
        "w is multiplied with the columns of X, not its rows.",
        "w @ X fits only when X is square. The samples are rows, so X comes first.",
        lambda w, b, X, y: y * (w @ X + b),
        keeps=SLIP,
    )
    slip(
        "elementwise-product",
        "The products of w and x are not added up.",
        "* multiplies entry by entry, and leaves a table. A dot product, or @, also sums each row.",
        lambda w, b, X, y: y * (w * X + b),
        lambda w, b, X, y: y[:, None] * (w * X + b),
        keeps=CONVENTION,
    )
    slip(
        "column-times-row",
        "Every label meets every sample's f(x).",
        "A column of shape (n, 1) times a flat array of n broadcasts to n × n. Keep both flat.",
        lambda w, b, X, y: y * (X @ w + b)[:, None],
        lambda w, b, X, y: y[:, None] * (X @ w + b),
        keeps=SLIP,
    )
    task.always_shows(
        "float-into-integers",
        "A float is written into an array of integers.",
        "With integer X and w, their product is an integer array, which an operator such as += "
        "cannot change to floats. Make a new array.",
        lambda run: run.raised("Cannot cast ufunc"),
        keeps=SLIP,
    )


def add_hinge_mistakes(task: Task, definition: Callable[..., Any]) -> None:
    """Slips in the loss. `definition` takes the function from margins to losses as `loss`."""

    def slip(
        mistake: str,
        headline: str,
        advice: str,
        *wrong_losses: Callable[[Array], Any],
        **options: Unpack[MistakeOptions],
    ) -> None:
        models = (varied(definition, loss=loss) for loss in wrong_losses)
        task.acts_like(mistake, headline, advice, *models, **options)

    slip(
        "squared-hinge",
        "The losses are squared.",
        "The hinge loss grows in a straight line with the shortfall.",
        lambda m: (1 - m).clip(min=0) ** 2,
        keeps=CONVENTION,
    )
    slip(
        "max-for-maximum",
        "Only the largest shortfall is left.",
        "np.max(x, 0) reduces x along axis 0, whereas np.maximum compares entry by entry.",
        lambda m: (1 - m).max(),
        lambda m: max((1 - m).max(), 0),
        keeps=SLIP,
    )
    slip(
        "no-hinge",
        "Samples beyond their edge still count.",
        "A safe sample neither pays nor earns: once y·f(x) reaches 1, the loss is 0 and stays "
        "there.",
        lambda m: 1 - m,
        lambda m: abs(1 - m),
        keeps=MISSED_IDEA,
    )
    slip(
        "only-errors-pay",
        "Samples inside the band, on the right side, pay nothing.",
        "Being on the right side is not enough: the loss begins at the sample's own edge, where "
        "y·f(x) is 1.",
        lambda m: (-m).clip(min=0),
        lambda m: np.where(m < 0, 1 - m, 0),
        lambda m: np.where(m <= 0, 1 - m, 0),
        keeps=MISSED_IDEA,
    )
    slip(
        "capped-loss",
        "The loss stops at 1.",
        "On the wrong side it should keep growing, the further a sample strays.",
        lambda m: (1 - m).clip(0, 1),
        keeps=CONVENTION,
    )
    slip(
        "hinge-reversed",
        "The safe samples pay, and the others do not.",
        "The loss is how far y·f(x) falls below 1, cut off from below at 0.",
        lambda m: (m - 1).clip(min=0),
        lambda m: (1 - m).clip(max=0),
        keeps=CONVENTION,
    )
    slip(
        "errors-counted",
        "Every sample that pays, pays 1.",
        "The hinge loss says by how much a sample falls short, not just whether it does.",
        lambda m: 1.0 * (m < 1),
        lambda m: 1.0 * (m < 0),
        lambda m: 1.0 * (m <= 0),
        keeps=MISSED_IDEA,
    )
    add_margin_mistakes(task, definition)
    # Not among the margin's slips: in a mask it looks like any other way to mark everything.
    task.acts_like(
        "prediction-for-score",
        "The predicted label stands in for f(x).",
        "The sign of f(x) says on which side a sample lies, but not how far from the boundary.",
        *(
            varied(definition, margin=lambda w, b, X, y, sign=sign: y * sign(X @ w + b))
            for sign in (np.sign, lambda f: 2 * (f >= 0) - 1, lambda f: 2 * (f > 0) - 1)
        ),
        keeps=MISSED_IDEA,
    )
    task.always_shows(
        "max-for-maximum",
        "np.max is given two things to compare.",
        "Its second argument is an axis. np.maximum is the one that compares entry by entry.",
        lambda run: (
            run.error
            and run.error.library in ("max", "amax")
            and run.raised(
                "only integer scalar arrays can be converted to a scalar index",
                "'Series' object cannot be interpreted as an integer",
                "'numpy.float64' object cannot be interpreted as an integer",
            )
        ),
        reuses_id=True,
        keeps=SLIP,
    )
