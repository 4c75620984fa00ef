"""`python -m grader.course.stubs`, the released name of `foldwise stubs`."""

import runpy
import sys

if __name__ == "__main__":
    sys.argv.insert(1, "stubs")
    runpy.run_module("grader", run_name="__main__")
