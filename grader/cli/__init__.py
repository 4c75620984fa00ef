"""The `foldwise` command. Each module here adds its commands to `app`, and imports lazily."""

import importlib
import pkgutil
import sys
import traceback

import typer

from grader.errors import GraderFault, UsageError

app = typer.Typer(
    help="Autograded exercises on model selection and SVM kernels.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    """Exit status 2 is a wrong call, and 3 a fault of the grader."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        app(prog_name="foldwise")
    except (UsageError, GraderFault, OSError) as error:
        print(f"foldwise: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
    except Exception:
        traceback.print_exc()
        sys.exit(3)
