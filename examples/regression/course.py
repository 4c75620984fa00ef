from grader.scheme import Course

from .schemes import answers, ex01_lines, ex02_descent

course = Course(
    "Linear regression",
    [ex01_lines.exercise, ex02_descent.exercise, answers.exercise],
    name="regression",
    reflection="A line fits some data with an R² of 0.95. What do you look at before you trust it?",
)
