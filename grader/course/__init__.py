"""The built-in course. `syllabus` lists its exercises, each of which has a folder.

Workers import this package on their way to the drivers, so it imports nothing itself.
"""

# The released names `fits` and `stubs` are kept with the other old names.
__path__.append(__path__[0].removesuffix("course") + "released/course")
