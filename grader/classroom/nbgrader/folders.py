"""Read an nbgrader course's files."""

from pathlib import Path

import nbformat
from nbgrader.coursedir import CourseDirectory

from grader.classroom.nbgrader import ASSIGNMENT, NOTEBOOK
from grader.classroom.nbgrader.repair import repaired
from grader.course import catalogue
from grader.errors import UsageError
from grader.intake import read_submission
from grader.sandbox.submission import Submission


def submitted(course: CourseDirectory, student: str) -> Path:
    return Path(course.format_path(course.submitted_directory, student, ASSIGNMENT))


def autograded(course: CourseDirectory, student: str) -> Path:
    return Path(course.format_path(course.autograded_directory, student, ASSIGNMENT))


def read_release(course: CourseDirectory) -> nbformat.NotebookNode:
    path = Path(course.format_path(course.release_directory, ".", ASSIGNMENT), NOTEBOOK)
    try:
        release: nbformat.NotebookNode = nbformat.read(path, 4)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"{path} cannot be read. Run `nbgrader generate_assignment {ASSIGNMENT}` first."
        ) from error
    return release


def read_student(course: CourseDirectory, student: str) -> Submission:
    return read_submission(submitted(course, student), catalogue.exercise_names())


def students_notebook(
    course: CourseDirectory, student: str, release: nbformat.NotebookNode
) -> nbformat.NotebookNode:
    try:
        submission = read_student(course, student)
    except UsageError:
        submission = Submission(())  # the Result gives the reason
    return repaired(release, submitted(course, student), submission)
