"""The mistakes that can be named in any task, whatever its subject."""

from collections.abc import Callable
from typing import Any

from grader.engine.expect import as_numbers, same
from grader.engine.rubric import NO_ATTEMPT, SLIP
from grader.engine.task import Mistake, Run
from grader.sandbox.wire import Opaque


def is_constant(runs: list[Run]) -> bool:
    values = [run.value for run in runs if not run.error]
    alike = len(values) > len(runs) / 2 > 1 and all(same(value, values[0]) for value in values)
    return alike and not _hides_content(values[0])


def _hides_content(value: Any) -> bool:
    """Objects that the grader cannot read all look alike."""
    if isinstance(value, dict | list):
        return any(map(_hides_content, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Opaque)


def _where(symptom: Callable[[Run], object]) -> Callable[[list[Run]], list[Run]]:
    return lambda runs: [run for run in runs if symptom(run)]


def _broke(rule: str) -> Callable[[list[Run]], list[Run]]:
    return _where(lambda run: run.broke and run.broke.kind == rule)


def _raised(kind: str, *phrases: str) -> Callable[[list[Run]], list[Run]]:
    return _where(
        lambda run: (
            run.error
            and run.error.kind == kind
            and any(phrase in run.error.message for phrase in phrases)
        )
    )


def _returns_nothing(printing: bool) -> Callable[[list[Run]], list[Run]]:
    def evidence(runs: list[Run]) -> list[Run]:
        nothing = all(run.value is None and not run.error for run in runs)
        return runs if nothing and any(run.printed for run in runs) == printing else []

    return evidence


def _rounded(runs: list[Run]) -> list[Run]:
    """Every result has few decimals, and is only just wrong."""
    failing = [run for run in runs if run.failed]
    for run in failing:
        if (
            not (run.wrong and (gap := run.wrong.gap))
            or (value := as_numbers(run.wrong.got)) is None
        ):
            return []
        if not any(gap <= 0.5001 * 0.1**d and same(value.round(d), value) for d in (2, 3, 4, 5)):
            return []
    return failing if len(failing) > 2 else []


BANNED_CALL = Mistake(
    "banned-call",
    "The library does the work.",
    "This task is to be written from scratch: its docstring names what it may not call.",
    _broke("banned-call"),
    keeps=NO_ATTEMPT,
)
RULES = [
    BANNED_CALL,
    Mistake(
        "changed-input",
        "The function changes its input.",
        "The caller still needs that array: sorting, shuffling or assigning in place, and "
        "operators such as -=, all write into it. Work on a copy.",
        _broke("changed-input"),
        keeps=SLIP,
    ),
    Mistake(
        "global-randomness",
        "The global random state is used.",
        "Functions such as np.random.shuffle, np.random.seed and random.random share one hidden "
        "generator with the whole program. Draw from rng alone.",
        _broke("global-randomness"),
        keeps=SLIP,
    ),
]
EMPTY_RESULTS = [
    Mistake(
        "prints-result",
        "The result is printed, not returned.",
        "print shows a value to you; only return hands it to the caller.",
        _returns_nothing(printing=True),
        keeps=SLIP,
    ),
    Mistake(
        "no-return",
        "The function returns nothing.",
        "A function that ends without a return statement gives None.",
        _returns_nothing(printing=False),
        keeps=SLIP,
    ),
    Mistake(
        "constant",
        "The result is the same for every input.",
        "It has to be computed from the arguments.",
        lambda runs: [run for run in runs if run.failed] if is_constant(runs) else [],
        keeps=NO_ATTEMPT,
    ),
]
SLIPS = [
    Mistake(
        "removed-from-numpy",
        "The code uses a name that NumPy has removed.",
        "Older tutorials still show it: np.trapz is now np.trapezoid, np.in1d is np.isin, np.Inf "
        "is np.inf, and np.int is int.",
        _raised(
            "AttributeError",
            *(
                phrase
                for name in ("trapz", "in1d", "Inf", "NaN", "int", "float", "product", "math")
                for phrase in (f"numpy' has no attribute '{name}'", f"`np.{name}` was removed")
            ),
        ),
        keeps=SLIP,
    ),
    Mistake(
        "array-as-condition",
        "A whole array is used as one True or False.",
        "if, and, or, not and Python's own max and min need single values. Entry by entry, NumPy "
        "has &, |, ~, np.where and np.maximum.",
        _raised("ValueError", "truth value of an array with more than one element"),
        keeps=SLIP,
    ),
    Mistake(
        "caret-for-power",
        "^ is applied to floats.",
        "In Python it is the exclusive or of integers. A power is **.",
        _raised("TypeError", "ufunc 'bitwise_xor' not supported", "operand type(s) for ^"),
        keeps=SLIP,
    ),
    Mistake(
        "rounded",
        "The result is rounded.",
        "Round only when you print: whatever uses the result next needs all of its digits.",
        _rounded,
        keeps=SLIP,
    ),
]
GENERAL_MISTAKES = [*RULES, *EMPTY_RESULTS, *SLIPS]
