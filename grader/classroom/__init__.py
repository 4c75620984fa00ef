"""Many submissions: rosters, the batch, adjustments, the files of an LMS, and nbgrader."""

# The released name `gradescope` is kept with the other old names.
__path__.append(__path__[0].removesuffix("classroom") + "released/classroom")
