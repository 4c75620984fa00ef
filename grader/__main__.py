"""`python -m grader` is `foldwise`, for a machine where the command is not on the PATH."""

import os
import sys

if __name__ == "__main__":
    # -m puts the working folder first on the path, where a student's numpy.py would win.
    if sys.path[0] == os.getcwd():
        del sys.path[0]

    from grader.cli import main

    main()
