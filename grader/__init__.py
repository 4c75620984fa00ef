"""Foldwise: autograded exercises on model selection and SVM kernels."""

__version__ = "1.0.0"
__all__ = ["case", "check", "experiment", "hint"]

# Workers import this package and must hold no checks, so its names are loaded on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.course.experiments import experiment
    from grader.interactive import case, check, hint


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from importlib import import_module

    module = "grader.course.experiments" if name == "experiment" else "grader.interactive"
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
