"""Lets `pytest` grade this folder. There is nothing to edit here."""

from grader.pytest_plugin import pytest_addoption, pytest_configure

__all__ = ["pytest_addoption", "pytest_configure"]
