"""`grader.course.fits`, from which the released manual imports `Array`."""

from grader.scheme import Array

__all__ = ["Array"]
