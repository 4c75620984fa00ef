"""fit_linear_svm: get within 2% of the least objective, by any method."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from grader.course.ex14_training.common import (
    Clouds,
    classes_swapped,
    least_loss,
    optimum,
    standardised,
)
from grader.course.shared.hidden_cases import changed
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    Array,
    Case,
    RealData,
    Run,
    Task,
    numbers,
    parts,
    require,
    show,
)

ALLOWED = 1.02


class Surface(NamedTuple):
    """A bowl with creases in it, over the points (w, b).

    A sealed release holds this class, so it must not show how a training set gives its numbers.
    """

    bowl: Array
    slopes: Array
    offset: float
    power: int

    def height(self, w: Array, b: float) -> float:
        point = np.append(w, b)
        creases = (self.slopes @ point + self.offset).clip(min=0) ** self.power
        return float(self.bowl @ point**2 + creases.sum())


def objective(X: Array, y: Array, C: float, variant: str = "") -> Surface:
    """The SVM objective, or its variant with a "squared" hinge or with b "penalised"."""
    bowl, power = (
        np.append(np.ones(X.shape[1]), variant == "penalised") / 2,
        1 + (variant == "squared"),
    )
    scale = C ** (1 / power)
    return Surface(bowl, -scale * y[:, None] * np.column_stack([X, np.ones(len(y))]), scale, power)


def best_fit(X: Array, y: Array, C: float, variant: str = "") -> tuple[Array, float]:
    """The w and b that minimise `objective`."""
    from scipy.optimize import minimize
    from sklearn.svm import SVC

    if variant == "squared":
        surface = objective(X, y, C, variant)
        v = minimize(lambda v: surface.height(v[1:], v[0]), [0] * (X.shape[1] + 1)).x
        return v[1:], v[0]
    fitted = SVC(kernel="linear", C=C, tol=1e-5)
    if variant == "penalised":
        # With each sample's mirror image in the other class, the free intercept is 0.
        rows = np.column_stack([np.ones(len(y)), X])
        (v,) = fitted.set_params(C=C / 2).fit(np.vstack([rows, -rows]), np.append(y, -y)).coef_
        return v[1:], v[0]
    return fitted.fit(X, y).coef_[0], fitted.intercept_[0]


def read(run: Run) -> tuple[Array, float]:
    w, b = parts(run.value, "w", "b")
    return numbers(w, run["X"].shape[1:], "w"), float(numbers(b, (), "b"))


def judge_fit(run: Run) -> None:
    (w, b), least = read(run), run.case.truth
    found = f"w = {show(w.round(4))} and b = {b:.4g}"
    require(np.isfinite([*w, b]).all(), f"The result is {found}.", "not-finite")
    reached = run.of(objective).height(w, b)
    require(
        reached <= ALLOWED * least,
        f"With {found} the objective is {reached:.5g}. That is {reached / least - 1:.1%} above "
        f"the minimum, {least:.5g}.",
    )


class Odd(NamedTuple):
    """A training set of another shape than two round clouds."""

    words: str
    X: Array
    y: Array

    def draw(self) -> tuple[Array, Array]:
        return standardised(self.X), self.y

    def __str__(self) -> str:
        return f"{len(self.y)} points {self.words}"


def odd_sets() -> list[tuple[Odd, float]]:
    """Sets whose best w is long, or that lose their minimum if a row or a column is dropped."""
    y = np.resize([1, -1], 60)
    first, second = np.random.RandomState(60).normal(size=(2, 60))
    narrow = np.column_stack([first, first + 0.1 * (y + 0.3 * second)])
    far = np.column_stack([np.append(60, first[1:] + 1.5 * y[1:]), second])
    x, labels = np.repeat([[0, 1, 2, 3, 3], [-1, 1, -1, -1, 1]], [12, 3, 3, 1, 5], axis=1)
    return [
        (Odd("whose two columns are nearly the same", narrow, y), 10.0),
        (Odd("of which one lies far out", far, y), 10.0),
        (Odd("with repeated rows and columns", np.column_stack([x, x]), labels), 1.0),
    ]


def training_sets(*sets: tuple[Clouds | Odd | list[int], float]) -> RealData:
    """A case for each set and its C. A list holds the labels of evenly spaced points on a line."""

    def case(points: Clouds | Odd | list[int], C: float) -> Case:
        label: str | None
        if isinstance(points, Clouds | Odd):
            (X, y), label = points.draw(), f"{points}, C={C}"
        else:
            X, y = standardised(np.arange(len(points))[:, None]), np.array(points)
            label = f"{len(y)} points on a line, in two stretches, C={C}" if len(y) > 9 else None
        return Case(label, X=X, y=y, C=C).knowing(optimum(X @ X.T, y, C))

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
    "a few points on a line",
    training_sets(([-1, -1, -1, 1], 2.0), ([1, 1, 1, -1, 1, -1], 0.5), ([1, -1], 0.3)),
)
task.check(
    "classes of unequal sizes",
    training_sets(
        (Clouds(30, 2, 8, 2.5), 1.0),
        (Clouds(60, 3, 48, 2.0), 0.2),
        (Clouds(40, 2, 6, 6.0), 3.0),
        (Clouds(60, 2, 1, 3.0), 0.45),
    ),
)
task.check(
    "the smallest and the largest C",
    training_sets(
        (Clouds(20, 2, 5, 2.0), 0.01),
        (Clouds(200, 4, 70, 3.0), 0.01),
        (Clouds(50, 3, 15, 4.5), 10.0),
        (Clouds(200, 5, 50, 2.5), 10.0),
        (Clouds(200, 5, 100, 1.0), 10.0),
        (Clouds(50, 2, 25, 4.0), 0.0149),
        ([-1] * 150 + [1] * 50, 10.0),  # w and b are both far from 0
        *odd_sets(),
    ),
)
for public in task.public_checks:
    task.check(public.title, changed(public.cases, classes_swapped, 2), hidden=True)


def minimises(
    mistake: str,
    headline: str,
    advice: str,
    price: Callable[[float, int], float],
    variant: str = "",
) -> None:
    """Declare the mistake of minimising a variant of the objective, with `price(C, n)` for C."""

    def wrong_fit(X: Array, y: Array, C: float) -> tuple[Array, float]:
        return best_fit(X, y, price(C, len(y)), variant)

    def is_near(run: Run, best: tuple[Array, float]) -> bool:
        X, y, C = run.case.args.values()
        theirs = objective(X, y, price(C, len(y)), variant)
        reached, least = theirs.height(*read(run)), theirs.height(*best)
        above_ours = run.of(objective).height(*read(run)) / run.case.truth
        # More room than the judge gives: nobody has tuned their steps for that objective.
        return reached / least <= 1.04 and not (run.failed and reached / least >= above_ours)

    task.acts_like(mistake, headline, advice, wrong_fit, fits=is_near, keeps=CONVENTION)


def without_intercept(runs: list[Run]) -> list[Run]:
    fits = [read(run) for run in runs]
    stuck = all(abs(b) < 1e-9 for _, b in fits) and any(w.any() for w, _ in fits)
    return [run for run in runs if stuck and run.failed]


def beats_zeros(run: Run) -> bool:
    """Whether the objective is below that of w = 0 and b = 0."""
    return bool(run.of(objective).height(*read(run)) < run["C"] * len(run["y"]))


def uphill(runs: list[Run]) -> list[Run]:
    """The failing runs, if nearly all are worse than zeros, along the line between the classes."""

    def alignment(run: Run) -> float:
        w, line = np.nan_to_num(read(run)[0], nan=1).clip(-1e99, 1e99), run["y"] @ run["X"]
        return float(abs(w @ line) / np.linalg.norm(w) / np.linalg.norm(line))

    astray = sum(map(beats_zeros, runs)) <= 1 and np.median([*map(alignment, runs)]) > 0.7
    return [run for run in runs if astray and run.failed]


def only_intercept_off(run: Run) -> bool:
    w, (X, y, C) = read(run)[0], run.case.args.values()
    return bool(w @ w / 2 + C * least_loss(y, X @ w) <= ALLOWED * run.case.truth)


def short_of_the_minimum(runs: list[Run]) -> list[Run]:
    """The failing runs, if two fits pass, or if all are better than zeros."""
    failing = [run for run in runs if run.failed]
    hopeful = len(runs) - len(failing) >= 2 or all(map(beats_zeros, runs))
    return failing if hopeful and not any(run.unreadable for run in runs) else []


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
minimises(
    "mean-for-sum",
    "The fit minimises the mean hinge loss, not the sum.",
    "That is the same as dividing C by the number of rows. With one sample to a step, its loss has "
    "to stand for all n of them.",
    lambda C, n: C / n,
)
for price in (
    lambda C, n: 1,
    lambda C, n: 1 / C,
    lambda C, n: C / 2,
    lambda C, n: C * 2,
    lambda C, n: C * n,
):
    minimises(
        "terms-out-of-balance",
        "The fit is the best one for another C.",
        "The slope of w·w / 2 is w, and each sample with a loss pulls with C. Nothing else weighs "
        "either term.",
        price,
    )
minimises(
    "intercept-penalised",
    "b is shrunk along with w.",
    "That happens when b is the weight of a column of ones. Only w belongs in the norm.",
    lambda C, n: C,
    "penalised",
)
minimises(
    "another-loss",
    "The fit minimises the squared hinge loss.",
    "That is smoother than the hinge, but its minimum is elsewhere.",
    lambda C, n: C,
    "squared",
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
