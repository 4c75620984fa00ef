"""fit_kernel_svm: weights that keep the rules and nearly maximise the dual, and a b to suit."""

from collections.abc import Callable

import numpy as np

from grader.course.ex14_training.common import (
    Clouds,
    classes_swapped,
    dual,
    hinge,
    least_loss,
    optimum,
    standardised,
)
from grader.course.shared.hidden_cases import changed
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    TOLERANCE,
    Array,
    Case,
    Evidence,
    RealData,
    Run,
    Task,
    numbers,
    parts,
    require,
    same,
    show,
)

SHORTFALL = 0.01
EXTRA_LOSS = 0.02
LINE = standardised(np.arange(40))
OF_INTERCEPT = ("intercept", "no-intercept")


def read(run: Run) -> tuple[Array, float]:
    alpha, b = parts(run.value, "alpha", "b")
    return numbers(alpha, run["y"].shape, "alpha"), float(numbers(b, (), "b"))


def judge_fit(run: Run) -> None:
    (alpha, b), (K, y, C), most = read(run), run.case.args.values(), run.case.truth
    require(np.isfinite(alpha).all(), "alpha holds nan or inf.", "not-finite")
    low, high = alpha.argmin(), alpha.argmax()
    require(alpha[low] >= -TOLERANCE, f"alpha[{low}] is {show(alpha[low])}.", "negative")
    require(
        alpha[high] <= C + TOLERANCE, f"alpha[{high}] is {show(alpha[high])}, above C.", "above"
    )
    require(abs(alpha @ y) <= TOLERANCE, f"alpha·y is {alpha @ y:.3g}, not 0.", "unbalanced")
    reached = dual(alpha, K, y)
    require(
        reached >= (1 - SHORTFALL) * most,
        f"The dual objective is {reached:.5g}. That is {1 - reached / most:.1%} below the maximum, "
        f"{most:.5g}.",
        "short",
    )
    require(np.isfinite(b), f"alpha is right, but b is {b}.", "no-intercept")
    scores = (alpha * y) @ K
    loss, least = hinge(y, scores + b).mean(), least_loss(y, scores) / len(y)
    require(
        loss <= least + EXTRA_LOSS,
        f"alpha is right, but b = {b:.4g} gives a mean hinge loss of {loss:.3f}, where "
        f"the best b gives {least:.3f}.",
        "intercept",
    )


def problem(K: Array, y: Array, C: float, label: str | None = None) -> Case:
    return Case(label, K=K, y=y, C=C).knowing(optimum(K, y, C))


def on_a_line(x: list[float], y: list[int], C: float) -> Case:
    return problem(np.outer(x, x), np.array(y), C)


def of_clouds(clouds: Clouds, gamma: float | None, C: float) -> Case:
    X, y = clouds.draw()
    if gamma is None:
        return problem(X @ X.T, y, C, f"the linear kernel of {clouds}, C={C}")
    K = np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    return problem(K, y, C, f"the RBF kernel of {clouds}, gamma={gamma}, C={C}")


task = Task(
    "fit_kernel_svm",
    5,
    judge_fit,
    invariant=lambda run: None,
    most_edits=120,
    hints=(
        "Start from alpha = 0, which keeps both rules, and make only moves that keep them.",
        "Think of each sample's vote, alpha·y. Raising one vote and lowering another by as much "
        "keeps their sum at 0. Along such a move the dual is a parabola, whose top you can compute "
        "and then cut back to the bounds.",
        "The slope for the votes is y - K @ votes. Raise the vote with the highest slope that can "
        "still rise, and lower the one with the lowest that can still fall, by the difference of "
        "the slopes over K[i, i] + K[j, j] - 2·K[i, j]. When no such pair gains, b lies between "
        "their two slopes.",
    ),
)
task.check(
    "a few points on a line",
    RealData(
        lambda options: [
            on_a_line([-1.5, -0.5, 0.0, 0.5, 1.5], [-1, -1, -1, -1, 1], 5.0),
            on_a_line([1.0, 1.0, -1.0, -1.0], [1, -1, 1, 1], 2.0),
            on_a_line([1.0, -1.0], [-1, 1], 0.37),
        ]
    ),
)
task.check(
    "classes of unequal sizes",
    RealData(
        lambda options: [
            of_clouds(Clouds(30, 2, 8, 2.5), 0.5, 1.0),
            of_clouds(Clouds(40, 3, 30, 2.0), None, 0.3),
            of_clouds(Clouds(50, 2, 12, 1.5), 1.0, 3.0),
        ]
    ),
)
task.check(
    "the smallest and the largest C",
    RealData(
        lambda options: [
            of_clouds(Clouds(20, 2, 5, 2.0), 0.5, 0.01),
            of_clouds(Clouds(200, 4, 70, 3.0), None, 0.01),
            of_clouds(Clouds(30, 3, 9, 3.0), None, 10.0),
            of_clouds(Clouds(200, 5, 50, 2.5), 0.3, 10.0),
            of_clouds(Clouds(24, 2, 15, 0.5), 0.2, 0.0468),
            of_clouds(Clouds(60, 2, 1, 3.0), 0.5, 1.45),
            # b is far from 0 here.
            problem(
                np.outer(LINE, LINE), np.where(LINE > 1, 1, -1), 10.0, "40 points on a line, C=10"
            ),
            # Every sample is a support vector here, and each has a weight of its own to find.
            of_clouds(Clouds(200, 5, 60, 1.0), 3.0, 10.0),
            # The one positive's weight is shared out between many tiny ones.
            of_clouds(Clouds(120, 5, 1, 0.0), 1.0, 0.01),
            # With no pattern to find, even the best choice of pairs takes over 1,000 steps.
            of_clouds(Clouds(200, 5, 100, 0.0), None, 10.0),
        ]
    ),
)
for public in task.public_checks:
    task.check(public.title, changed(public.cases, classes_swapped, 2), hidden=True)


def flawed(*flaws: str, where: Callable[[list[Run]], object] = lambda runs: True) -> Evidence:
    """The runs with one of these flaws, if `where` is true of all the runs that gave a result."""

    def evidence(runs: list[Run]) -> list[Run]:
        proof = [run for run in runs if run.flaw in flaws]
        return proof if proof and where([run for run in runs if not run.unreadable]) else []

    return evidence


def averages_too_many(runs: list[Run]) -> bool:
    """Whether each unsuited b is the mean of y - score over all the weights above some bound."""

    def is_mean(run: Run, bound: float) -> bool:
        (alpha, b), y = read(run), run["y"]
        return bool(abs(b - (y - (alpha * y) @ run["K"])[alpha > bound].mean()) < 0.01)

    unsuited = [run for run in runs if run.flaw == "intercept"]
    return any(all(is_mean(run, bound) for run in unsuited) for bound in (-1, 0, 1e-8, 1e-5))


def all_at_bounds(run: Run) -> bool:
    share = read(run)[0] / run["C"]
    return bool((np.minimum(share, 1 - share) < 1e-3).all())


def capped_elsewhere(runs: list[Run]) -> bool:
    """Whether the weights never pass 1, or C / n, and reach that cap in most runs."""
    largest = np.array([read(run)[0].max() for run in runs])
    caps = 1, np.array([run["C"] / len(run["y"]) for run in runs])
    return any((largest / cap).max() < 1.001 and np.median(largest / cap) > 0.999 for cap in caps)


def tells_samples_apart(runs: list[Run]) -> bool:
    """Whether the weights differ under some RBF kernel, as they do only after a search."""
    return any(np.ptp(read(run)[0]) > 0 for run in runs if not np.ptp(run["K"].diagonal()))


task.mended_by(
    "signed-weights",
    "The weights carry the signs of their labels.",
    "That is alpha times y, as in scikit-learn's dual_coef_. alpha itself is never negative.",
    lambda run: run.giving([read(run)[0] * run["y"], run.value[1]]),
    keeps=CONVENTION,
)
task.mended_by(
    "intercept-subtracted",
    "b has the wrong sign.",
    "Some books subtract it from the votes. Here it is added.",
    lambda run: run.giving([run.value[0], -read(run)[1]]),
    keeps=CONVENTION,
)
task.proven_by(
    "wrong-cap",
    "The weights are capped, but not at C.",
    "The upper bound is C itself, for any number of rows.",
    flawed("above", "short", where=capped_elsewhere),
    keeps=CONVENTION,
)
task.proven_by(
    "negative-weights",
    "Some weights fall below 0.",
    "A step has to be cut back so that both of its weights stay between 0 and C. How far they can "
    "go depends on whether their labels agree.",
    flawed("negative", where=lambda runs: any((read(r)[0] * r["y"]).min() < -0.001 for r in runs)),
    explains=lambda run: run.flaw in ("above", "short", "intercept", "not-finite"),
    keeps=CONVENTION,
)
task.proven_by(
    "no-upper-bound",
    "Some weights rise above C.",
    "Without that cap the margin is hard, and one stray sample can pull without limit. Cut each "
    "step back so that both of its weights stay within it.",
    flawed("above", where=tells_samples_apart),
    explains=lambda run: run.flaw in ("short", "intercept", "not-finite"),
    keeps=CONVENTION,
)
task.proven_by(
    "balance-not-kept",
    "The rule alpha·y = 0 is not kept.",
    "It is what a free intercept demands: without it, you train another model. Whenever one weight "
    "moves, another has to make up for it, and clipping them afterwards upsets that again.",
    flawed("unbalanced", where=tells_samples_apart),
    explains=lambda run: run.flaw in ("short", "intercept"),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "no-intercept",
    "b is always 0.",
    "The dual does not mention b, so it has to be worked out afterwards: a sample whose weight is "
    "strictly between 0 and C lies exactly on the edge of the band.",
    flawed("intercept", where=lambda runs: all(same(read(run)[1], 0) for run in runs)),
    keeps=CONVENTION,
)
task.proven_by(
    "no-free-weights",
    "b goes wrong when every weight is 0 or C.",
    "No sample need then lie on the edge, and a mean over none is nan. The samples still bound b "
    "from both sides: take a value between, or the one with the least hinge loss.",
    flawed(
        *OF_INTERCEPT,
        where=lambda runs: all(all_at_bounds(run) for run in runs if run.flaw in OF_INTERCEPT),
    ),
    keeps=SLIP,
)
task.proven_by(
    "intercept-from-all",
    "b is averaged over samples that are not on the edge.",
    "Only a weight strictly between 0 and C puts its sample there. One at C is inside the band or "
    "beyond it, and one at 0 is clear of it.",
    flawed("intercept", where=averages_too_many),
    keeps=CONVENTION,
)
task.proven_by(
    "not-converged",
    "The weights keep the rules, but do not reach the maximum.",
    "Print the dual as you go. If it is still rising, go on for longer, or choose the pairs that "
    "gain most. If it ever falls, check the formula for the step.",
    flawed("short", where=lambda runs: any(read(run)[0].any() for run in runs)),
    explains=lambda run: run.flaw == "intercept",
    follows_from=("wrong-cap",),
    keeps=CONVENTION,
)
task.always_shows(
    "intercept-unsuited",
    "The weights are right, but b does not suit them.",
    "A sample whose weight is strictly between 0 and C has a score equal to its label, which gives "
    "b. Or try each sample's y - score as b, and keep the one with the least hinge loss.",
    lambda run: run.flaw in OF_INTERCEPT,
    keeps=CONVENTION,
)
