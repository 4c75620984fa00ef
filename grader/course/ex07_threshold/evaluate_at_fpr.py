"""Thresholds: chosen on out-of-fold scores, and measured once on the test set."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.course import model_mistakes as common
from grader.course import probes
from grader.course.drivers.worlds import Array, Splits, World, deal
from grader.course.ex07_threshold import (
    BINARY,
    LABEL_CODING,
    exercise,
    fails_one_coding,
    final_scores,
    is_valid,
    out_of_fold,
    require_valid,
    spam_case,
    valid_ranges,
)
from grader.course.probes import MODEL, Log, probe
from grader.engine.cases import Case, Drawn, Examples, Lesson
from grader.engine.draw import Draw
from grader.engine.expect import expect, parts, require, same
from grader.engine.show import listing, show
from grader.engine.task import Run, attempt


def evaluating(world: World, n: int, splits: Splits, max_fpr: float) -> Case:
    words = f"{n} training rows, {len(splits)} folds, {len(world.y) - n} test rows, {max_fpr=}"
    return Case(words, world=world, n=n, params=MODEL, splits=splits, max_fpr=max_fpr)


def draw_evaluating(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    world = probes.draw_probe(draw, n + 25, BINARY, levels=draw.choice([256, 3]))
    cap = draw.choice([0.25, 0.0, 0.1, 0.5, 0.8])
    return evaluating(world, n, probes.draw_splits(draw, n), cap)


def rates(run: Run, flagged: Array) -> list[float]:
    y = run["world"].y[run["n"] :]
    return [float(flagged[y == 1].mean()), float(flagged[y != 1].mean())]


def judge_evaluation(run: Run) -> None:
    probes.require_own_rows(run)
    n, y = run["n"], run["world"].y
    for fitted in Log(run).fits:
        if leaked := sorted(row - n for row in fitted if row >= n):
            message = f"A model was fitted on test {listing('row', leaked)}."
            raise probes.leak(run, message, fitted, range(n), range(n, len(y)))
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


task = exercise.task(
    "evaluate_at_fpr",
    6,
    judge_evaluation,
    driver=f"{probes.DRIVERS}:evaluate",
    essence=lambda run: len(run.value),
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
        evaluating(probe(32), 12, deal(12, 2, "tidy"), 0.25),
        evaluating(probe(100, [-1, 1]), 60, deal(60, 3, "shuffled"), 0.25),
        evaluating(probe(120, salt=1, dtype=int), 90, deal(90, 4, "sparse"), 0.125),
    ),
)
task.check(
    "the test set only measures it",
    Examples(
        evaluating(probe(110, levels=2), 20, deal(20, 2, "shuffled"), 0.25),
        evaluating(probe(160, [-1, 1], 2), 10, deal(10, 2, "tidy"), 0.0),
        evaluating(probe(160, salt=3), 12, deal(12, 3, "tidy"), 0.5),
    ),
    driver=f"{probes.DRIVERS}:evaluate_twice",
)
task.check("the evaluation for any folds", Drawn(draw_evaluating, 8))
task.check("the spam filter at 1%", Lesson(lambda variant: [spam_case()]))
common.add_data_mistakes(task)
task.once_shows("fitted-on-test-rows", common.FITTED_ON_TEST, lambda run: run.about == "leak")


def always(mistake: str, advice: str, *symptoms: Callable[[Run], Any]) -> None:
    """Name a mistake when one of the symptoms is in every run, passing or not."""

    def evidence(runs: list[Run]) -> list[Run]:
        shown = any(all(attempt(symptom, run) for run in runs) for symptom in symptoms)
        return [run for run in runs if run.failed and shown]

    task.proven_by(mistake, advice, evidence)


def chosen_on(pool: Callable[..., tuple[Array, Array]]) -> Callable[[Run], bool]:
    """The symptom of a threshold that is right for the labels and scores of `pool(*case)`."""
    return lambda run: is_valid(run.value[0], valid_ranges(*run.of(pool), run["max_fpr"]))


def pooled_from(misread: Callable[[Splits, int], Splits]) -> Callable[[Run], bool]:
    return chosen_on(
        lambda world, n, model, splits, cap: (
            world.y[:n],
            out_of_fold(world, n, model, misread(splits, n), cap),
        )
    )


def measured(result: Callable[[Run, float], Any]) -> Callable[[Run], bool]:
    return lambda run: same(run.value[1:], result(run, run.value[0]))


def rates_of_a_fold_model(run: Run) -> bool:
    test = np.arange(run["n"], len(run["world"].y))
    fits = [run["world"].scores(run["params"], train, test) for train, _ in run["splits"]]
    return any(same(run.value[1:], rates(run, scores > run.value[0])) for scores in fits)


def training_rates(run: Run, threshold: float) -> list[Any]:
    y, flagged = run["world"].y[: run["n"]], run.of(out_of_fold) > threshold
    return [flagged[y == 1].mean(), flagged[y != 1].mean()]


def from_fold_thresholds(summary: Callable[..., Any], run: Run) -> bool:
    y, scores = run["world"].y, run.of(out_of_fold)
    ranges = [valid_ranges(y[out], scores[out], run["max_fpr"]) for _, out in run["splits"]]
    return any(same(run.value[0], summary([r[end][0] for r in ranges])) for end in (0, -1))


def truncated(world: World, n: int, *rest: Any) -> tuple[Array, Array]:
    return world.y[:n], out_of_fold(world, n, *rest).astype(world.y.dtype)


def on_truncated_scores(run: Run) -> bool:
    """Their valid ranges are wide, so a failing threshold must also be at or between integers."""
    return chosen_on(truncated)(run) and (not run.failed or same(run.value[0] % 0.5, 0))


def false_alarms_over_all(run: Run, threshold: float) -> list[float]:
    recall, fpr = rates(run, run.of(final_scores) > threshold)
    return [recall, fpr * np.mean(run["world"].y[run["n"] :] != 1)]


def only_fold_models_tested(run: Run) -> bool:
    fits = {fitted for _, fitted, asked in Log(run).uses if max(asked) >= run["n"]}
    return bool(fits) and fits <= {probes.rows_of(train) for train, _ in run["splits"]}


def mended_on_test_set(runs: list[Run]) -> list[Run]:
    """Whenever the threshold is wrong, it is right for the test set. A few times may be chance."""
    failing = [run for run in runs if run.failed]
    misplaced = ("too-low", "too-high")
    shown = all(
        run.about == "test-decides" or (run.about in misplaced and suits_test_set(run))
        for run in failing
    )
    return failing if shown and len(failing) > 2 else []


suits_test_set = chosen_on(lambda *c: (c[0].y[c[1] :], final_scores(*c)))
ON_TEST = (
    "The test set has a say in the threshold. Its rates then meet the cap by construction, and "
    "tell you nothing about new mail. Choose on the training set alone."
)
always("threshold-from-test-set", ON_TEST, suits_test_set)
task.proven_by("threshold-from-test-set", ON_TEST, mended_on_test_set)
task.always_shows("threshold-from-test-set", ON_TEST, lambda run: run.about == "test-decides")
always(
    "in-sample-scores",
    "The threshold comes from a model that saw those rows. It is too sure of them, so the cap "
    "will not hold on new data. Score each row with the fit that held it out.",
    pooled_from(lambda splits, n: [(np.arange(n), np.arange(n))]),
)
always(
    "scores-misaligned",
    "The scores are pooled in fold order, but the labels are in row order. Put each fold's scores "
    "at the positions of its validation rows.",
    chosen_on(lambda *c: (c[0].y[: c[1]], out_of_fold(*c)[np.hstack([out for _, out in c[3]])])),
)
always(
    "integer-scores",
    "The scores are stored in an integer array. That cuts off their fractions. zeros_like takes "
    "the type of the array that it copies.",
    on_truncated_scores,
)
always(
    "train-assumed-complement",
    common.MISREADINGS["train-assumed-complement"][0],
    pooled_from(common.MISREADINGS["train-assumed-complement"][1]),
)
always(
    "threshold-per-fold",
    "Each fold gets a threshold of its own. Neither their average nor any one of them need be "
    "right for all the rows. Pool the scores of all the folds, and choose once.",
    *(partial(from_fold_thresholds, summary) for summary in (np.mean, np.median, max, min)),
)
always("no-refit", common.NO_REFIT, rates_of_a_fold_model, only_fold_models_tested)
always(
    "threshold-unused",
    "The rates are those of the model's default threshold, 0. predict knows nothing of yours: "
    "compare the decision scores with it.",
    measured(lambda run, threshold: rates(run, run.of(final_scores) > 0)),
)
always(
    "inclusive-threshold",
    "A score that equals the threshold is flagged. Only those strictly above it are.",
    measured(lambda run, threshold: rates(run, run.of(final_scores) >= threshold)),
)
always(
    "training-rates",
    "The rates are those of the training set. They chose the threshold, so they flatter it. "
    "Measure on the test set.",
    measured(training_rates),
)
always(
    "fpr-denominator",
    "The false alarms are divided by all the test rows. The rate is a fraction of the negatives.",
    measured(false_alarms_over_all),
)
always(
    "rates-swapped",
    "The two rates have changed places. Recall, the share of the positives that are flagged, comes "
    "before the false positive rate.",
    measured(lambda run, threshold: rates(run, run.of(final_scores) > threshold)[::-1]),
)
task.proven_by("label-coding", LABEL_CODING, fails_one_coding(lambda run: run["world"].y))
