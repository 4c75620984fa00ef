import numpy as np

from grader.scheme import READ_VALUE, Case, Examples, Exercise, Task, equals

from .points import X, Y

task = Task(
    "q_slope",
    1,
    equals(lambda: round(np.polyfit(X, Y, 1)[0], 1), "The slope"),
    kind="question",
    driver=READ_VALUE,
    praise="Three other sets of Anscombe's have the same line, and look nothing like this one.",
    hints=(
        "The points are in the lesson's page.",
        "Your own fit_line can answer this.",
        "Round the first of its two results.",
    ),
)
task.check("the answer", Examples(Case()))

exercise = Exercise("answers", "Questions", tasks=[task])
