"""fit_linear_svm: get within 2% of the least objective, by any method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from grader.course.ex14_training.common import (
    Clouds,
    best_intercept,
    best_weights,
    dual,
    hinge,
    standardised,
)
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    RealData,
    Run,
    Task,
    numbers,
    parts,
    require,
    show,
    wrong_choices,
)

ALLOWED = 1.02


@dataclass(frozen=True, eq=False)
class Objective:
    """What a fit minimises. The defaults are the task's own, and the rest are its relatives."""

    X: Array
    y: Array
    C: float
    loss: Literal["hinge", "squared", "logistic"] = "hinge"
    penalises_b: bool = False

    def __call__(self, w: Array, b: float) -> float:
        scores = self.X @ w + b
        if self.loss == "logistic":
            losses = np.logaddexp(0, -self.y * scores)
        else:
            losses = hinge(self.y, scores) ** (2 if self.loss == "squared" else 1)
        return float((w @ w + self.penalises_b * b * b) / 2 + self.C * losses.sum())

    @cached_property
    def least(self) -> float:
        from scipy.optimize import minimize

        X, y, K = self.X, self.y, self.X @ self.X.T
        if self.loss != "hinge":
            return float(minimize(lambda v: self(v[1:], v[0]), np.zeros(X.shape[1] + 1)).fun)
        if self.penalises_b:
            Q, bounds = np.outer(y, y) * (K + 1), [(0, self.C)] * len(y)
            found = minimize(
                lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1), 0.0 * y, jac=True, bounds=bounds
            )
            return dual(found.x, K + 1, y)
        w = (best_weights(K, y, self.C) * y) @ X
        return self(w, best_intercept(y, X @ w))


def objective(
    X: Array, y: Array, C: float, price: Callable[[float, int], float] = lambda C, n: C, **kind: Any
) -> Objective:
    return Objective(X, y, price(C, len(y)), **kind)


def read(run: Run) -> tuple[Array, float]:
    w, b = parts(run.value, "w", "b")
    return numbers(w, run["X"].shape[1:], "w"), float(numbers(b, (), "b"))


def judge_fit(run: Run) -> None:
    (w, b), least = read(run), run.case.truth
    found = f"w = {show(w.round(4))} and b = {b:.4g}"
    require(np.isfinite([*w, b]).all(), f"The result is {found}.", "not-finite")
    with np.errstate(all="ignore"):
        reached = run.of(objective)(w, b)
    require(
        reached <= ALLOWED * least,
        f"With {found} the objective is {reached:.5g}. That is {reached / least - 1:.1%} above "
        f"the minimum, {least:.5g}.",
    )


def training_sets(*sets: tuple[Clouds | list[int], float]) -> RealData:
    """A list stands for labels of evenly spaced points on a line."""

    def case(points: Clouds | list[int], C: float) -> Case:
        if isinstance(points, Clouds):
            (X, y), label = points.draw(), f"{points}, C={C}"
        else:
            X, y, label = standardised(np.arange(len(points))[:, None]), np.array(points), None
        return Case(label, X=X, y=y, C=C).knowing(Objective(X, y, C).least)

    return RealData(lambda options: [case(*one) for one in sets])


task = Task(
    "fit_linear_svm",
    5,
    judge_fit,
    invariant=lambda run: None,
    most_edits=120,
    hints=(
        "You can compute the slope at any w and b. Start from zeros, and keep stepping against it.",
        "A fixed step bounces around the minimum for ever, and the slope is thousands of times "
        "steeper for a large C and many rows than for a small C and few. Print the objective as "
        "you go.",
        "Divide the slope, for w and b together, by its length, so that only its direction counts. "
        "Take a few thousand steps, whose lengths shrink steadily from about 1 to nearly 0.",
    ),
)
task.check(
    "a few points on a line", training_sets(([-1, -1, -1, 1], 2.0), ([1, 1, 1, -1, 1, -1], 0.5))
)
task.check(
    "classes of unequal sizes",
    training_sets(
        (Clouds(30, 2, 8, 2.5), 1.0), (Clouds(60, 3, 48, 2.0), 0.2), (Clouds(40, 2, 6, 6.0), 3.0)
    ),
)
task.check(
    "the smallest and the largest C",
    training_sets(
        (Clouds(20, 2, 5, 2.0), 0.01),
        (Clouds(200, 4, 70, 3.0), 0.01),
        (Clouds(50, 3, 15, 4.5), 10.0),
        (Clouds(200, 5, 50, 2.5), 10.0),
    ),
)


def minimises(run: Run, other: Objective) -> bool:
    """The fit is near the least of another objective and, if it fails, nearer than to ours."""
    w, b = read(run)
    above, above_ours = other(w, b) / other.least, run.of(objective)(w, b) / run.case.truth
    # More room than the judge gives: nobody has tuned their steps for that objective.
    return above <= 1.04 and not (run.failed and above >= above_ours)


def without_intercept(runs: list[Run]) -> list[Run]:
    fits = [read(run) for run in runs]
    stuck = all(abs(b) < 1e-9 for _, b in fits) and any(w.any() for w, _ in fits)
    return [run for run in runs if stuck and run.failed]


def uphill(runs: list[Run]) -> list[Run]:
    """Nearly every fit is worse than the zeros that it could have started from.

    It also lies along the line between the classes, as a descent that goes astray does.
    """

    def alignment(run: Run) -> float:
        w, line = np.nan_to_num(read(run)[0], nan=1).clip(-1e99, 1e99), run["y"] @ run["X"]
        return float(abs(w @ line) / np.linalg.norm(w) / np.linalg.norm(line))

    def worse(run: Run) -> bool:
        w, b = read(run)
        return not run.of(objective)(w, b) <= run.of(objective)(0 * w, 0)

    astray = sum(map(worse, runs)) >= len(runs) - 1 and np.median([*map(alignment, runs)]) > 0.7
    return [run for run in runs if astray and run.failed]


def only_intercept_off(run: Run) -> bool:
    w, _ = read(run)
    return run.would_pass_with([w, best_intercept(run["y"], run["X"] @ w)])


def short_of_the_minimum(runs: list[Run]) -> list[Run]:
    """Some fits get there, or all of them point the right way."""

    def on_the_way(run: Run) -> bool:
        w, b = read(run)
        return run.of(objective)(w, b) < run.of(objective)(0 * w, 0)

    failing = [run for run in runs if run.failed]
    readable = not any(run.unreadable for run in runs)
    hopeful = len(runs) - len(failing) >= 2 or all(map(on_the_way, runs))
    return failing if readable and hopeful else []


task.mended_by(
    "swapped-results",
    "The result is (b, w).",
    "The weights come first.",
    lambda run: run.giving(run.value[::-1]),
    keeps=CONVENTION,
)
task.mended_by(
    "extra-axis",
    "w or b has an axis too many.",
    "w is a flat array, and b a single number.",
    lambda run: run.giving([np.ravel(run.value[0]), np.asarray(run.value[1]).item()]),
    keeps=SLIP,
)
task.mended_by(
    "one-array",
    "w and b are joined in one array.",
    "Return the pair: an array for w, and a number for b.",
    lambda run: run.giving([numbers(run.value, (None,))[:-1], run.value[-1]]),
    keeps=CONVENTION,
)
task.mended_by(
    "intercept-subtracted",
    "b has the wrong sign.",
    "Some books write w·x - b. Here the score is w·x + b.",
    lambda run: run.giving([read(run)[0], -read(run)[1]]),
    keeps=CONVENTION,
)
task.proven_by(
    "no-intercept",
    "b never leaves 0.",
    "Centred columns do not put the boundary through the origin: with unequal classes it lies well "
    "to one side. b needs its steps too.",
    without_intercept,
    keeps=MISSED_IDEA,
)
wrong = wrong_choices(task, objective, fits=minimises)
wrong(
    "mean-for-sum",
    "The fit minimises the mean hinge loss, not the sum.",
    "That is the same as dividing C by the number of rows. With one sample to a step, its loss has "
    "to stand for all n of them.",
    CONVENTION,
    price=[lambda C, n: C / n, lambda C, n: C / n / 2],
)
wrong(
    "c-left-out",
    "The fit is the same whatever C is.",
    "C is the price of the hinge losses, so it belongs in the slope.",
    CONVENTION,
    price=[lambda C, n: 1, lambda C, n: 1 / n],
)
wrong(
    "c-on-the-norm",
    "C weighs the norm.",
    "Some books put their constant there, and call it lambda. C is the price of the hinge losses.",
    CONVENTION,
    price=[lambda C, n: 1 / C, lambda C, n: 1 / C / n, lambda C, n: 1 / C / n / 2],
)
wrong(
    "terms-out-of-balance",
    "One of the two terms counts double.",
    "The slope of w·w / 2 is w, and each sample with a loss pulls with C.",
    CONVENTION,
    price=[lambda C, n: C / 2, lambda C, n: C * 2],
)
wrong(
    "norm-too-weak",
    "The norm counts n times too little.",
    "C already multiplies the sum of the losses, so nothing more depends on the number of rows.",
    CONVENTION,
    price=[lambda C, n: C * n],
)
wrong(
    "intercept-penalised",
    "b is shrunk along with w.",
    "That happens when b is the weight of a column of ones. Only w belongs in the norm.",
    CONVENTION,
    penalises_b=[True],
)
wrong(
    "another-loss",
    "The fit minimises another loss than the hinge.",
    "The squared hinge and the logistic loss are smoother, but their minimum is elsewhere.",
    CONVENTION,
    loss=["squared", "logistic"],
)
task.proven_by(
    "ends-uphill",
    "The fit ends higher than w = 0 and b = 0.",
    "Either the steps go with the slope, not against it, or they are so long that they overshoot. "
    "Print the objective after each of the first few.",
    uphill,
    keeps=MISSED_IDEA,
)
task.always_shows(
    "intercept-unsuited",
    "w is good enough, but b is not.",
    "Check the slope for b, that its steps can carry it far enough, and that it is what "
    "you return. If it still jumps about at the end, shorten the last steps or keep the best one.",
    only_intercept_off,
    keeps=CONVENTION,
)
task.proven_by(
    "not-converged",
    "The fit does not get all the way to the minimum.",
    "Print the objective as you go. If it is still falling, take more steps or longer ones. If it "
    "jumps about, the steps have to shrink. If it has settled, check the slope that you follow.",
    short_of_the_minimum,
    keeps=CONVENTION,
)
