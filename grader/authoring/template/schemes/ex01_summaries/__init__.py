"""The tasks of one file that students edit, in order."""

from grader.scheme import Exercise

from . import median, variance

exercise = Exercise("ex01_summaries", "Summaries", tasks=[median.task, variance.task])
