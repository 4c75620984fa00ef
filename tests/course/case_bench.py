"""One case of a check, run in this process."""

import pkgutil

from grader.calling.call import Call, StudentError
from grader.calling.protocol import Outcome
from grader.engine.run import Run


def passes_case(function, check, case):
    call = Call(function)
    try:
        value = pkgutil.resolve_name(check.driver)(call, **case.args)
    except StudentError:
        return False
    return not Run(check, case, Outcome(value, call.seen)).failed
