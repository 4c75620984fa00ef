import pytest

from grader.course.lesson.page import write
from grader.course.lesson.rerun import rerun
from grader.course.syllabus import course as built_in
from grader.session import read_folder


@pytest.fixture(scope="session")
def solved():
    """The reference solutions on the bundled edition, with the small grids."""
    return rerun(read_folder(built_in, built_in.solutions), "bundled")


@pytest.fixture(scope="session")
def solved_page(solved, tmp_path_factory):
    return write(solved, tmp_path_factory.mktemp("lesson"), "the reference solutions")
