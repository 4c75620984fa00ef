"""The subject: one module per exercise, the data and the figures of the lessons."""
