"""The released name of Gradescope's runner, and of the module that writes its zip."""

from grader.classroom.gradescope_format import results, write_autograder
from grader.doors.gradescope import main, prepare, run

__all__ = ["prepare", "results", "run", "write_autograder"]

if __name__ == "__main__":
    main()
