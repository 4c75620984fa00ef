from grader.scheme import Exercise

from . import fit_line, r_squared

exercise = Exercise("ex01_lines", "Fitting a line", tasks=[fit_line.task, r_squared.task])
