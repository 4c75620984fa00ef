"""`grader.classroom.nbgrader.autograde`, as a released nbgrader_config.py names it."""

from grader.nbgrader_plugin.autograde import Exporter

__all__ = ["Exporter", "accept_any_name"]


def accept_any_name(assignment: str, student: str, notebooks: list[str]) -> None:
    """Does nothing: `Exporter` finds renamed notebooks by itself."""
