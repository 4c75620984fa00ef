import pytest
from sandbox_bench import PATIENT, SHORT

from grader.course.syllabus import course as built_in
from grader.sandbox.launcher import why_unconfined
from grader.session import Session, Settings


@pytest.fixture(scope="session")
def forked():
    """Confined where the system allows, as a class is graded."""
    with Session(Settings(built_in, limits=PATIENT, confined=not why_unconfined())) as session:
        yield session


@pytest.fixture
def hurried(forked, monkeypatch):
    monkeypatch.setattr(forked.launcher, "limits", SHORT)
    return forked
