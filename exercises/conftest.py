"""Lets `pytest` grade this folder. There is nothing to edit here."""

import sys
from pathlib import Path

# pytest puts this folder on the path, where a file named numpy.py would replace the library.
HERE = Path(__file__).resolve().parent
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != HERE]

from grader.pytest_plugin import pytest_addoption, pytest_configure  # noqa: E402

__all__ = ["pytest_addoption", "pytest_configure"]
