"""`python -m grader.course.stubs`, the released name of the command that writes the stubs."""

import sys

from grader.authoring.stubs import main
from grader.doors import choose_course

if __name__ == "__main__":
    sys.exit(main(choose_course()))
