"""Keep exercises working that were written for the released version, as one flat file.

`tasks` has the calls that they make. `course/` has the modules that they import from
`grader.course`, whose search path includes that folder. Nothing new should use either.
`digests` finds the files behind its results, for an appeal.
"""
