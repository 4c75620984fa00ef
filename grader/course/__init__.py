"""The subject: one module per exercise, the data and the figures of the lessons.

Workers import this package on their way to the drivers, so it imports nothing itself.
"""
