"""The built-in course: its exercises in order, its data and its experiments."""

import importlib
import pkgutil
from pathlib import Path

from grader.course import data
from grader.course.experiments import EXPERIMENTS
from grader.engine.course import Course, Editions
from grader.engine.task import Exercise
from grader.files import ROOT

HERE = Path(__file__).resolve().parent


def _exercises() -> tuple[Exercise, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules([str(HERE)]))
    ordered = [name for name in names if name.startswith("ex") and name[2].isdigit()]
    modules = [importlib.import_module(f"grader.course.{name}") for name in [*ordered, "answers"]]
    return tuple(dict.fromkeys(m.exercise for m in modules if hasattr(m, "exercise")))


def _edition_files(edition: str) -> dict[str, bytes]:
    data.splice(edition)  # type: ignore[arg-type]
    folder = data.lesson_folder() if edition == "lesson" else None
    return {name: (folder / name).read_bytes() for name in data.LESSON_FILES} if folder else {}


course = Course(
    "Model selection and SVM kernels",
    _exercises(),
    editions=Editions(
        ("bundled", "lesson"),
        lambda: data.find_edition(),
        data.data_digest,  # type: ignore[arg-type]
        _edition_files,
    ),
    experiments=EXPERIMENTS,
    watched=(
        "numpy.linalg",
        "matplotlib:rcParams",
        "sklearn:get_config",
        "sklearn.base",
        "sklearn.metrics",
        "sklearn.svm:SVC",
        "sklearn.preprocessing:StandardScaler",
        "grader.course.drivers.models:StandIn",
    ),
    folder=HERE,
    solutions=ROOT / "solutions" if any((ROOT / "solutions").glob("ex*.py")) else None,
    corpus=ROOT / "tests" / "corpus",
    address=f"{__name__}:course",
)
