"""Whose file is it? The names that Canvas and Moodle give to what they pack."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?", re.DOTALL)
# A lookahead, so that overlapping readings of `name_1_22_333_file` are all found.
_CANVAS_IDS = re.compile(r"(?=(_(?:(LATE|late)_)?([1-9]\d*)_([1-9]\d*)_).)")


class Claim(NamedTuple):
    """An entry of the class, and the student whom its name points to."""

    id: str
    name: str
    filename: str
    late: bool = False
    is_guess: bool = False


def moodle_claims(entries: Sequence[str]) -> dict[str, Claim]:
    """`Full name_N_assignsubmission_file`, as a folder or in front of a file's name."""
    found = filter(None, map(_MOODLE.fullmatch, entries))
    return {match[0]: Claim(match[2], match[1], match[3] or match[0]) for match in found}


def canvas_claims(entries: Sequence[str]) -> dict[str, Claim]:
    """`name_[LATE_]userid_attachmentid_filename`.

    The name and the file name may hold numbers too. Then the ids are the pair that is marked
    LATE, or else whose lengths are closest to the usual ones in this download.
    """
    readings = {entry: list(_CANVAS_IDS.finditer(entry, 1)) for entry in entries}
    lengths = Counter(
        (len(one[0][3]), len(one[0][4])) for one in readings.values() if len(one) == 1
    )

    def oddness(ids: re.Match[str]) -> tuple[bool, int]:
        if not lengths:
            return not ids[2], int(len(ids[3]) < 3)
        user, attachment = lengths.most_common(1)[0][0]
        return not ids[2], abs(len(ids[3]) - user) + abs(len(ids[4]) - attachment)

    claims = {}
    for entry, options in readings.items():
        if options:
            ids = min(options, key=oddness)
            late = bool(ids[2])
            is_guess = not late and len(options) > 1
            claims[entry] = Claim(ids[3], entry[: ids.start()], entry[ids.end(1) :], late, is_guess)
    return claims
