"""Assignments in nbgrader: their notebooks, and their marks in its gradebook.

What nbgrader calls a course is "the nbgrader folder" here. `scaffold` writes one. `find_class`
is the way in for `foldwise grade`, and the `*_plugin` files for nbgrader's own commands.
"""

import re
from collections.abc import Mapping
from typing import Any

# The id of a test cell is this and its task's name.
TEST_PREFIX = "test-"
# The key of our entry in a notebook's metadata, and the version of that entry.
METADATA, METADATA_VERSION = "foldwise", 1


def grade_id(cell: Mapping[str, Any]) -> str | None:
    """The id by which nbgrader knows the cell, if it has one."""
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(name)}}}:
            return name
    return None


def checked_tasks(code: str) -> list[str]:
    """The names in the `check("name")` lines of this code."""
    return re.findall(r'^check\("(\w+)"', code, re.MULTILINE)


def scored_cell(task: str, kind: str) -> str:
    """The id of the cell that has a task's points: its test, or a written answer itself."""
    return task if kind == "written" else TEST_PREFIX + task
