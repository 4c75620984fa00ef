"""svm_objective: the norm's term plus the price of the losses."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex09_margins.common import draw_samples, on_iris, samples
from grader.course.ex09_margins.hinge import add_hinge_mistakes, hinges, margins
from grader.scheme import Drawn, Evidence, Examples, RealData, Run, Task, equals, same

task = Task(
    "svm_objective",
    2,
    equals(lambda w, b, X, y, C: w @ w / 2 + C * hinges(w, b, X, y).sum(), "The objective"),
    hints=(
        "Two terms pull against each other: one wants a wide band, the other no intrusions.",
        "The first term depends on w alone, not on b. C prices only the second.",
        "Halve w·w, and add C times the total of your hinge_losses: their sum, not their mean.",
    ),
)
task.check(
    "the objective of simple samples",
    Examples(
        samples([2.0], -1.0, [[4.0], [0.75], [2.0]], [1, 1, -1], C=10.0),
        samples([3.0, -4.0], 2.0, [[9.0, 0.0]], [1], C=0.5),
        samples([2, -1], 0.5, [[1, 2], [0, 1]], [1, -1], C=3.0),
    ),
)
task.check(
    "the objective for any samples",
    Drawn(lambda draw: draw_samples(draw, C=draw.choice([1.0, 0.01, 2.5, 100.0]))),
)
task.check("the objective on iris", RealData(on_iris(lambda C: {"C": C})))


def objective_slip(mistake: str, headline: str, advice: str, *formulas: Callable[..., Any]) -> None:
    """Each formula takes w, b, the right losses and C."""
    models = (lambda w, b, X, y, C, f=f: f(w, b, hinges(w, b, X, y), C) for f in formulas)
    task.acts_like(mistake, headline, advice, *models)


objective_slip(
    "mean-loss",
    "The losses are averaged.",
    "C is the price of each unit of loss, so they are added up.",
    lambda w, b, losses, C: w @ w / 2 + C * losses.mean(),
)
objective_slip(
    "norm-not-halved",
    "The squared norm is not halved.",
    "The half changes the balance between the two terms.",
    lambda w, b, losses, C: w @ w + C * losses.sum(),
)
objective_slip(
    "norm-not-squared",
    "The norm of w is not squared.",
    "The first term is half of the squared Euclidean length.",
    lambda w, b, losses, C: np.sqrt(w @ w) / 2 + C * losses.sum(),
    lambda w, b, losses, C: np.sqrt(w @ w) + C * losses.sum(),
    lambda w, b, losses, C: abs(w).sum() / 2 + C * losses.sum(),
)
objective_slip(
    "bias-in-norm",
    "The intercept is counted in the norm.",
    "b shifts the band without changing its width, so it costs nothing.",
    lambda w, b, losses, C: (w @ w + b * b) / 2 + C * losses.sum(),
)
objective_slip(
    "misplaced-c",
    "C does not weigh the losses alone.",
    "C is the price of intruding: it multiplies the sum of the losses, and leaves the norm as it "
    "is.",
    lambda w, b, losses, C: w @ w / 2 + losses.sum(),
    lambda w, b, losses, C: C * w @ w / 2 + losses.sum(),
    lambda w, b, losses, C: w @ w / 2 / C + losses.sum(),
    lambda w, b, losses, C: C * (w @ w / 2 + losses.sum()),
    lambda w, b, losses, C: w @ w / 2 + losses.sum() / C,
    lambda w, b, losses, C: (w @ w + C * losses.sum()) / 2,
)
add_hinge_mistakes(task, lambda losses, w, b, X, y, C: w @ w / 2 + C * np.sum(losses))
objective_slip(
    "norm-per-sample",
    "The norm is paid once for each sample.",
    "There is only one band: its term stays outside the sum over the samples.",
    lambda w, b, losses, C: len(losses) * (w @ w) / 2 + C * losses.sum(),
)
task.acts_like(
    "hinge-after-sum",
    "The shortfalls are added up before they are cut off at 0.",
    "Safe samples then pay for the others. Each sample's loss is cut off on its own.",
    lambda w, b, X, y, C: w @ w / 2 + C * max(0, (1 - margins(w, b, X, y)).sum()),
)


def off_by_a_factor(term: int) -> Evidence:
    """One factor on the norm's term (0) or the losses' (1) explains every result."""

    def evidence(runs: list[Run]) -> list[Run]:
        terms = np.array(
            [run.of(lambda *c: (c[0] @ c[0] / 2, c[4] * hinges(*c[:4]).sum())) for run in runs]
        )
        got = np.array([run.value for run in runs], float)
        factor = (got[0] - terms[0, 1 - term]) / terms[0, term]
        explained = same(got, factor * terms[:, term] + terms[:, 1 - term])
        return [run for run in runs if run.failed and explained]

    return evidence


task.proven_by(
    "norm-term-factor",
    "The losses are right, but the norm has the wrong factor.",
    "Square the length of w first, then halve it, and add it.",
    off_by_a_factor(0),
)
task.proven_by(
    "loss-term-factor",
    "The norm's term is right, but the losses have the wrong factor.",
    "Their sum is multiplied by C and nothing else, and is added.",
    off_by_a_factor(1),
)
