"""The pages' code runs and prints what they show, and every number in their prose is checked."""

import contextlib
import io
import math
import re
import runpy
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy import stats
from sklearn import metrics
from sklearn.datasets import load_wine
from threadpoolctl import threadpool_limits

from grader.course import data
from grader.course.ex15_capstone import choose_model as capstone
from grader.course.ex16_stepping_stones.pair_update import moved
from grader.course.ex19_challenge import climb
from grader.course.families import load_families
from grader.course.figures import CS, FEW_CS, FEW_GAMMAS, GAMMAS
from grader.course.questions.key import rbf_grid
from grader.course.shared import studies
from grader.course.shared.fits import iris_boundary
from grader.course.syllabus import course as built_in

pytestmark = pytest.mark.slow

TEXT = built_in.folder / "text"
PAGES = {path.stem.split("_")[0]: path.read_text("utf-8") for path in sorted(TEXT.glob("*.md"))}
NUMBER = r"(?<![\w.])\d+(?:[.,]\d+)*"


def fences(page):
    return [token for token in MarkdownIt().parse(PAGES[page]) if token.type == "fence"]


@cache
def pasted(page):
    """What each snippet prints, by its code, when they are pasted in order; and the names left."""
    printed, names = {}, {}
    for code in [fence.content for fence in fences(page) if fence.info == "python"]:
        with contextlib.redirect_stdout(io.StringIO()) as output, threadpool_limits(1):
            exec(code, names)
        printed[code] = output.getvalue()
    return printed, names


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("page", PAGES)
def test_the_snippets_print_what_the_page_shows_and_replace_no_task(page):
    printed, names = pasted(page)
    shown = {a.content: b.content for a, b in pairwise(fences(page)) if b.info == "text"}
    assert shown
    assert shown == {code: printed[code] for code in shown}
    assert not names.keys() & built_in.tasks.keys()


def rare_illness(found, false_alarms):
    ill = np.arange(10_000) < 100
    flagged = np.r_[np.arange(100) < found, np.arange(9900) < false_alarms]
    rates = metrics.precision_recall_fscore_support(ill, flagged, average="binary", zero_division=0)
    return np.mean(ill == flagged), *rates[:3]


def readme():
    X, _, X_test, _ = data.splice()
    yield f"{len(X)} for training, {len(X_test)} for testing"
    yield f"these {X.shape[1]} DNA letters"


def ex01():
    yield f"has {len(data.splice().y_train)} training sequences of DNA. Hold back {1000 // 5}"
    yield f"p = 0.85 and n = 200 that is {stats.binom.std(200, 0.85) / 200:.3f}"
    yield "11 rows in 3 folds make sizes of {}, {} and {}".format(
        *map(len, np.array_split(range(11), 3))
    )


def ex02():
    yield f"a scaler on {len(data.splice().y_train)} rows"


def ex03():
    for values in (CS, GAMMAS):
        first, last = np.log10(values[[0, -1]])
        assert f"`np.logspace({first:g}, {last:g}, {len(values)})`" in PAGES["ex03"]
    yield f"{len(CS)} values of C, {len(GAMMAS)} of γ and 5 folds make {CS.size * GAMMAS.size * 5}"
    # On linear axes, the winning column is drawn at its share of the way along.
    column = rbf_grid(*data.splice()[:2], CS[5:6], GAMMAS[3:6]).argmax() + 3
    yield f"recommends γ near {(column + 0.5) / len(GAMMAS) * GAMMAS[-1]:.1f}"


def ex04():
    best = sum(1 - stats.binom.cdf(heads, 10, 0.5) ** 100 for heads in range(10))
    yield f"will get about { {8: 'eight', 9: 'nine', 10: 'ten'}[round(best)] } heads"
    scores = rbf_grid(*data.splice()[:2], FEW_CS, FEW_GAMMAS)
    yield f"its winner lies {'inside' if scores[1, 1] == scores.max() else 'on the edge'}"
    yield f"We take {len(pasted('ex04')[1]['y'])} rows"


def ex05():
    yield "| 0 | 100 | 0 | {:g} | {:g} | {:g} | {:g} |".format(*rare_illness(0, 0))
    yield "| 90 | 10 | 210 | {:g} | {:.2f} | {:.2f} | {:.2f} |".format(*rare_illness(90, 210))
    accuracy, precision, recall, f1 = rare_illness(100, 9900)
    yield f"| 100 | 0 | 9900 | {accuracy:g} | {precision:g} | {recall:g} | {f1:.2f} |"
    yield f"mean of {precision:g} and {recall:g}"
    _, y, _, y_test = data.splice()
    yield f"all {np.sum(y == 1) + np.sum(y_test == 1)} such"


def ex06():
    y, scores = [1, 1, 0, 0], [2.0, 0.4, 0.4, -1.0]
    fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
    for i, flagged in enumerate(["A positive", "A positive and a negative, tied", "A negative"], 1):
        yield f"{abs(thresholds[i])} | {flagged} | {fpr[i]:g} | {tpr[i]:g} |"
    yield f"AUC is {4 * metrics.roc_auc_score(y, scores):g} out of 4"
    yield (
        f"With 100 positives and 9900 negatives, a false positive rate of 5% is {0.05 * 9900:g} "
        f"false alarms, so precision is at most {rare_illness(100, 495)[1]:.0%}"
    )


def ex07():
    yield f"With 250 negatives, 1% allows two false alarms, since three would be {3 / 250:.1%}"
    enough = next(n for n in range(1000) if stats.binom.cdf(0, n, 0.01) <= 0.05)
    ratio = math.log(0.05) / math.log(0.99)
    yield f"1% cap and δ = 5%, that is ln 0.05 / ln 0.99 = {ratio:.2f}, so you need {enough} neg"


def ex09():
    w, b, X, y = iris_boundary(1.0)
    yield f"finds {np.sum(y * (X @ w + b) <= 1.001)} flowers"
    yield f"lists {len(pasted('ex09')[1]['svm'].support_)}."


def ex10():
    X, y = load_wine(return_X_y=True)
    yield "levels of {:.2f}, {:.2f} and {:.2f}".format(*(X[y == k, 6].mean() for k in range(3)))
    yield (
        f"the {data.splice().X_train.shape[1]} features of splice have {math.comb(62, 2)} terms "
        f"up to degree two, and {math.comb(63, 3):,} up to"
    )
    yield f"wines' {X.shape[1]} measurements"
    yield f"all {X.shape[1]} features"


def ex11():
    X, _, X_test, _ = data.splice()
    seen = set(map(bytes, X))
    yield (
        f"only {len(seen)} of the {len(X)} training rows are distinct, "
        f"and {sum(bytes(row) in seen for row in X_test)} test rows"
    )
    mail = np.vstack(data.spam()[::2])
    yield f"has {len(np.unique(mail, axis=0))} distinct rows among {len(mail)}"
    yield f"test set of {len(data.holdout(*data.iris()).y_test)} flowers"
    yield "stored as {:g}, {:g}, {:g} and {:g}".format(*np.unique(X))


def ex13():
    alarms = 0.05 * 9900
    yield f"100 positives among 10,000 rows, a false positive rate of 5% means {alarms:g} false"
    assert round(6 * alarms / (alarms + 100)) == 5, "five alarms in six"


def ex15():
    yield "are coded {} to {}".format(*np.unique(load_families().X)[[0, -1]])
    yield f"is at least {studies.BAR:.2f}"
    yield f"within {capstone.MARGIN:.2f} of"
    yield "between {:.2f} and {:.2f}".format(*studies.ON_NOISE)


def ex16():
    yield f"slope of x³ at 2 is {3 * 2**2}"
    alpha, y = np.array([0.5, 0.25]), np.array([1, -1])
    K = np.outer(y, y) / 4.75  # any kernel that puts the top where the page supposes
    top, best = (moved(alpha, y, K, 1, 0, 1, bounds=how) for how in ("none", "together"))
    yield f"vote {alpha[0]}, and sample j has label −1 and vote −{alpha[1]}"
    yield f"the top is at t = {(top - alpha)[0]:g}"
    yield f"| {alpha[0]} + t | From 0 to 1 | From −{alpha[0]} to {1 - alpha[0]} |"
    yield f"| −{alpha[1]} − t | From −1 to 0 | From −{alpha[1]} to {1 - alpha[1]} |"
    yield f"both allow is t = {(best - alpha)[0]:g}"
    yield "votes become {0:g} and −{1:g}, so the weights are {0:g} and {1:g}".format(*best)


def ex17():
    scores = pasted("ex17")[1]["scores"]
    unpaired = math.hypot(scores["RBF"].std(ddof=1), scores["linear"].std(ddof=1))
    yield f"would have a spread of {unpaired:.2f}"
    yield f"A 95% interval leaves out {(1 - 0.95) / 2:.1%} at"
    yield f"the normal curve's {stats.norm.ppf(0.975):.2f}"
    train, validation = map(len, pasted("ex17")[1]["kept"][0])
    yield f"{train} training rows and {validation} validation rows"
    interval = runpy.run_path(built_in.solutions / "ex17_comparing.py")["corrected_interval"]
    low, high = interval(pasted("ex17")[1]["gains"], train, validation, 0.95)
    yield f"the 95% interval runs from −{-low:.2f} to {high:.2f}"


def ex19():
    for kind in range(3):
        yield f"| {kind}, {kind + 3}, {kind + 6} "
    yield f"at least {studies.BAR:.2f}, and the estimate is within {climb.MARGIN:.2f}"
    yield "between {:.2f} and {:.2f}".format(*studies.ON_NOISE)


COMPUTED = {"README": readme} | {
    claims.__name__: claims
    for claims in (ex01, ex02, ex03, ex04, ex05, ex06, ex07, ex09, ex10, ex11, ex13, ex15)
}
COMPUTED |= {claims.__name__: claims for claims in (ex16, ex17, ex19)}
# Numbers that an example supposes, and that nothing could confirm.
SUPPOSED = {
    "ex02": ["the 20 features"],
    "ex03": ["such as 0.001, 0.01, 0.1", "from 101 to 102"],
    "ex04": ["the truth is 0.5", "rows 2, 5, 7 and 9"],
    "ex05": ["Take 10,000 people"],
    "ex08": ["error of 15%", "reaches 10%", "beats 14%"],
}


@pytest.mark.parametrize("page", PAGES)
def test_every_number_in_the_prose_is_computed_printed_or_supposed(page):
    # Code, pictures, links, and the numbering of headings and lists
    unread = r"```.*?```|`[^`]*`|!?\[[^]]*\]\([^)]*\)|^#* ?\d+\. |^> |[Pp]age \d+"
    prose = " ".join(re.sub(unread, " ", PAGES[page], flags=re.DOTALL | re.MULTILINE).split())
    for claim in [*COMPUTED.get(page, list)(), *SUPPOSED.get(page, [])]:
        assert claim in prose
        prose = prose.replace(claim, "")
    printed = re.findall(NUMBER, "".join(pasted(page)[0].values()))
    # Labels, and the constants of formulas.
    assert set(re.findall(NUMBER, prose)) <= {*printed, "0", "1", "2"}


def test_the_lift_that_page_ten_describes_gives_the_kernel():
    assert "| The product of each pair of different features, once | √2 |" in PAGES["ex10"]

    def lifted(x):
        products = [a * b for a, b in combinations(x, 2)]
        return np.r_[1, 2**0.5 * x, x**2, 2**0.5 * np.array(products)]

    x, z = np.random.default_rng(0).normal(size=(2, 4))
    assert lifted(x) @ lifted(z) == pytest.approx((x @ z + 1) ** 2)


def test_running_a_questions_snippet_gives_the_reference_answer():
    answers = runpy.run_path(built_in.solutions / "answers.py")

    def numbers(page):
        text = [*pasted(page)[0].values()][-1]
        return [[float(n) for n in re.findall(r"\d+\.?\d*", line)] for line in text.splitlines()]

    def changed(names, pairs):
        (name,) = [name for name, (a, b) in zip(names, pairs, strict=True) if a != b]
        return name

    (twice, *once), ((before, after),) = numbers("ex09"), numbers("ex06")
    found = {
        "q_sorted_folds": numbers("ex01") == [[0]] * 3 and "zero",
        "q_scaler_fits": numbers("ex03")[0][0],
        "q_more_negatives": changed(["precision", "recall"], np.transpose(numbers("ex05"))),
        "q_shifted_auc": before == after and "same",
        "q_rows_twice": {tuple(w): C for C, *w in once}[tuple(twice)],
        "q_gamma_units": min(numbers("ex10"), key=lambda row: row[1])[0],
        "q_letter_codes": changed(["numbers", "one-hot"], numbers("ex11")),
        "q_copied_rows": numbers("ex13")[0][0] > 0.95 and "copies",
        "q_tiny_c_weights": numbers("ex14") == [[0], [0], [60]] and "capped",
    }
    assert found == {name: answers[name] for name in found}
