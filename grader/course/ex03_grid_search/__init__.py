"""The tasks of ex03_grid_search.py, in order."""

from grader.course.ex03_grid_search import grid_search, plot_grid
from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import Exercise

exercise = Exercise(
    "ex03_grid_search", "Grid search", bans=FROM_SCRATCH, tasks=[grid_search.task, plot_grid.task]
)
