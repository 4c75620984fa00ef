"""paired_differences: two models on the same splits, though the splitter never repeats itself."""

import numpy as np

from grader.course.drivers.datasets import Dataset
from grader.course.shared import edges, stand_ins
from grader.course.shared.stand_ins import synthetic
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Run,
    Task,
    expect,
    same,
)

DEALS = 3  # a right answer may call split for another purpose first


def accuracies(dataset: Dataset, splitter: str, k: int, seed: int) -> Array:
    """Each model's accuracy on each split of each call of the splitter, as [model, call, split]."""
    from grader.course.drivers.comparisons import RIVALS, make_splitter  # slow: scikit-learn

    cv = make_splitter(splitter, k, seed)
    splits = [split for _ in range(DEALS) for split in cv.split(dataset.X, dataset.y)]
    scores = [stand_ins.fold_scores(dataset, model, splits) for model in RIVALS]
    return np.reshape(scores, (2, DEALS, k))


def differences(
    dataset: Dataset, splitter: str, k: int, seed: int, deals: tuple[int, int] = (0, 0)
) -> Array:
    first, second = accuracies(dataset, splitter, k, seed)
    return np.asarray(first[deals[0]] - second[deals[1]])


def judge_differences(run: Run) -> None:
    stand_ins.require_own_rows(run)
    by_deal = np.subtract(*run.of(accuracies))
    right = next((one for one in by_deal if same(run.value, one)), by_deal[0])
    expect(run.value, right, "The array of differences")
    stand_ins.require_unrounded(run.value, right)


def runs_out_of_splits(run: Run) -> bool:
    """Whether one model was scored on every split, and the code then found none for the other."""
    scored = [model for model, _, _ in stand_ins.Log(run).uses]
    if len(set(scored)) != 1 or len(scored) != run["k"]:
        return False
    if run.error:
        return run.raised("list index out of range", "(0,)")
    return len(run.value) == 0


def rows(dataset: Dataset, splitter: str, k: int, seed: int = 0) -> Case:
    label = f"{len(dataset.y)} rows, and a {splitter} of {k}"
    label += " that shuffles afresh on every call" * (splitter != "LeaveOneOut")
    return Case(label, dataset=dataset, splitter=splitter, k=k, seed=seed)


def draw_rows(draw: Draw) -> Case:
    splitter = draw.choice(["KFold", "StratifiedKFold", "ShuffleSplit"])
    dataset = stand_ins.draw_synthetic(draw, draw.integer(28, 40))
    return rows(dataset, splitter, draw.integer(2, 5), draw.integer(0, 999))


task = Task(
    "paired_differences",
    3,
    judge_differences,
    driver="grader.course.drivers.comparisons:compare",
    definition=differences,
    invariant=lambda run: len(run.value),
    hints=(
        "Two calls of cross_val_score with this cv would use two different shuffles.",
        "Call cv.split once. Loop over what it yields, or keep it in a list.",
        "For each split, fit both models on the training rows and score both on the validation "
        "rows. Subtract the second score from the first.",
    ),
)
task.check(
    "a few splitters",
    Examples(
        rows(synthetic(30), "KFold", 3),
        rows(synthetic(31, [-1, 1]), "StratifiedKFold", 4),
        rows(synthetic(20), "ShuffleSplit", 1, 3),
        rows(synthetic(4), "StratifiedKFold", 2),
        rows(synthetic(2), "KFold", 2),
        rows(synthetic(14), "LeaveOneOut", 14),
        rows(synthetic(36, repeats=True), "RepeatedKFold", 4),
        rows(synthetic(4), "RepeatedKFold", 14),  # more splits than there are different ones
        *(rows(dataset, "KFold", 2) for dataset in edges.odd_datasets(25)),
        rows(synthetic(20), "ShuffleSplit", 110),
        rows(synthetic(1100, sway=0.01), "KFold", 2),
    ),
)
task.check("any splitter", Drawn(draw_rows, 10))
task.always_shows(
    "splits-used-up",
    "One model is scored on every split, and the other on none.",
    "The first may have used them up: cv.split returns a generator, which hands out each split "
    "once and is then empty. Make a list of it, and give both models that list.",
    runs_out_of_splits,
    keeps=MISSED_IDEA,  # where list() is all that it lacks, the repair earns a slip's share
)
task.acts_like(
    "different-folds",
    "The two models are scored on different splits.",
    "cv shuffles again each time that it is asked. Ask it once, and give both models that list.",
    lambda *case: differences(*case, deals=(0, 1)),  # type: ignore[misc]
    lambda *case: differences(*case, deals=(1, 0)),  # type: ignore[misc]
    keeps=MISSED_IDEA,
    caps=True,
)
task.acts_like(
    "sign-lost",
    "The differences have the wrong sign, or none.",
    "Each is the first model's accuracy less the second's, so that its sign says which one won.",
    lambda *case: -differences(*case),
    lambda *case: abs(differences(*case)),
    keeps=CONVENTION,
)
task.acts_like(
    "mean-only",
    "Only the mean difference is returned.",
    "Keep one for each split. Their spread is what tells a real gain from luck.",
    lambda *case: differences(*case).mean(),
    keeps=CONVENTION,
)
