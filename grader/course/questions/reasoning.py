"""The question that ends each page, which needs no code of the student's. They count with part two.

Where running the page's snippet settles an answer, the tests compare the two.
"""

from functools import partial

from grader.course.questions.judges import Choice, Number
from grader.course.questions.key import Key, exactly
from grader.course.shared.rules import PART_TWO
from grader.scheme import READ_VALUE, Case, Examples, Run, Task

# A wrong choice or number, the id of the mistake that it shows, and a headline and advice.
Reply = tuple[str | float, str, str, str]
QUESTIONS: list[Task] = []


def ask(
    name: str, right: str | float, hints: tuple[str, str, str], praise: str, *replies: Reply
) -> None:
    judge: Choice | Number
    if isinstance(right, str):
        flaws = [str(wrong) for wrong, *_ in replies]
        # Sorted, since a message that lists the choices must not put the right one first.
        judge, key = Choice(dict.fromkeys(sorted([right, *flaws]), ())), Key([right])
    else:
        flaws = [mistake for _, mistake, _, _ in replies]
        judge = Number(3)
        key = Key(exactly(right), {mistake: [wrong] for wrong, mistake, _, _ in replies})
    question = Task(
        name, 1, judge, hints, kind="question", driver=READ_VALUE, praise=praise, part=PART_TWO
    )
    question.check("the answer", Examples(Case().knowing(key)))
    for flaw, (_, mistake, headline, advice) in zip(flaws, replies, strict=True):
        question.once_shows(mistake, headline, advice, partial(_has_flaw, flaw))
    QUESTIONS.append(question)


def _has_flaw(flaw: str, run: Run) -> bool:
    return run.flaw == flaw


ask(
    "q_sorted_folds",
    "zero",
    (
        "Write down which species each fold holds.",
        "Now write down which species its model is trained on.",
        "Can a model predict a label that it has never seen?",
    ),
    "Each fold is one whole species, which its model has never seen and so cannot name. The "
    "data is easy and the model is sound: the split alone made that score.",
    (
        "high",
        "split-cannot-matter",
        "The species are easy to tell apart, once a model has seen them.",
        "Look at which rows each of these models is trained on.",
    ),
    (
        "chance",
        "guessing-is-the-floor",
        "Guessing would get a third, but a fitted model does not guess.",
        "It chooses among the labels of its training rows.",
    ),
)

ask(
    "q_find_leak",
    "pca",
    (
        "Running before the split is not enough to make a leak.",
        "Which steps learn something from the rows that they are given?",
        "For each step, ask: if a validation row changed, would a training row come out "
        "differently?",
    ),
    "PCA learns its directions from every row, so it belongs in the pipeline. It sees no "
    "labels, so the harm is small here, but you cannot tell that from the score. The "
    "logarithm learns nothing, and may run anywhere.",
    (
        "log",
        "early-means-leaky",
        "The logarithm runs before the split, but it learns nothing.",
        "Each row comes out the same whatever the other rows are.",
    ),
    (
        "scaler",
        "pipeline-leaks",
        "The scaler learns from data, but it is inside the pipeline.",
        "So it is fitted afresh on each fold's training rows.",
    ),
    (
        "nothing",
        "no-labels-no-leak",
        "A step can leak without seeing a label.",
        "Look for one that is fitted before the folds are made.",
    ),
)

ask(
    "q_scaler_fits",
    61,
    (
        "The search knows nothing of the steps. To it, the pipeline is one model.",
        "Count the candidates, and the fits that each one needs.",
        "Afterwards the search can predict. Which fitted model does it use?",
    ),
    "Twelve candidates in five folds make sixty fits, each of the whole pipeline. The last "
    "one refits the winner on all the rows, and that is the only model that the search "
    "keeps.",
    (
        1,
        "scaled-once",
        "A scaler that was fitted once would have seen every validation row.",
        "That is the leak that the pipeline prevents.",
    ),
    (
        5,
        "once-a-fold",
        "One fit a fold would do, but the search does not know that.",
        "It refits the whole pipeline for each candidate.",
    ),
    (
        12,
        "once-a-candidate",
        "That is the number of candidates.",
        "Each of them is cross-validated.",
    ),
    (
        35,
        "values-added",
        "The values of C and of gamma are not tried one after the other.",
        "A grid holds every pair.",
    ),
    (
        60,
        "refit-forgotten",
        "Those are the fits that score the candidates.",
        "None of them used all the rows. What does search.predict use?",
    ),
)

ask(
    "q_fresh_folds",
    "flattering",
    (
        "cross_val_score fits a fresh copy of the winner in each fold. What does a copy keep?",
        "Which rows had a say in the winner's C and gamma?",
        "A new shuffle deals the same rows again. Does the luck lie only in the deal?",
    ),
    "The folds are new but the rows are not: every validation row helped to choose C and "
    "gamma. A new shuffle removes the luck of the deal, and keeps the luck of the sample. "
    "Only a search inside each fold removes both.",
    (
        "honest",
        "new-folds-new-rows",
        "New folds are not new rows.",
        "Ask of each validation row whether it played any part in making the model.",
    ),
    (
        "memorised",
        "copy-keeps-the-fit",
        "The winner's fit is thrown away: each fold fits a fresh copy.",
        "Only its settings carry over. Where did they come from?",
    ),
    (
        "harsh",
        "fewer-rows-dominate",
        "These models train on fewer rows than the final one, but so do nesting's.",
        "Look for what differs between the two.",
    ),
)

ask(
    "q_more_negatives",
    "precision",
    (
        "Draw the confusion matrix. Which of its rows grows?",
        "TN and FP are ten times as large. TP and FN are not.",
        "See which of those four counts each formula uses.",
    ),
    "Recall looks only at the positives, so it travels with the model. Precision counts "
    "false alarms, which grow with the negatives: a precision measured on balanced data says "
    "little about a place where positives are rare.",
    (
        "recall",
        "measures-swapped",
        "Recall is the share of the positives that are found.",
        "They are the same rows as before, with the same predictions.",
    ),
    (
        "both",
        "rarity-hurts-all",
        "One of the two never looks at a negative row.",
        "Write both formulas in TP, FP and FN.",
    ),
    (
        "neither",
        "model-owns-its-scores",
        "The model is the same, but a measure also depends on whom it meets.",
        "Ten times the negatives raise ten times the false alarms.",
    ),
)

ask(
    "q_shifted_auc",
    "same",
    (
        "Does the AUC use the threshold of 0 at all?",
        "Think of it as a question about pairs of one positive and one negative.",
        "Take one such pair, and subtract a hundred from both scores.",
    ),
    "No pair changes its order, so the curve is the same, and only the default threshold's "
    "dot has slid to the corner. A high AUC says that a good threshold exists, not that you "
    "are using it.",
    (
        "half",
        "auc-of-labels",
        "One half is the AUC of the predicted labels, which now all tie.",
        "The scores still differ from one another.",
    ),
    (
        "zero",
        "auc-as-recall",
        "It is the recall at the default threshold that falls to zero.",
        "An AUC of zero needs every negative to outscore every positive.",
    ),
)

ask(
    "q_threshold_leak",
    "loop",
    (
        "The threshold is learnt from data, just as the weights are.",
        "List every label that could have had a say in the final threshold.",
        "Could this procedure ever report a rate above the cap?",
    ),
    "The loop tunes the threshold on the test labels, so the reported rate can never break "
    "the cap, whatever the true rate is. That holds even when the loop happens not to run: "
    "the test could not have failed.",
    (
        "choice",
        "out-of-fold-leaks",
        "The choice uses only training rows, each scored by a model that never saw it.",
        "That is what out-of-fold scores are for.",
    ),
    (
        "refit",
        "refit-leaks",
        "The refit learns from the training rows alone.",
        "Scoring test rows does no harm, until something is changed because of them.",
    ),
    (
        "nothing",
        "caution-cannot-leak",
        "No model is fitted on the test rows, but fitting is not the only way to learn.",
        "Follow the test labels through the steps.",
    ),
)

ask(
    "q_more_data",
    "b",
    (
        "The validation score will hardly pass the training score, so the gap is the room to grow.",
        "Room to grow is not the same as growing.",
        "See what the last doubling of the rows bought each project.",
    ),
    "B has both signs: a gap, which is room to grow, and a validation score that still rises "
    "with each doubling. A needs better features or a richer model, and C needs a simpler "
    "one.",
    (
        "a",
        "data-cures-bias",
        "A's curves have already met.",
        "It does no better on rows that it has seen, so more of them have nothing to add.",
    ),
    (
        "c",
        "widest-gap-wins",
        "C has the widest gap, but look at its slope.",
        "Four times the rows bought it one point. It memorises, and needs regularising first.",
    ),
)

ask(
    "q_rows_twice",
    2,
    (
        "Write down what the SVM minimises.",
        "Which of its two terms notices the copies?",
        "Find the C that changes that term in the same way.",
    ),
    "The losses are summed, so twice the rows weigh like twice the C. The same C therefore "
    "regularises less on a larger set: tune it on about as many rows as you will finally "
    "fit.",
    (
        1,
        "loss-as-mean",
        "That would hold if the objective had the mean of the losses.",
        "It has their sum.",
    ),
    (
        0.5,
        "c-inverted",
        "That goes the wrong way.",
        "The copies make intruding dearer, and a smaller C makes it cheaper.",
    ),
    (
        4,
        "c-squared",
        "Only the norm of w is squared.",
        "The losses enter the objective as they are.",
    ),
)

ask(
    "q_gamma_units",
    0.01,
    (
        "The model is the same if every value of the kernel is.",
        "What do millimetres do to the distance between two flowers?",
        "The kernel has gamma times the squared distance. Keep that product fixed.",
    ),
    "Distances grow tenfold and their squares a hundredfold, which gamma has to undo. So a "
    "gamma means nothing without its units, and that is why one grid suits most data only "
    "after scaling.",
    (
        0.1,
        "square-forgotten",
        "That undoes a factor of ten in the distance.",
        "The kernel uses the distance squared.",
    ),
    (
        1,
        "gamma-has-no-units",
        "With the same gamma, each flower now reaches a tenth as far.",
        "The model turns into a look-up table.",
    ),
    (
        10,
        "gamma-as-width",
        "Gamma is not a width that grows with the units.",
        "A larger gamma makes the bumps narrower.",
    ),
    (
        100,
        "gamma-as-variance",
        "The size of the factor is right, but gamma multiplies the squared distance.",
        "It does not divide it.",
    ),
)

ask(
    "q_letter_codes",
    "numbers",
    (
        "No information is lost. But can each model still express the same rules?",
        "What does the exchange do to the one-hot table?",
        "With one weight for a place, which letters can a model favour together, before and after?",
    ),
    "One-hot, the exchange only reorders columns, which an SVM does not notice. As numbers, "
    "it changes which letters are neighbours. When a score depends on an arbitrary choice of "
    "codes, the encoding is part of the model.",
    (
        "one-hot",
        "column-order-matters",
        "The one-hot table keeps all its columns, in another order.",
        "Every dot product between two rows stays as it was.",
    ),
    (
        "both",
        "any-change-matters",
        "Both tables change, but one changes only in the order of its columns.",
        "An SVM does not notice that.",
    ),
    (
        "neither",
        "same-information",
        "The information is the same, but a linear model cannot use it in every form.",
        "Think of which letters lie next to each other.",
    ),
)

ask(
    "q_search_score",
    "training",
    (
        "Does score fit anything?",
        "Which one model does a fitted search predict with?",
        "Which rows was that model fitted on?",
    ),
    "score only asks the refitted winner to predict, and these are the rows that it was "
    "fitted on. The validation score is best_score_, and an honest one needs new rows or "
    "cross_val_score round the search.",
    (
        "validation",
        "score-as-best-score",
        "The winner's validation score is kept in best_score_.",
        "score makes no folds: it predicts the rows that you pass.",
    ),
    (
        "nested",
        "score-as-nested",
        "Nesting repeats the whole search in each outer fold.",
        "score runs no search at all.",
    ),
)

ask(
    "q_copied_rows",
    "copies",
    (
        "On noise, an honest AUC is about one half.",
        "Pick a positive validation row. Is it new to the model?",
        "Think of several scans of one patient.",
    ),
    "The copies of a row are a group, and the folds scatter it, so the model has seen every "
    "positive that it is asked about. Resample within each training fold only, or use "
    "class_weight and copy nothing.",
    (
        "scaler",
        "pipeline-leaks",
        "The scaler is inside the pipeline, so it sees only training rows.",
        "Nor could a scaler turn noise into a signal.",
    ),
    (
        "stratifying",
        "stratifying-leaks",
        "Stratifying reads the labels only to deal the rows.",
        "It tells the model nothing about any row, and plain shuffled folds score as high.",
    ),
    (
        "nothing",
        "noise-was-learnt",
        "Nothing can predict pure noise.",
        "A score far above chance on it proves a leak.",
    ),
)

ask(
    "q_tiny_c_weights",
    "capped",
    (
        "What does a tiny C do to the width of the band?",
        "Where do the samples then lie?",
        "The page's table gives the weight of a sample in each place.",
    ),
    "The band is so wide that it holds every sample, and a sample inside it has the weight "
    "C. All pull equally, so w points from one class's mean to the other's. A small C means "
    "many support vectors, not few.",
    (
        "zero",
        "small-c-few-vectors",
        "The weights are tiny, but a weight of zero means a sample clear of the band.",
        "How wide is the band here?",
    ),
    (
        "between",
        "all-on-the-edge",
        "A weight between the bounds puts its sample exactly on the edge.",
        "Only a few samples can lie there.",
    ),
)

ask(
    "q_best_on_noise",
    "choosing",
    (
        "Each pipeline's own score is honest. What would their mean be?",
        "How was the reported one picked?",
        "Think of a hundred people who toss ten coins each.",
    ),
    "Every score is one half plus luck, and the largest of two hundred is the luckiest. "
    "Group folds stop one leak and leave this one. Score the winner on families that had no "
    "say in choosing it.",
    (
        "families",
        "groups-still-leak",
        "Relatives would leak in shuffled folds.",
        "These folds keep each family on one side.",
    ),
    (
        "overfitting",
        "overfit-lifts-validation",
        "Memorising lifts a model's training score.",
        "It does nothing for the score on families that it never saw.",
    ),
    (
        "signal",
        "noise-was-learnt",
        "The letters of this study say nothing about its labels.",
        "On new families the winner would score about one half.",
    ),
)
