"""evaluate_at_fpr: choose on out-of-fold scores, and measure once on the test set."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.course.drivers.datasets import Dataset, Splits, deal
from grader.course.ex07_threshold.common import (
    BINARY,
    LABEL_CODING,
    fails_one_coding,
    final_scores,
    is_valid,
    out_of_fold,
    require_valid,
    spam_case,
    valid_ranges,
)
from grader.course.shared import model_mistakes, stand_ins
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
    expect,
    in_every_run,
    parts,
    require,
    same,
    show,
)


def evaluating(dataset: Dataset, n: int, splits: Splits, max_fpr: float) -> Case:
    words = f"{n} training rows, {len(splits)} folds, {len(dataset.y) - n} test rows, {max_fpr=}"
    return Case(words, dataset=dataset, n=n, params=MODEL, splits=splits, max_fpr=max_fpr)


def draw_evaluating(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    dataset = stand_ins.draw_synthetic(draw, n + 25, BINARY, levels=draw.choice([256, 3]))
    cap = draw.choice([0.25, 0.0, 0.1, 0.5, 0.8])
    return evaluating(dataset, n, stand_ins.draw_splits(draw, n), cap)


def rates(run: Run, flagged: Array) -> list[float]:
    y = run["dataset"].y[run["n"] :]
    return [float(flagged[y == 1].mean()), float(flagged[y != 1].mean())]


def judge_evaluation(run: Run) -> None:
    stand_ins.require_own_rows(run)
    n, y = run["n"], run["dataset"].y
    stand_ins.require_no_fit_on_test_rows(run)
    value, recall, fpr = parts(run.value, "threshold", "recall", "fpr")
    pooled = y[:n], run.of(out_of_fold), run["max_fpr"]
    threshold = require_valid(value, *pooled, of="On the out-of-fold scores, ")
    expected = rates(run, run.of(final_scores) > threshold)
    expect(recall, expected[0], "The test recall of that threshold")
    expect(fpr, expected[1], "The test false positive rate of that threshold")
    for again in run.seen.get("again", []):
        other = parts(again, "threshold", "recall", "fpr")[0]
        message = f"With another test set, the threshold moves from {show(value)} to {show(other)}."
        require(same(other, value), message, "test-decides")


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
        evaluating(synthetic(110, levels=2), 20, deal(20, 2, "shuffled"), 0.25),
        evaluating(synthetic(160, [-1, 1], 2), 10, deal(10, 2, "tidy"), 0.0),
        evaluating(synthetic(160, salt=3), 12, deal(12, 3, "tidy"), 0.5),
    ),
    driver=f"{stand_ins.DRIVERS}:evaluate_twice",
)
task.check("the evaluation for any folds", Drawn(draw_evaluating, 8))
task.check("the spam filter at 1%", RealData(lambda options: [spam_case()]))
model_mistakes.add_data_mistakes(task)
task.once_shows(
    "fitted-on-test-rows",
    *model_mistakes.FITTED_ON_TEST,
    lambda run: run.flaw == "leak",
    keeps=MISSED_IDEA,
)


def chosen_on(pool: Callable[..., tuple[Array, Array]]) -> Callable[[Run], bool]:
    """The symptom of a threshold that is right for the labels and scores of `pool(*case)`."""
    return lambda run: is_valid(run.value[0], valid_ranges(*run.of(pool), run["max_fpr"]))


def pooled_from(misread: Callable[[Splits, int], Splits]) -> Callable[[Run], bool]:
    return chosen_on(
        lambda dataset, n, model, splits, cap: (
            dataset.y[:n],
            out_of_fold(dataset, n, model, misread(splits, n), cap),
        )
    )


def measured(result: Callable[[Run, float], Any]) -> Callable[[Run], bool]:
    return lambda run: same(run.value[1:], result(run, run.value[0]))


def rates_of_a_fold_model(run: Run) -> bool:
    test = np.arange(run["n"], len(run["dataset"].y))
    fits = [run["dataset"].scores(run["params"], train, test) for train, _ in run["splits"]]
    return any(same(run.value[1:], rates(run, scores > run.value[0])) for scores in fits)


def training_rates(run: Run, threshold: float) -> list[Any]:
    y, flagged = run["dataset"].y[: run["n"]], run.of(out_of_fold) > threshold
    return [flagged[y == 1].mean(), flagged[y != 1].mean()]


def from_fold_thresholds(summary: Callable[..., Any], run: Run) -> bool:
    y, scores = run["dataset"].y, run.of(out_of_fold)
    ranges = [valid_ranges(y[out], scores[out], run["max_fpr"]) for _, out in run["splits"]]
    return any(same(run.value[0], summary([r[end][0] for r in ranges])) for end in (0, -1))


def truncated(dataset: Dataset, n: int, *rest: Any) -> tuple[Array, Array]:
    return dataset.y[:n], out_of_fold(dataset, n, *rest).astype(dataset.y.dtype)


def on_truncated_scores(run: Run) -> bool:
    """Their valid ranges are wide, so a failing threshold must also be at or between integers."""
    return chosen_on(truncated)(run) and (not run.failed or same(run.value[0] % 0.5, 0))


def false_alarms_over_all(run: Run, threshold: float) -> list[float]:
    recall, fpr = rates(run, run.of(final_scores) > threshold)
    return [recall, fpr * np.mean(run["dataset"].y[run["n"] :] != 1)]


def only_fold_models_tested(run: Run) -> bool:
    fits = {fitted for _, fitted, asked in Log(run).uses if max(asked) >= run["n"]}
    return bool(fits) and fits <= {stand_ins.rows_of(train) for train, _ in run["splits"]}


def mended_on_test_set(runs: list[Run]) -> list[Run]:
    """Whenever the threshold is wrong, it is right for the test set. A few times may be chance."""
    failing = [run for run in runs if run.failed]
    misplaced = ("too-low", "too-high")
    shown = all(
        run.flaw == "test-decides" or (run.flaw in misplaced and suits_test_set(run))
        for run in failing
    )
    return failing if shown and len(failing) > 2 else []


suits_test_set = chosen_on(lambda *c: (c[0].y[c[1] :], final_scores(*c)))
ON_TEST = (
    "The test set has a say in the threshold.",
    "Its rates then meet the cap by construction, and tell you nothing about new mail. Choose on "
    "the training set alone.",
)
task.proven_by("threshold-from-test-set", *ON_TEST, in_every_run(suits_test_set), keeps=MISSED_IDEA)
task.proven_by("threshold-from-test-set", *ON_TEST, mended_on_test_set, keeps=MISSED_IDEA)
task.always_shows(
    "threshold-from-test-set", *ON_TEST, lambda run: run.flaw == "test-decides", keeps=MISSED_IDEA
)
task.proven_by(
    "in-sample-scores",
    "The threshold comes from a model that saw those rows.",
    "It is too sure of them, so the cap will not hold on new data. Score each row with the fit "
    "that held it out.",
    in_every_run(pooled_from(lambda splits, n: [(np.arange(n), np.arange(n))])),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "scores-misaligned",
    "The scores are pooled in fold order, but the labels are in row order.",
    "Put each fold's scores at the positions of its validation rows.",
    in_every_run(
        chosen_on(lambda *c: (c[0].y[: c[1]], out_of_fold(*c)[np.hstack([out for _, out in c[3]])]))
    ),
    keeps=CONVENTION,
)
task.proven_by(
    "integer-scores",
    "The scores are stored in an integer array.",
    "That cuts off their fractions. zeros_like takes the type of the array that it copies.",
    in_every_run(on_truncated_scores),
    keeps=SLIP,
)
task.proven_by(
    "train-assumed-complement",
    *model_mistakes.MISREADINGS["train-assumed-complement"][:2],
    in_every_run(pooled_from(model_mistakes.MISREADINGS["train-assumed-complement"][2])),
    keeps=SLIP,
)
task.proven_by(
    "threshold-per-fold",
    "Each fold gets a threshold of its own.",
    "Neither their average nor any one of them need be right for all the rows. Pool the scores of "
    "all the folds, and choose once.",
    in_every_run(
        *(partial(from_fold_thresholds, summary) for summary in (np.mean, np.median, max, min))
    ),
    keeps=CONVENTION,
)
task.proven_by(
    "no-refit",
    *model_mistakes.NO_REFIT,
    in_every_run(rates_of_a_fold_model, only_fold_models_tested),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "threshold-unused",
    "The rates are those of the model's default threshold, 0.",
    "predict knows nothing of yours: compare the decision scores with it.",
    in_every_run(measured(lambda run, threshold: rates(run, run.of(final_scores) > 0))),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "inclusive-threshold",
    "A score that equals the threshold is flagged.",
    "Only those strictly above it are.",
    in_every_run(measured(lambda run, threshold: rates(run, run.of(final_scores) >= threshold))),
    keeps=SLIP,
)
task.proven_by(
    "training-rates",
    "The rates are those of the training set.",
    "They chose the threshold, so they flatter it. Measure on the test set.",
    in_every_run(measured(training_rates)),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "fpr-denominator",
    "The false alarms are divided by all the test rows.",
    "The rate is a fraction of the negatives.",
    in_every_run(measured(false_alarms_over_all)),
    keeps=CONVENTION,
)
task.proven_by(
    "rates-swapped",
    "The two rates have changed places.",
    "Recall, the share of the positives that are flagged, comes before the false positive rate.",
    in_every_run(
        measured(lambda run, threshold: rates(run, run.of(final_scores) > threshold)[::-1])
    ),
    keeps=CONVENTION,
)
task.proven_by(
    "label-coding", *LABEL_CODING, fails_one_coding(lambda run: run["dataset"].y), keeps=CONVENTION
)
