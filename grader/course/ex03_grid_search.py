"""Grid search."""

from grader.course.rules import FROM_SCRATCH
from grader.engine.task import Exercise

exercise = Exercise("ex03_grid_search", "Grid search", FROM_SCRATCH)
