from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from grader.classroom.deadlines import Deadline, read_time
from grader.errors import UsageError

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize(
    ("seconds", "cost"),
    [(-5, None), (0, None), (1, (1, 10)), (86400, (1, 10)), (86401, (2, 20)), (9e5, (11, 50))],
)
def test_each_started_day_costs_up_to_the_most(seconds, cost):
    due = datetime(2027, 2, 1, 23, 59, tzinfo=UTC)
    late = Deadline(due, 10, 50).lateness(due + timedelta(seconds=seconds), BERLIN)
    assert (late and (late.days, late.percent)) == cost


def test_a_day_is_24_hours_when_the_clocks_change():
    deadline = Deadline(datetime(2027, 3, 27, 12, 0, tzinfo=BERLIN), 10)
    assert deadline.lateness(datetime(2027, 3, 28, 12, 30, tzinfo=BERLIN), BERLIN).days == 1


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-13T21:05",
        "2027-02-13 21:05:00",
        "2027/2/13 21:05",
        "13.02.2027 21:05",
        "13.02.27 21:05",
        "2/13/2027 9:05 PM",
        "13/02/2027 21:05",
        "13-Feb-2027 21:05",
        "Saturday, 13 February 2027, 9:05\u202fPM",
        "Saturday, February 13, 2027, 9:05 PM",
        "Samstag, 13. Februar 2027, 21:05",
        "lauantai 13. helmikuuta 2027, 21.05",
        "13.2.2027 21.05",
        "samedi 13 février 2027, 21:05",
    ],
)
def test_times_as_they_are_written(text):
    assert read_time(text) == datetime(2027, 2, 13, 21, 5)


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-03T21:05:00Z",
        "2027-02-03 21:05:00.000000 UTC",
        "2027-02-03 21:05:00.000000000 Z",
        "2027-02-03 13:05:00.000000000 -08:00",
        "3.2.2027 22:05 +01:00",
        "2027/02/03 4:05 PM EST",
    ],
)
def test_a_zone_is_kept(text):
    assert read_time(text) == datetime(2027, 2, 3, 21, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2/3/2027 21:05", "2027-03-02 or 2027-02-03"),
        ("2 3 2027 21:05", "2027-03-02 or 2027-02-03"),
        ("2027-02-30 21:05", "not a time that exists"),
        ("2027-13-02 21:05", "not a time that exists"),
        ("2027-02-03 25:05", "not a time that exists"),
        ("3 Feb 21:05", "not a time that exists"),
        ("tomorrow 21:05", "not a time that exists"),
        ("2027-02-03", "not a date with a time"),
        ("46420.99", "not a date with a time"),
    ],
)
def test_no_time_is_guessed(text, reason):
    with pytest.raises(UsageError, match=reason):
        read_time(text)
