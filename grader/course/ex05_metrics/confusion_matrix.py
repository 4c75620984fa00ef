"""confusion_matrix: the counts of the four outcomes of a prediction."""

import numpy as np

from grader.course.ex05_metrics.common import (
    EXTREME,
    TYPICAL,
    counts,
    draw_outcomes,
    of_counts,
    on_splice,
    tallied,
)
from grader.course.shared.hidden_cases import changed, some_rows
from grader.scheme import (
    CONVENTION,
    SLIP,
    Drawn,
    RealData,
    Task,
    add_label_mistakes,
    equals,
    fails_only_when,
    transposed,
)

task = Task(
    "confusion_matrix",
    3,
    equals(counts, "The matrix"),
    bans=(
        "sklearn.metrics.confusion_matrix",
        "sklearn.metrics.multilabel_confusion_matrix",
        "sklearn.metrics.cluster.contingency_matrix",
        "sklearn.metrics.ConfusionMatrixDisplay",
    ),
    hints=(
        "Two questions put each sample in one cell: is it positive, and was it predicted so?",
        "The negative label may be 0 or -1, but the positive one is always 1. Ask about that.",
        "Make a boolean array for each question, count each of their four combinations, and lay "
        "the counts out with the truth down the rows, negative first.",
    ),
)
task.check("the counts of simple predictions", TYPICAL)
task.check("the counts when a class is absent", EXTREME)
task.check("the counts of any predictions", Drawn(draw_outcomes))
task.check(
    "the counts on splice",
    RealData(
        lambda options: [on_splice(options), tallied(tn=2**16 + 1, fp=3, fn=2, tp=1)],
        lambda found: {"confusion_matrix": np.array(found[0], int).tolist()},
    ),
)
task.check(task.checks[-1].title, changed(task.checks[-1].cases, some_rows), hidden=True)
task.acts_like(
    "transposed-matrix",
    "False alarms and misses have changed places.",
    "A row is a true class and a column a predicted one, so the top right cell holds the "
    "negatives that were predicted positive.",
    transposed(counts),
    keeps=CONVENTION,
)
task.acts_like(
    "positive-first",
    "The true positives are at the top left.",
    "Many textbooks use that layout, but here, as in scikit-learn, the negative class comes first "
    "in both the rows and the columns.",
    of_counts(lambda tn, fp, fn, tp: [[tp, fn], [fp, tn]]),
    of_counts(lambda tn, fp, fn, tp: [[tp, fp], [fn, tn]]),
    keeps=CONVENTION,
)


task.mended_by(
    "flat-counts",
    "The four counts are not laid out as a matrix.",
    "Return two rows, one for each true class.",
    lambda run: run.giving(np.reshape(run.value, (2, 2))),
    keeps=CONVENTION,
)
task.acts_like(
    "fractions-for-counts",
    "The cells hold fractions.",
    "The matrix counts samples, so its cells add up to their number.",
    lambda y_true, y_pred: counts(y_true, y_pred) / len(y_true),
    keeps=CONVENTION,
)
task.acts_like(
    "counted-once",
    "No cell counts past 1.",
    "Each sample has to add to its cell, and += through an array of indices adds only once, "
    "however often an index is repeated.",
    lambda *case: counts(*case).clip(max=1),
    keeps=SLIP,
)
add_label_mistakes(task, label_arrays=2)
task.proven_by(
    "absent-class",
    "The matrix goes wrong when a class is absent.",
    "The labels that happen to occur must not decide its size or its order: there are always two "
    "classes, and 1 is always the second.",
    fails_only_when(
        lambda y_true, y_pred: len(set(y_true)) == 1 or len(set(y_pred)) == 1,
        lambda y_true, y_pred: len(y_true) > 1,
    ),
    keeps=SLIP,
)
task.proven_by(
    "empty-cell",
    "The matrix goes wrong when one of the four outcomes never occurs.",
    "Counting only what turns up, as np.bincount and np.unique do, leaves that cell out. It has "
    "to hold 0.",
    fails_only_when(
        lambda *case: not counts(*case).all(),
        lambda y_true, y_pred: len(set(y_true)) == len(set(y_pred)) == 2,
    ),
    keeps=SLIP,
)
