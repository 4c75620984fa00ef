import pytest

from grader.authoring.corpus import Sample, Verdict
from grader.authoring.ordering import disorder
from grader.course.syllabus import course as built_in
from grader.engine.result import TaskResult

TASK = "kfold_indices"


def verdict(mistake, score, status="failed"):
    sample = Sample(f"{mistake}.py", TASK, False, "", "informed", False, (mistake,))
    return Verdict(sample, TaskResult(TASK, "", "required", status, score, 4, mistake))


def problems(**scores):
    marks = [(name.replace("_", "-"), one) for name, each in scores.items() for one in each]
    return list(disorder(built_in.tasks, [verdict(*mark) for mark in marks]))


def test_marks_in_order_are_fine_whatever_a_second_fault_costs():
    assert problems(global_randomness=[0, 3], no_shuffle=[1], constant=[0]) == []


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ({"global_randomness": [1], "no_shuffle": [1]}, "no more than the graver no-shuffle"),
        ({"global_randomness": [0]}, "no more than nonsense"),
        ({"no_shuffle": [4]}, "as much as a right solution"),
    ],
)
def test_marks_out_of_order_are_named(scores, words):
    (problem,) = problems(**scores)
    assert words in problem


def test_code_that_only_raises_may_earn_nothing():
    assert list(disorder(built_in.tasks, [verdict("rng-as-seed", 0, "error")])) == []
