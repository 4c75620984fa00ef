"""roc_auc: the area under the ROC curve."""

import numpy as np

from grader.course.ex06_roc.common import (
    AWKWARD,
    PLAIN,
    add_score_mistakes,
    draw_ranking,
    has_ties,
    on_splice,
)
from grader.course.ex06_roc.curves import true_curve
from grader.course.shared.hidden_cases import changed, some_rows
from grader.course.shared.large import VERY_MANY
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Drawn,
    RealData,
    Task,
    equals,
)


def auc(y_true: Array, scores: Array) -> float:
    return wins(y_true, scores) / pairs(y_true)


def wins(y_true: Array, scores: Array, tie: float = 0.5) -> float:
    """The number of pairs in which the positive scores higher. A tied pair adds `tie`."""
    negatives, positives = np.sort(scores[y_true != 1]), scores[y_true == 1]
    below = np.searchsorted(negatives, positives, "left").sum()
    return float(below + tie * (np.searchsorted(negatives, positives, "right").sum() - below))


def pairs(y_true: Array) -> int:
    return int(np.sum(y_true == 1) * np.sum(y_true != 1))


def from_argsort(y: Array, scores: Array, first: int) -> float | None:
    """The rank-sum formula, with argsort's order (counted from `first`) taken for the ranks."""
    ranks = np.argsort(scores)[y == 1] + first
    return None if has_ties(y, scores) else (ranks.mean() - (len(ranks) + 1) / 2) / sum(y != 1)


def large_rankings(options: CaseOptions) -> list[Case]:
    """The large cases. Two have so few positives that a single wrong pair moves the area."""
    rows = np.arange(2 * VERY_MANY)
    words = f"{len(rows)} distinct scores, with few positives"
    rare = (Case(words, y_true=1 * (rows % every == 3), scores=rows / 8) for every in (211, 389))
    # An area this small is compared to more decimals.
    one_win = Case("71 scores, nearly backwards", y_true=1 * (rows[:71] < 30), scores=rows[:71] / 8)
    one_win.args["scores"][[29, 30]] = 30 / 8, 29 / 8
    return [on_splice(options), one_win, *rare]


task = Task(
    "roc_auc",
    3,
    equals(auc, "The AUC"),
    bans=("sklearn.metrics.roc_auc_score", "sklearn.metrics.RocCurveDisplay"),
    hints=(
        "Pick one positive and one negative. How often does the positive have the higher score?",
        "Either compare every such pair, or measure the area under your roc_curve: they agree.",
        "By pairs: a win counts 1 and a tie a half, out of all the pairs. By area: add up "
        "trapezoids, not rectangles, since a tie is a sloping step.",
    ),
)
task.check("the AUC of simple scores", PLAIN)
task.check("the AUC of tied, close and large scores", AWKWARD)
task.check("the AUC of any scores", Drawn(draw_ranking))
task.check(
    "the AUC on splice",
    RealData(large_rankings, lambda found: {"auc": float(found[0])}),
)
task.check(task.checks[-1].title, changed(task.checks[-1].cases, some_rows), hidden=True)
task.acts_like(
    "one-minus-auc",
    "That is the area above the curve.",
    "You measure how often the negative outscores the positive: check the direction of the "
    "comparison or the sort, and which rate is on which axis.",
    lambda y, scores: 1 - auc(y, scores),
    keeps=CONVENTION,
)
task.acts_like(
    "negative-area",
    "The area has the wrong sign.",
    "Integrating from right to left makes every width negative.",
    lambda y, scores: -auc(y, scores),
    keeps=SLIP,
)
task.acts_like(
    "auc-folded",
    "An AUC below 0.5 is turned round.",
    "A ranking can be worse than guessing, and the AUC has to say so.",
    lambda y, scores: max(auc(y, scores), 1 - auc(y, scores)),
    keeps=CONVENTION,
)
task.acts_like(
    "tie-not-half",
    "A tied pair does not count as half.",
    "A tie is neither a win nor a loss, and counts 0.5. On the curve it is a sloping step.",
    lambda y, scores: wins(y, scores, tie=0) / pairs(y),
    lambda y, scores: wins(y, scores, tie=1) / pairs(y),
    keeps=CONVENTION,
)
task.acts_like(
    "auc-of-predictions",
    "The scores are turned into predictions first.",
    "Predictions show one threshold, and the AUC is about all of them: it needs the order of the "
    "scores themselves.",
    *(lambda y, scores, cut=cut: auc(y, scores > cut) for cut in (0, 0.5)),
    *(lambda y, scores, cut=cut: auc(y, scores >= cut) for cut in (0, 0.5)),
    keeps=MISSED_IDEA,
    caps=True,
)
task.acts_like(
    "wrong-pair-count",
    "The wins are not divided by the number of pairs.",
    "Only pairs of one positive and one negative count, and each positive meets every negative.",
    lambda y, scores: wins(y, scores) / len(y),
    lambda y, scores: wins(y, scores) / len(y) ** 2,
    lambda y, scores: wins(y, scores) / (len(y) / 2) ** 2,
    lambda y, scores: wins(y, scores) / (len(y) * (len(y) - 1) / 2),
    keeps=CONVENTION,
)
task.acts_like(
    "argsort-as-ranks",
    "The sorting order is taken for the ranks.",
    "argsort says which row comes at each place, and a rank says at which place each row comes. "
    "Tied scores also have to share their ranks.",
    lambda y, scores: from_argsort(y, scores, 0),
    lambda y, scores: from_argsort(y, scores, 1),
    keeps=CONVENTION,
)
task.acts_like(
    "rank-offset",
    "Each positive is credited with one win too many or too few.",
    "A ranking with all the positives at the bottom has to give 0. If you add up ranks, check "
    "whether they start at 0 or at 1, and what you take off their sum.",
    lambda y, scores: auc(y, scores) + 1 / np.sum(y != 1),
    lambda y, scores: auc(y, scores) - 1 / np.sum(y != 1),
    keeps=SLIP,
)
task.acts_like(
    "heights-averaged",
    "The heights of the curve are averaged.",
    "Its points are not evenly spaced: an area weighs each height by the width of its step, and a "
    "step straight up has none.",
    lambda *case: true_curve(*case)[1].mean(),
    lambda *case: true_curve(*case)[1, 1:].mean(),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "pairs-zipped",
    "Each positive is compared with only one negative.",
    "zip, like comparing two flat arrays, pairs them off by position. Every positive has to meet "
    "every negative.",
    lambda y, s: np.mean(
        [(np.sign(p - n) + 1) / 2 for p, n in zip(s[y == 1], s[y != 1], strict=False)]
    ),
    keeps=MISSED_IDEA,
)
add_score_mistakes(task)
