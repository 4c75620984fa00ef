"""The errors that reach a user as one clear sentence."""


class UsageError(Exception):
    """The call or its input is wrong, and the message says how. Exit status 2."""


class GraderFault(Exception):
    """The grader itself failed. It is never a student's zero. Exit status 3."""
