"""A slip on the command line or in a call gets one plain sentence, and changes nothing."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

import learnloop
from learnloop.cli.common import parse_time


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["statsu", "Sam"], "did you mean 'status'?"),
        (["help"], "did you mean '--help'?"),
        (["zzz"], "see 'learnloop --help'."),
        (["status", "Sam", "--jsno"], "did you mean --json?"),
        (["status", "Sam", "--bogus"], "see 'learnloop status --help'."),
        (["why"], "NAME"),
        (["practice", "Sam", "--problems", "ten"], " a valid int"),
        (["record", "Sam", "3", "+", "4", "7"], "put quotes around"),
        (["practice", "Sam", "--grade"], "--grade"),
        (["record", "Sam", "1 + 1", "2", "--secnds", "3"], "did you mean --seconds?"),
        (["answers", "sheet.html", "--replce"], "did you mean --replace?"),
        (["curriculum", "shw"], "show"),
        (["record", "Sam", "1 + 1", "2"], "'learnloop practice NAME' adds one."),
    ],
)
def test_a_mistyped_command_gets_one_sentence_on_standard_error(cli, tmp_path, typed, said):
    ran = cli(*typed)
    assert ran.code and not ran.out
    assert said in ran.err and ran.err.count("\n") == 1
    assert not (tmp_path / "family.db").exists()


@pytest.mark.parametrize("typed", ["2025-03-14", "14/03/2025", "3/14/25", "14 March 2025", "Mar 14, 2025"])
def test_a_date_is_read_however_it_is_spelled(typed):
    assert parse_time(typed, UTC) == datetime(2025, 3, 14, 12, tzinfo=UTC)
    assert parse_time(f"{typed} 00:00", UTC) == datetime(2025, 3, 14, tzinfo=UTC)


def test_yesterday_is_the_learners_own(wall_clock):
    wall_clock.move_to(datetime(2025, 3, 15, 2, tzinfo=UTC))
    chicago = ZoneInfo("America/Chicago")
    assert parse_time("Yesterday", chicago) == datetime(2025, 3, 13, 12, tzinfo=chicago)


@pytest.mark.parametrize(
    ("typed", "said"), [("03/04/2025", "day or the month"), ("", "Cannot"), ("3", "Cannot")]
)
def test_a_date_is_never_guessed(typed, said):
    with pytest.raises(learnloop.InvalidInput, match=said):
        parse_time(typed, UTC)


def test_a_negative_answer_is_no_option(cli):
    assert cli("diagnose", "3 - 8", "-5").out == "Right.\n"


@pytest.mark.parametrize("typed", [[], ["curriculum"], ["status", "--help"]])
def test_help_is_shown_with_no_complaint(cli, typed):
    ran = cli(*typed)
    assert "Usage:" in ran.out and not ran.err


@pytest.mark.parametrize(
    "call",
    [
        lambda path: learnloop.write_report("Sam", path / "a.html"),
        lambda path: learnloop.write_worksheet("Sam", path / "a.html"),
        lambda path: learnloop.record_worksheet("Sam", path / "a.html", []),
        lambda path: learnloop.export_file("Sam", path / "a.csv"),
        lambda path: learnloop.Engine(path / "a.db", planner="gentle"),
    ],
)
def test_a_name_in_place_of_an_object_is_refused(call, tmp_path):
    with pytest.raises(learnloop.InvalidInput, match=r"'Sam'|'gentle'"):
        call(tmp_path)
    assert not list(tmp_path.iterdir())
