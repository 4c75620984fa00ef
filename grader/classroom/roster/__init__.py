"""Who handed in what: the students in a class's folder or an LMS's download."""

from grader.classroom.roster.finding import find_nbgrader_folder, find_students
from grader.classroom.roster.students import Roster, Student, file_stem

__all__ = ["Roster", "Student", "file_stem", "find_nbgrader_folder", "find_students"]
