"""evaluate_at_fpr: choose on out-of-fold scores, and measure once on the test set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from grader.course.drivers.datasets import Dataset, Params, Splits, deal
from grader.course.ex07_threshold.common import (
    BINARY,
    Ranges,
    add_label_coding,
    final_scores,
    is_valid,
    out_of_fold,
    require_valid,
    spam_case,
    valid_ranges,
)
from grader.course.shared import edges, model_mistakes, stand_ins
from grader.course.shared.large import VERY_MANY
from grader.course.shared.model_mistakes import Shared, decision_scores
from grader.course.shared.stand_ins import MODEL, Log, synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    RealData,
    Run,
    Task,
    add_size_limit,
    close,
    expect,
    parts,
    require,
    same,
    show,
    varied,
)


def evaluating(
    dataset: Dataset, n: int, splits: Splits, max_fpr: float, again: bool = False
) -> Case:
    """A case that trains on the first `n` rows. With `again`, two other test sets are tried too."""
    words = f"{n} training rows, {len(splits)} folds, {len(dataset.y) - n} test rows, {max_fpr=}"
    return Case(
        words, dataset=dataset, n=n, params=MODEL, splits=splits, max_fpr=max_fpr, again=again
    )


def draw_evaluating(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    dataset = stand_ins.draw_synthetic(draw, n + 25, BINARY, levels=draw.choice([256, 3]))
    cap = draw.choice([0.25, 0.0, 0.1, 0.5, 0.8])
    return evaluating(dataset, n, stand_ins.draw_splits(draw, n), cap)


def right_thresholds(
    dataset: Dataset, n: int, model: Params, splits: Splits, cap: float, *_: Any
) -> Ranges:
    return valid_ranges(dataset.y[:n], out_of_fold(dataset, n, model, splits), cap)


def judge_evaluation(run: Run) -> None:
    stand_ins.require_own_rows(run)
    stand_ins.require_no_fit_on_test_rows(run)
    y, y_test = np.split(run["dataset"].y, [run["n"]])
    value, recall, fpr = parts(run.value, "threshold", "recall", "fpr")
    pooled = y, run.of(out_of_fold), run["max_fpr"], "On the out-of-fold scores, the"
    flagged = run.of(final_scores) > require_valid(value, run.of(right_thresholds), *pooled)
    expect(recall, flagged[y_test == 1].mean(), "The test recall of that threshold")
    expect(fpr, flagged[y_test != 1].mean(), "The test false positive rate of that threshold")
    for again in run.seen.get("again", []):
        other = parts(again, "threshold", "recall", "fpr")[0]
        message = f"With another test set, the threshold moves from {show(value)} to {show(other)}."
        require(same(other, value), message, "test-decides", keeps=MISSED_IDEA)


def one_row_a_fold(n: int) -> Case:
    """A case with `n` folds of one row. Each trains on only eight rows, to be quick."""
    splits = [((row + np.arange(1, 9)) % n, np.array([row])) for row in range(n)]
    return evaluating(synthetic(n + 25), n, splits, 0.25)


def rare_edges() -> list[Case]:
    """Repeated rows, scores of exactly 0, and caps that are above 0 but allow no false alarm."""
    rows, splits = edges.repeated_rows(48, test=24)
    zeros = synthetic(72, levels=2, zeros=True)
    return [
        *(evaluating(one, 48, splits, cap) for one in (rows, zeros) for cap in (0.3, 0.6)),
        *(evaluating(synthetic(72), 48, splits, cap) for cap in (1e-12, 0.03)),
    ]


def past_round_limits() -> list[Case]:
    """Cases with over a thousand columns, folds and rows."""
    return [
        evaluating(stand_ins.wide(45), 20, deal(20, stand_ins.DOZEN, "tidy"), 0.25),
        one_row_a_fold(VERY_MANY),
        evaluating(synthetic(2100, levels=64), 1050, deal(1050, 2, "tidy"), 0.1),
    ]


task = Task(
    "evaluate_at_fpr",
    6,
    judge_evaluation,
    driver=f"{stand_ins.DRIVERS}:evaluate",
    invariant=lambda run: len(run.value),
    hints=(
        "The threshold is learnt, so it needs honest scores, and none from the test set.",
        "Make one array with a score for each training row. Each split fills in the places of its "
        "validation rows, from a model fitted on its train.",
        "Give that array to your threshold_at_fpr. Then refit on the whole training set, and see "
        "which test rows of each class score above the threshold.",
    ),
)
task.check(
    "the threshold comes from out-of-fold scores",
    Examples(
        evaluating(synthetic(32), 12, deal(12, 2, "tidy"), 0.25),
        evaluating(synthetic(100, [-1, 1]), 60, deal(60, 3, "shuffled"), 0.25),
        evaluating(synthetic(120, salt=1, dtype=int), 90, deal(90, 4, "sparse"), 0.125),
    ),
)
task.check(
    "the test set only measures it",
    Examples(
        evaluating(synthetic(110, levels=2), 20, deal(20, 2, "shuffled"), 0.25, again=True),
        evaluating(synthetic(160, [-1, 1], 2), 10, deal(10, 2, "tidy"), 0.0, again=True),
        evaluating(synthetic(160, salt=3), 12, deal(12, 3, "tidy"), 0.5, again=True),
        # With these salts, a threshold one rank too high is as wrong as one too low.
        *(
            evaluating(synthetic(65, [-1, 1], salt, skill=0.45), 40, deal(40, 2, "shuffled"), cap)
            for cap, salt in [(0.07, 16), (0.11, 4), (0.17, 1)]
        ),
        evaluating(
            synthetic(69, [-1, 1], 6, skill=0.45, dtype=int), 44, deal(44, 2, "shuffled"), 0.13
        ),
        evaluating(synthetic(45), 20, deal(20, 5, "tidy"), 0.25),
        evaluating(synthetic(45, dtype=int), 20, deal(20, 2, "tidy"), 0.7),
        evaluating(synthetic(7), 4, deal(4, 2, "tidy"), 0.0),
        # Scores are multiples of 2 / levels, so these are huge.
        *(
            evaluating(synthetic(45, levels=1e-200), 19, deal(19, 2, "tidy"), cap)
            for cap in (0.0, 0.9)
        ),
        # There are 12 negatives, so rounding a cap changes the allowance. The scores are tiny.
        *(
            evaluating(
                synthetic(45, salt=salt, skill=0.45, levels=10**7), 19, deal(19, 2, "tidy"), cap
            )
            for cap, salt in [(0.33334, 0), (0.6666, 0), (0.999, 17)]
        ),
    ),
)
task.check("the evaluation for any folds", Drawn(draw_evaluating, 8))
task.check(
    "the spam filter at 1%",
    RealData(lambda options: [spam_case(), *rare_edges(), *past_round_limits()]),
)


Rate = tuple[Array, int]  # the scores that count if they are flagged, and the denominator


class Evaluation(NamedTuple):
    """What a wrong model predicts. The rates follow from whichever threshold is returned."""

    ranges: Ranges
    behind: Array | None  # the scores on which the threshold is chosen
    reports: list[list[Rate]]  # one for each model that may have scored the test set


def rates(y: Array, scores: Array) -> list[Rate]:
    return [(scores[rows], rows.sum()) for rows in (y == 1, y != 1)]


def evaluate(
    dataset: Dataset,
    n: int,
    model: Params,
    splits: Splits,
    cap: float,
    again: bool = False,
    read: Callable[[Splits, Array], Splits] = lambda splits, rows: splits,
    pool: Callable[[Dataset, Array, Splits], Array] = lambda dataset, scores, splits: scores,
    per_fold: Callable[[list[float]], Any] | None = None,
    on_test: bool = False,
    refit: bool = True,
    on_training: tuple[int, ...] = (),
    compared: Callable[[Array], Array] = lambda scores: scores,
    measure: Callable[[Array, Array], list[Rate]] = rates,
) -> Evaluation:
    """The task done with these choices. `on_training` lists the rates taken on training rows."""
    train, test, y = dataset.rows[:n], dataset.rows[n:], dataset.y
    scores = np.zeros(n)
    for fitted, out in read(splits, train):
        scores[out] = decision_scores(dataset, model, fitted)[out]
    scores = pool(dataset, scores, splits)
    fits = [train] if refit else [fitted for fitted, _ in splits]
    finals = [decision_scores(dataset, model, rows)[test] for rows in fits]
    reports = [measure(y[test], compared(one)) for one in [*finals, np.mean(finals, axis=0)]]
    for report, place in product(reports, on_training):
        report[place] = measure(y[train], compared(scores))[place]
    if per_fold:
        ranges = [valid_ranges(y[out], scores[out], cap) for _, out in splits]
        points = [per_fold([one[end][0] for one in ranges]) for end in (0, -1)]
        return Evaluation(
            [(p - s, p + s) for p in points for s in [1e-9 * abs(p) + 1e-12]], None, reports
        )
    labels, behind = (y[test], finals[0]) if on_test else (y[train], scores)
    return Evaluation(valid_ranges(labels, behind, cap), behind, reports)


def agrees(run: Run, predicted: Evaluation) -> bool:
    """Whether the threshold and both rates are those that a wrong model predicts."""
    threshold, *found = run.value
    reports = [[np.sum(s > threshold) / total for s, total in one] for one in predicted.reports]
    if not (is_valid(threshold, predicted.ranges) and any(same(found, one) for one in reports)):
        return False
    if predicted.behind is None or run.flaw not in ("too-low", "too-high"):
        return True
    # A wide range may hold a wrong threshold by chance, so it has to sit at or between scores.
    scores = np.unique(predicted.behind)
    last, above = scores[scores <= threshold][-1], scores[scores > threshold]
    return bool(not above.size or close(threshold, np.hstack([last, (last + above) / 2])).any())


def mended_on_test_set(runs: list[Run]) -> list[Run]:
    """The failing runs, if there are several, and each has a threshold that suits the test set."""

    def suits(run: Run) -> bool:
        misplaced = run.flaw in ("too-low", "too-high")
        return misplaced and is_valid(run.value[0], run.of(thresholds_for_test_set))

    failing = [run for run in runs if run.failed]
    shown = all(run.flaw == "test-decides" or suits(run) for run in failing)
    return failing if shown and len(failing) > 2 else []


def thresholds_for_test_set(
    dataset: Dataset, n: int, model: Params, _: Splits, cap: float, *rest: Any
) -> Ranges:
    return valid_ranges(dataset.y[n:], final_scores(dataset, n, model), cap)


def follows_test_scores(runs: list[Run]) -> list[Run]:
    """The failing runs, if only test rows are scored and the threshold moves with their labels."""
    repeated = [run for run in runs if "again" in run.seen]
    asked = [min(rows) >= run["n"] for run in runs for _, _, rows in Log(run).uses]
    moves = all(not same(run.seen["again"][0][0], run.value[0]) for run in repeated)
    return [run for run in repeated if run.failed] if asked and all(asked) and moves else []


ON_TEST = Shared(
    "threshold-from-test-set",
    "The test set has a say in the threshold.",
    "Its rates then meet the cap by construction, and tell you nothing about new mail. Choose on "
    "the training set alone.",
    MISSED_IDEA,
    caps=True,
)
like = partial(task.acts_like, fits=agrees)
model_mistakes.add_data_mistakes(task)
model_mistakes.FITTED_ON_TEST.declare(task.once_shows, lambda run: run.flaw == "leak")
ON_TEST.declare(like, varied(evaluate, on_test=True))
ON_TEST.declare(task.proven_by, mended_on_test_set)
ON_TEST.declare(task.always_shows, lambda run: run.flaw == "test-decides")
ON_TEST.declare(task.proven_by, follows_test_scores, explains=lambda run: not run.unreadable)
like(
    "in-sample-scores",
    "The threshold comes from a model that saw those rows.",
    "It is too sure of them, so the cap will not hold on new data. Score each row with the fit "
    "that held it out.",
    varied(evaluate, read=lambda splits, rows: [(rows, rows)]),
    varied(evaluate, read=lambda splits, rows: [(train, train) for train, _ in splits]),
    varied(evaluate, read=lambda splits, rows: [(splits[-1][0], rows)]),
    keeps=MISSED_IDEA,
    caps=True,
)
like(
    "scores-misaligned",
    "The scores are pooled in fold order, but the labels are in row order.",
    "Put each fold's scores at the positions of its validation rows.",
    varied(evaluate, pool=lambda _, scores, splits: scores[np.hstack([out for _, out in splits])]),
    keeps=CONVENTION,
)
like(
    "integer-scores",
    *model_mistakes.CUT_TO_INTEGERS,
    varied(evaluate, pool=lambda dataset, scores, _: scores.astype(dataset.y.dtype)),
    varied(evaluate, pool=lambda dataset, scores, _: scores.astype(dataset.X.dtype)),
    keeps=SLIP,
)
like(
    "predictions-for-scores",
    "The threshold is chosen on predicted labels.",
    "They take two values, so there is nothing to choose between. The scores come from "
    "decision_function.",
    varied(evaluate, pool=lambda dataset, scores, _: dataset.classes[(scores > 0).astype(int)]),
    keeps=MISSED_IDEA,
    caps=True,
)
model_mistakes.TRAIN_AS_COMPLEMENT.declare(
    like, varied(evaluate, read=lambda splits, rows: [(np.delete(rows, v), v) for _, v in splits])
)
like(
    "threshold-per-fold",
    "Each fold gets a threshold of its own.",
    "Neither their average nor any one of them need be right for all the rows. Pool the scores of "
    "all the folds, and choose once.",
    *(varied(evaluate, per_fold=one) for one in (np.mean, np.median, max, min, itemgetter(-1))),
    keeps=CONVENTION,
)
model_mistakes.NO_REFIT.declare(like, varied(evaluate, refit=False))
like(
    "threshold-unused",
    "The rates are those of the model's default threshold, 0.",
    "predict knows nothing of yours: compare the decision scores with it.",
    varied(evaluate, compared=lambda scores: np.where(scores > 0, np.inf, -np.inf)),
    keeps=MISSED_IDEA,
)
like(
    "inclusive-threshold",
    "A score that equals the threshold is flagged.",
    "Only those strictly above it are.",
    varied(evaluate, compared=lambda scores: np.nextafter(scores, np.inf)),
    keeps=SLIP,
)
like(
    "training-rates",
    "The rates are those of the training set.",
    "They chose the threshold, so they flatter it. Measure on the test set.",
    varied(evaluate, on_training=(0, 1)),
    varied(evaluate, on_training=(1,)),
    keeps=MISSED_IDEA,
    caps=True,
)
like(
    "fpr-denominator",
    "The false alarms are not divided by the number of negatives.",
    "The rate is a fraction of the negatives, not of all the test rows.",
    varied(evaluate, measure=lambda y, scores: [rates(y, scores)[0], (scores[y != 1], len(y))]),
    keeps=CONVENTION,
)
like(
    "rates-swapped",
    "The two rates have changed places.",
    "Recall, the share of the positives that are flagged, comes before the false positive rate.",
    varied(evaluate, measure=lambda y, scores: rates(y, scores)[::-1]),
    keeps=CONVENTION,
)
task.once_shows(
    "probabilities-for-scores",
    "The model is asked for probabilities.",
    "Not every model has them. The scores here come from decision_function.",
    lambda run: run.raised("no attribute 'predict_proba'"),
    keeps=CONVENTION,
)
add_label_coding(
    task, lambda run: run["dataset"].y, lambda run, y: {"dataset": replace(run["dataset"], y=y)}
)
add_size_limit(task)
