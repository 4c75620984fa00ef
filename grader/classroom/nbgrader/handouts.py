"""Read an nbgrader course's files."""

from pathlib import Path

import nbformat
from nbgrader.coursedir import CourseDirectory

from grader.classroom.nbgrader import ASSIGNMENT, NOTEBOOK
from grader.classroom.nbgrader.repair import repaired
from grader.engine.course import Course
from grader.errors import UsageError
from grader.intake import read_submission
from grader.sandbox.submission import Submission


def submitted(directory: CourseDirectory, student: str) -> Path:
    return Path(directory.format_path(directory.submitted_directory, student, ASSIGNMENT))


def autograded(directory: CourseDirectory, student: str) -> Path:
    return Path(directory.format_path(directory.autograded_directory, student, ASSIGNMENT))


def read_release(directory: CourseDirectory) -> nbformat.NotebookNode:
    path = Path(directory.format_path(directory.release_directory, ".", ASSIGNMENT), NOTEBOOK)
    try:
        release: nbformat.NotebookNode = nbformat.read(path, 4)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"{path} cannot be read. Run `nbgrader generate_assignment {ASSIGNMENT}` first."
        ) from error
    return release


def read_student(course: Course, directory: CourseDirectory, student: str) -> Submission:
    return read_submission(submitted(directory, student), course.exercise_names)


def students_notebook(
    course: Course, directory: CourseDirectory, student: str, release: nbformat.NotebookNode
) -> nbformat.NotebookNode:
    try:
        submission = read_student(course, directory, student)
    except UsageError:
        submission = Submission(())  # the Result gives the reason
    return repaired(release, submitted(directory, student), submission)
