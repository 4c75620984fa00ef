"""The runner counts honestly: it is tried here on files whose labels lie."""

import pytest

from grader.authoring.corpus import Sample, Verdict, read_corpus, submission_of
from grader.course.syllabus import course as built_in
from grader.engine.result import TaskResult
from grader.errors import UsageError

HALF = "def margin_width(w):\n    return 1 / (w @ w) ** 0.5\n"
WHOLE = HALF.replace("1 /", "2 /")


def write(folder, name, header, code):
    side, stem = name.split("/")
    path = folder / side / "margin_width" / f"{stem}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"# {line}\n" for line in header) + code)


def sample(task="margin_width", text=""):
    return Sample("name", task, False, text, "blind", False, ())


def test_misses_and_wrong_names_are_counted_and_listed(tmp_path, foldwise):
    write(tmp_path, "right/good", ["origin: blind"], WHOLE)
    write(tmp_path, "right/bad", ["origin: blind"], HALF)
    write(tmp_path, "wrong/good", ["origin: blind", "subtle: yes", "mistake: none"], WHOLE)
    write(tmp_path, "wrong/named", ["origin: blind", "mistake: wrong-norm half-width"], HALF)
    write(tmp_path, "wrong/misnamed", ["origin: blind", "mistake: none"], HALF)
    write(tmp_path, "wrong/left_out", ["origin: informed", "mistake: none"], WHOLE)
    lines = foldwise(f"corpus --corpus {tmp_path} --origin blind --seeds 3", 1).splitlines()
    assert [line for line in lines if line.startswith("MISS")] == [
        "MISS right/margin_width/bad.py: failed, 1.0 of 2",
        "MISS wrong/margin_width/good.py: passed, 2 of 2",
        "MISS wrong/margin_width/misnamed.py: named half-width, but labelled none",
    ]
    assert lines[-1] == (
        "Seed 3: right passed 1/2, wrong failed 2/3 (subtle 0/1), "
        "named rightly 1, unnamed 1, named wrongly 1"
    )


@pytest.mark.parametrize(
    ("status", "score", "counts"),
    [
        ("error", 1, True),
        ("timeout", 0, True),
        ("failed", 2, False),
        ("todo", 0, False),
        ("ungraded", None, False),
    ],
)
def test_what_counts_as_failing_a_wrong_solution(status, score, counts):
    result = TaskResult("margin_width", "ex09_margins", "required", status, score, 2)
    assert Verdict(sample(), result).correct is counts


def test_an_unknown_origin_is_refused(tmp_path):
    write(tmp_path, "wrong/bare", ["origin: blnid"], HALF)
    with pytest.raises(UsageError, match=r"bare\.py:1: `# origin:` is one of"):
        read_corpus(tmp_path)


def test_an_empty_selection_is_not_a_success(tmp_path, foldwise):
    assert "No file" in foldwise(f"corpus --corpus {tmp_path}", 2)


def test_a_sample_gets_the_modules_that_it_imports_and_theirs():
    text = "from .ex03_grid_search import grid_search\n"
    sources = submission_of(built_in, sample("nested_cv_scores", text)).sources
    modules = {source.module: source.text for source in sources}
    assert modules["ex04_nested_cv"] == text
    assert {"ex02_cross_validation", "ex03_grid_search"} <= modules.keys()
    assert "ex09_margins" not in modules
