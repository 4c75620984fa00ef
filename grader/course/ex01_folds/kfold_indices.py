"""kfold_indices: shuffle the rows and deal them into k folds."""

from grader.course.ex01_folds.common import DEAL, DEAL_AGAIN, DEAL_MANY, SPLICE, mixing
from grader.course.ex01_folds.judges import judge_folds, judge_mixing, judge_seeding, shares
from grader.course.ex01_folds.mistakes import add_fold_mistakes
from grader.course.ex01_folds.shuffles import add_shuffle_mistakes
from grader.course.shared.fits import splice_of
from grader.scheme import Case, Draw, Drawn, Examples, RealData, Task


def draw_rows(draw: Draw) -> Case:
    k = draw.integer(2, 6)
    return Case(n=k + draw.integer(0, 30), k=k, seed=draw.integer(0, 99))


task = Task(
    "kfold_indices",
    5,
    judge_folds,
    driver=DEAL,
    own_randomness=True,
    invariant=shares,
    hints=(
        "Think of a pack of cards: shuffle it once, then share it out between k players.",
        "Have rng put the row numbers in a random order, and cut that order into k parts. When k "
        "does not divide n, n % k of the parts are one row longer.",
        "rng.permutation gives the order, and np.array_split cuts it evenly. Each part is a "
        "validation set once, and the other parts, joined, are its training set.",
    ),
)
task.check(
    "folds of a few rows",
    Examples(
        *(Case(n=n, k=k, seed=0) for n, k in [(5, 3), (6, 3), (2, 2), (4, 4), (7, 2), (10, 4)]),
        # In floats, 11·(15 / 11) falls short of 15, and ten steps of 1.2 fall short of 12.
        *(Case(n=n, k=k, seed=1) for n, k in [(15, 11), (12, 10), (61, 14), (49, 49), (98, 2)]),
        *(Case(n=n, k=k, seed=1) for n, k in [(3, 2), (10, 10), (42, 6), (101, 100), (127, 64)]),
        Case(n=1103, k=5, seed=2),
        Case(n=260, k=260, seed=2),
    ),
)
task.check("folds for any n and k", Drawn(draw_rows, 8))
task.check(
    "the seed decides the folds",
    Examples(Case(n=26, k=4, seed=0), Case(n=1103, k=2, seed=0)),
    judge_seeding,
    DEAL_AGAIN,
)
task.check(
    "any two rows can share a fold",
    Examples(mixing(2, n=4), mixing(3, n=8), mixing(2, n=3), mixing(4, n=5)),
    judge_mixing,
    DEAL_MANY,
)
task.check(
    "five folds of splice",
    RealData(lambda options: [Case(SPLICE, n=len(splice_of(options).y_train), k=5, seed=0)]),
)
add_fold_mistakes(task, "n")
add_shuffle_mistakes(task)
