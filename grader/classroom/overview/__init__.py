"""The class report: class.html, and the pages of students' code that it links to."""
