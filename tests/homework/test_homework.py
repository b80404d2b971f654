"""Logging homework: a retry counts once, other work is new, and only a parent says what replaces what."""

import io
import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from learnloop import Engine, InvalidInput, clock, export_file, import_file, record_homework

STORY = "Tom has 52 cards. He gives 38 away. How many are left?"
SHEET = f"""Week 12

1. 52 – 38 = 26
2. Half of 18 = 9
3. {STORY} 90
4. £3.50 + £1.75 = £5.25
5. 7 + 8 = 15
"""
KEYED = SHEET.replace("? 90", "? 90 [key: 14]")
NOW = datetime(2026, 3, 12, 19, tzinfo=UTC)
YESTERDAY = NOW - timedelta(days=1)
DRILL = "\n".join(f"{n} + 7 = {n + 7}" for n in range(10))


@pytest.fixture(autouse=True)
def evening(wall_clock):
    wall_clock.move_to(NOW)


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def sam(engine):
    return engine.add_learner("Sam", grade=2)


def counted(learner, status="counted"):
    return [each.text for each in learner.history() if each.kind == "attempt" and each.status == status]


@pytest.mark.parametrize("at", [None, YESTERDAY])
def test_a_sheet_is_marked_and_logged_in_order_around_a_line_that_cannot_be_read(sam, at):
    sheet = record_homework(sam, SHEET, at=at)
    assert counted(sam) == ["52 - 38 -> 26", "18 / 2 -> 9", "£3.50 + £1.75 -> £5.25", "7 + 8 -> 15"]
    assert sheet.lines[0].diagnosis.candidates[0].ids == ("smaller-from-larger",)
    assert [(line.number, "[key:" in line.trouble) for line in sheet.lines if line.trouble] == [(5, True)]
    assert not any(line.new for line in record_homework(sam, SHEET, at=at).lines)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 26", "= 14"),
        ("Half of 18", "Half of 19"),
        ("7 + 8 = 15", "9 x 3 = 21"),
        ("key: 14", "key: 15"),
    ],
)
def test_a_corrected_line_takes_the_place_of_the_old_one_and_that_can_be_undone(sam, old, new):
    record_homework(sam, KEYED)
    first, before = counted(sam), sam.state(at=NOW + timedelta(hours=1))
    fixed = record_homework(sam, KEYED.replace(old, new), replace=True)
    assert (len(counted(sam)), len(set(counted(sam)) - set(first)), sam.state().attempts) == (5, 1, 5)
    size = len(sam.history())
    for text, replace in ((KEYED.replace(old, new), True), (KEYED.replace(old, new), False), (KEYED, False)):
        record_homework(sam, text, replace=replace)
    assert len(sam.history()) == size
    sam.void(fixed.correction)
    assert (counted(sam), sam.state(at=NOW + timedelta(hours=1))) == (first, before)


@pytest.mark.parametrize(("at", "again"), [(None, {}), (YESTERDAY, {"replace": True})])
def test_a_key_added_later_adds_only_its_line_on_the_sheets_own_day(sam, at, again):
    first = record_homework(sam, SHEET, at=at)
    second = record_homework(sam, KEYED, **again)
    assert [line.label for line in second.lines if line.new] == ["3"]
    assert (len(counted(sam)), {each.at.date() for each in sam._log.evidence()}) == (5, {first.at.date()})


def test_a_changed_key_waits_for_replace(sam):
    record_homework(sam, KEYED)
    again = record_homework(sam, KEYED.replace("key: 14", "key: 90"))
    assert ([line.label for line in again.lines if line.status == "differs"], sam.state().correct) == (
        ["3"],
        3,
    )


def test_a_retest_in_the_evening_leaves_the_morning_alone(sam):
    record_homework(sam, "52 - 38 = 26\n61 - 27 = 46\n7 + 8 = 14\n9 + 9 = 18")
    evening = record_homework(sam, "52 - 38 = 14\n61 - 27 = 34\n9 + 9 = 18\n6 + 6 = 12")
    assert (sam.state().attempts, sam.state().correct, counted(sam, "voided")) == (8, 5, [])
    assert [each.shared for each in evening.earlier] == [3]


def test_a_daily_drill_counts_each_day_and_a_correction_is_for_the_latest(sam, wall_clock):
    for day in range(5):
        wall_clock.move_to(NOW + timedelta(days=day))
        assert [sum(line.new for line in record_homework(sam, DRILL).lines) for _ in range(2)] == [10, 0]
    wall_clock.shift(timedelta(days=1))
    record_homework(sam, DRILL.replace("3 + 7", "33 + 7"))
    assert record_homework(sam, DRILL, replace=True).at.date() == clock.now().date()
    assert (sam.state().attempts, sam.state().correct) == (60, 60)


def test_one_text_is_new_work_at_another_hour_but_a_retry_just_after_midnight(sam, wall_clock):
    for hours in (9, 1, 1):
        record_homework(sam, DRILL, at=YESTERDAY - timedelta(hours=hours))
    record_homework(sam, DRILL, at=YESTERDAY.date())
    assert sam.state().attempts == 20
    for minutes in (299, 301):
        wall_clock.move_to(NOW + timedelta(minutes=minutes))
        record_homework(sam, DRILL)
    assert sam.state().attempts == 30


def test_replace_finds_the_sheet_that_is_meant_and_takes_off_what_it_lacks(sam):
    record_homework(sam, SHEET)
    record_homework(sam, DRILL)
    fixed = record_homework(sam, SHEET.replace("5. 7 + 8 = 15", ""), replace=True)
    assert (fixed.removed, counted(sam, "voided"), len(counted(sam))) == (
        ("7 + 8 -> 15",),
        ["7 + 8 -> 15"],
        13,
    )


def test_a_sheet_named_by_its_id_can_be_moved_to_another_day(sam):
    sheet = record_homework(sam, SHEET)
    record_homework(sam, SHEET, replace=sheet.id, at=YESTERDAY)
    assert [each.at for each in sam._log.evidence()] == [YESTERDAY] * 4


@pytest.mark.parametrize("options", [{"replace": True}, {"replace": "f00d"}, {"replace": 1.5}])
def test_replace_is_refused_where_it_could_only_guess(sam, options):
    record_homework(sam, SHEET)
    with pytest.raises(InvalidInput):
        record_homework(sam, "6 x 7 = 42", **options)
    assert len(counted(sam)) == 4


def test_a_void_outlasts_a_key_a_correction_and_even_a_deletion(sam):
    sam.void(record_homework(sam, SHEET).lines[0].id)
    undo = sam.history()[-1].id
    fixed = KEYED.replace("= 26", "= 14")
    for text in (KEYED, fixed, fixed.replace("1. 52 – 38 = 14", ""), fixed):
        last = record_homework(sam, text, replace=True)
        assert sam.state().attempts == 4
    assert last.lines[0].status == "voided"
    sam.void(undo)
    assert [each for each in counted(sam) if each.startswith("52 - 38")] == ["52 - 38 -> 14"]


@pytest.mark.parametrize("whole", ["session", "each"])
def test_a_helped_sheet_stays_helped_with_its_later_lines(sam, whole):
    other = record_homework(sam, DRILL)
    ids = [line.id for line in record_homework(sam, SHEET).lines if line.id]
    assert sam.mark_helped(ids[0] if whole == "session" else ids, session=whole == "session") == 4
    undo = sam.history()[-1].id
    record_homework(sam, KEYED.replace("= 26", "= 14"), replace=True)
    assert (len(counted(sam, "helped")), len(counted(sam))) == (5, len(other.lines))
    sam.void(undo)
    assert len(counted(sam)) == 15


def test_a_parents_own_mark_counts_for_its_skill_and_holds_until_the_line_can_be_read(sam):
    record_homework(sam, SHEET, marks={2: (False, "sub-2d-borrow")})
    assert (sam.state().attempts, sam.state().skills["sub-2d-borrow"].attempts) == (5, 2)
    kept = record_homework(sam, SHEET.replace("= 26", "= 14"), replace=True)
    assert (kept.lines[2].correct, kept.lines[2].trouble, sam.state().attempts) == (False, None, 5)
    for replace in (False, True):
        record_homework(sam, KEYED, replace=replace)
        assert sam.state().attempts == 5
    assert len(counted(sam)) == 5


@pytest.mark.parametrize(
    "marks", [{0: (True, "add-2d")}, {9: (True, "add-2d")}, {2: (True, "x")}, {2: True}, [2]]
)
def test_a_bad_mark_is_refused(sam, marks):
    with pytest.raises(InvalidInput):
        record_homework(sam, SHEET, marks=marks)
    assert not counted(sam)


def test_a_withdrawn_sheet_counts_when_it_is_entered_again(engine, sam):
    record_homework(sam, SHEET)
    engine.withdraw(engine.source)
    record_homework(sam, SHEET)
    assert len(counted(sam)) == 4


def test_two_sheets_of_one_day_and_a_sum_set_twice_are_kept_apart(sam):
    other = "52 - 38 = 14\n6 + 6 = 12\n6 + 6 = 12\n9 - 4 = 5"
    for text in (SHEET, other, SHEET, other, f"Second go\n{other}"):
        record_homework(sam, text)
    assert len(counted(sam)) == 12


@pytest.mark.parametrize("at", [None, YESTERDAY])
def test_wild_answers_on_paper_are_not_rushed(sam, at):
    record_homework(sam, "\n".join(f"{n} + 17 = {900 + 7 * n}" for n in range(20, 32)), at=at)
    state = sam.state()
    assert (state.attempts, state.rushed) == (12, 0)


def test_two_computers_that_log_one_sheet_merge_to_one(sam, tmp_path):
    record_homework(sam, SHEET)
    with Engine(":memory:") as other:
        twin = other.add_learner("Sam")
        record_homework(twin, SHEET, at=clock.now())
        export_file(sam, tmp_path / "sam.jsonl")
        import_file(other, tmp_path / "sam.jsonl")
        assert len(counted(twin)) == 4


@pytest.mark.parametrize("text", [None, "", "Just a title", "1" * 1_000_001], ids=lambda text: str(text)[:9])
def test_what_is_no_sheet_is_refused(sam, text):
    with pytest.raises(InvalidInput):
        record_homework(sam, text)


def test_the_command_shows_each_line_and_a_dry_run_saves_nothing(sam, cli, tmp_path):
    (file := tmp_path / "sheet.txt").write_text(SHEET, encoding="utf-16")
    ran = cli("homework", "Sam", file, "--dry-run")
    assert "1. 52 - 38: 26, should be 14 (possibly: takes the smaller digit from the larger)" in ran.out
    assert "Line 5 says" in ran.out and "It would save 4 answers." in ran.out
    assert (ran.code, counted(sam)) == (0, [])
    piped = io.TextIOWrapper(io.BytesIO(SHEET.encode("cp1252")), "utf-8")
    lines = json.loads(cli("homework", "Sam", "-", "--json", "--at", "yesterday", stdin=piped).out)["lines"]
    assert [line["correct"] for line in lines] == [False, True, None, True, True]
    assert "nothing was added" in cli("homework", "Sam", file, "--at", "yesterday").out
    assert cli("homework", "Sam", "-", stdin="1. Draw a square").code == 1
    assert len(counted(sam)) == 4


def test_the_command_replaces_only_when_told_and_its_advice_can_be_followed(sam, cli):
    cli("homework", "Sam", "-", stdin=SHEET)
    fixed = SHEET.replace("= 26", "= 14")
    ran = cli("homework", "Sam", "-", stdin=fixed)
    assert "1 problem not marked (number 3)" in ran.out and len(counted(sam)) == 8
    assert "learnloop void Sam --session" in ran.out
    cli("void", "Sam", "--session")
    ran = cli("homework", "Sam", "-", *re.search(r"--replace --sheet \w+", ran.out)[0].split(), stdin=fixed)
    assert "Saved 1 corrected line" in ran.out and (sam.state().attempts, sam.state().correct) == (4, 4)
    cli("void", "Sam", re.search(r'To undo this: learnloop void "Sam" (\w+)', ran.out)[1])
    assert (sam.state().attempts, sam.state().correct) == (4, 3)


def test_void_last_takes_the_answer_that_was_entered_last(sam, cli):
    cli("record", "Sam", "2 + 2", "4")
    cli("record", "Sam", "3 + 3", "7", "--at", "yesterday")
    cli("void", "Sam", "--last")
    assert counted(sam) == ["2 + 2 -> 4"]


@pytest.mark.slow
def test_sums_are_never_taken_for_spelling(sam, cli):
    assert (
        "give --curriculum maths" in cli("homework", "Sam", "-", "--curriculum", "spelling", stdin=DRILL).err
    )
    assert "marked as spelling" in cli("homework", "Sam", "-", stdin="spell because = becuase").out
    assert sam.curricula() == ["spelling"]


def test_a_misconception_is_no_skill_to_observe(sam):
    with pytest.raises(InvalidInput, match="record"):
        sam.observe("smaller-from-larger", False)
    assert sam.state().attempts == 0


def test_a_corrected_line_has_a_short_id_of_its_own(sam, cli):
    record_homework(sam, "52 - 38 = 26")
    record_homework(sam, "52 - 38 = 14", replace=True)
    cli("void", "Sam", re.search(r"^  (\S{8})  .* -> 14", cli("history", "Sam").out, re.M)[1])
    assert counted(sam) == []
