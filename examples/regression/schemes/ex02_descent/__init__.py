from grader.scheme import Exercise

from . import descend

exercise = Exercise("ex02_descent", "Gradient descent", tasks=[descend.task])
