"""Questions"""

# What is the slope of the line through Anscombe's first set? Give one decimal.
### BEGIN SOLUTION
q_slope = 0.5
### END SOLUTION
