"""Canvas and Moodle, as far as an instructor's downloads and uploads go."""

import csv
import html
import zipfile
from collections import defaultdict
from datetime import datetime

STUDENTS = range(1, 31)


def name(student):
    return f"Student{student:02} O'Lé"


def email(student):
    return f"s{student:02}@example.org"


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows):
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


class Lms:
    """Each table is by week, and then by student. Times are the LMS's own, with no zone."""

    def __init__(self, deadlines):
        self.deadlines = deadlines
        self.work, self.times = defaultdict(dict), defaultdict(dict)
        self.grades, self.comments = defaultdict(dict), defaultdict(dict)
        self.feedback = defaultdict(dict)

    def hand_in(self, week, student, code, time):
        self.work[week][student] = code
        self.times[week][student] = datetime.fromisoformat(time)

    def download(self, week):
        with zipfile.ZipFile("submissions.zip", "w") as archive:
            for student, code in self.work[week].items():
                archive.writestr(self.entry(week, student), code)
        write_csv("sheet.csv", self.sheet(week))

    def upload(self, week, out):
        self.import_grades(week, read_csv(out / f"{self.system}.csv"))
        with zipfile.ZipFile(out / f"{self.system}-feedback.zip") as archive:
            for entry in archive.namelist():
                self.feedback[week][self.reader(week, entry)] = archive.read(entry).decode()


class Canvas(Lms):
    """One gradebook for the term, with no late policy."""

    system = "canvas"

    def entry(self, week, student):
        late = "LATE_" * (self.times[week][student] > self.deadlines[week])
        return (
            f"student{student:02}olé_{late}{1000 + student}_{week}0{student:02}_ex01_summaries.py"
        )

    def sheet(self, week):
        weeks = list(self.deadlines)
        yield "Student", "ID", "SIS Login ID", "Section", *(f"Week {w} (7{w})" for w in weeks)
        yield "    Points Possible", "", "", "", *["20.00"] * len(weeks)
        for student in STUDENTS:
            grades = [self.grades[w].get(student, "") for w in weeks]
            yield name(student), 1000 + student, email(student), "A", *grades

    def import_grades(self, week, rows):
        """Canvas takes every column that it is given, blanks too."""
        for row in rows[1:]:
            for column in list(row)[4:]:
                self.grades[int(column[-2])][int(row["ID"]) - 1000] = row[column]

    def reader(self, week, entry):
        user, attachment = [int(part) for part in entry.split("_") if part.isdigit()][:2]
        assert attachment == int(f"{week}0{user - 1000:02}") and entry.endswith(".py")
        return user - 1000


class Moodle(Lms):
    """A participant has another number in each assignment."""

    system = "moodle"

    def entry(self, week, student):
        folder = f"{name(student).replace(chr(39), '')}_{week * 100 + student}"
        return f"{folder}_assignsubmission_file/ex01_summaries.py"

    def sheet(self, week):
        yield (
            *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
            *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
            "Feedback comments",
        )
        for student in STUDENTS:
            time = self.times[week].get(student)
            yield (
                *(f"Participant {week * 100 + student}", name(student), email(student)),
                "Submitted for grading" if time else "No submission",
                *(self.grades[week].get(student, ""), "20.00", "Yes"),
                time.strftime("%A, %d %B %Y, %I:%M %p") if time else "-",
                *("-", self.comments[week].get(student, "")),
            )

    def import_grades(self, week, rows):
        for row in rows:
            student = int(row["Identifier"].split()[1]) - week * 100
            if row["Grade"]:
                self.grades[week][student] = row["Grade"]
            assert "<" not in row["Feedback comments"]
            self.comments[week][student] = html.unescape(row["Feedback comments"])

    def reader(self, week, entry):
        _, number, plugin_type, plugin, _ = entry.split("_", 4)
        assert (plugin_type, plugin) == ("assignsubmission", "file")
        return int(number) - week * 100
