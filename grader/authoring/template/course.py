"""The exercises, in the order that they are taught."""

from grader.scheme import Course

from .schemes import ex01_summaries

# Keep the name once students have the course: it ties their folders and marks to it.
course = Course("Summary statistics", [ex01_summaries.exercise], name="NAME")
