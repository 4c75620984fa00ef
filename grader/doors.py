"""Which course a command, pytest or a notebook is about. Only they import this."""

from grader.engine.course import Course


def choose_course() -> Course:
    from grader.course.syllabus import course

    return course
