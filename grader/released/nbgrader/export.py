"""`grader.classroom.nbgrader.export`, as a released nbgrader_config.py names it."""

from grader.nbgrader_plugin.export import ExportWithBlanks

__all__ = ["ExportWithBlanks"]
