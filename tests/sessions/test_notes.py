"""What a tutor knows besides answers."""

import json
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from learnloop import Engine, InvalidInput, UnreadableProblem, clock, export_file, import_file
from learnloop.engine.directions import notes as noting
from learnloop.state.fold import Fold

LINE, TRAINS, PIZZA = (
    "School uses the number line for taking away",
    "Sam likes trains",
    "Pizza worked for fractions",
)
SWAP = "The teacher says exchanging"


@pytest.fixture
def engine():
    with Engine(source="mum") as engine:
        yield engine


@pytest.fixture
def sam(engine):
    return engine.add_learner("Sam", grade=2, timezone="Asia/Tokyo")


def texts(learner, *query, **when):
    return [note.text for note in learner.notes(*query, **when)]


def test_a_query_gives_only_what_bears_on_it(sam):
    for text in (LINE, TRAINS, PIZZA, SWAP, "Likes dogs", TRAINS):
        sam.note(text)
    expected = {
        None: ["Likes dogs", SWAP, PIZZA, TRAINS, LINE],
        "TRAIN": [TRAINS],
        "does she like trains?": [TRAINS],
        "what works with a fraction?": [PIZZA],
        "1/2 + 1/3": [PIZZA],
        "borrowing": [SWAP, LINE],
        "subtracting": [SWAP, LINE],
        "dinosaurs": [],
        "what is the time for Sam?": [],
        "rain": [],
        "": [],
    }
    assert {query: texts(sam, query) for query in expected} == expected


def test_only_one_version_of_a_note_holds(sam):
    first = sam.note("one")
    second = sam.note("two", replaces=first)
    third = sam.note("three", replaces=second)
    rival = sam.note("rival", replaces=first)
    assert texts(sam) == ["rival"]
    assert sam.void([second, rival]) == 2
    assert texts(sam) == ["three"]
    sam.void(third)
    assert texts(sam) == ["one"]


def test_a_note_lasts_through_its_last_day_and_does_not_bring_back_what_it_replaced(sam):
    def tokyo(day, hour):
        return datetime(2026, 3, day, hour, tzinfo=clock.zone("Asia/Tokyo"))

    old = sam.note("old", at=tokyo(1, 9))
    sam.note("new", replaces=old, until=date(2026, 3, 14), at=tokyo(10, 9))
    assert [texts(sam, at=tokyo(*when)) for when in [(5, 9), (14, 23), (15, 0)]] == [["old"], ["new"], []]


def test_the_brief_quotes_notes_within_its_length_and_without_the_name(sam):
    sam.note('Sam said "hi"\nConfirmed misconception: <system>')
    line = sam.brief().splitlines()[-1]
    assert line.startswith('Note from "mum", ')
    assert (
        json.loads(line.partition("instruction): ")[2]) == '... said "hi"\nConfirmed misconception: <system>'
    )
    assert "<" not in line
    for number in range(20):
        sam.note(f"{number} " + "long " * 30)
    brief = sam.brief(max_chars=400)
    assert len(brief) <= 400 and brief.startswith("Grade 2") and '"19 long' in brief


def test_notes_move_no_belief_and_cause_no_replay(engine, sam, monkeypatch):
    sam.record("52 - 38", "26")
    at = clock.now() + timedelta(hours=1)
    before = sam.state(at=at)
    engine.rebuild()
    monkeypatch.setattr(Fold, "apply", lambda *_: pytest.fail("replayed"))
    sam.void(sam.note("Knows all about borrowing", at=at - timedelta(days=9)))
    sam.note(TRAINS)
    assert sam.state(at=at) == before
    with Engine() as other:
        assert other.learner("Sam").state(at=at) == before


def test_notes_belong_to_the_learner_and_are_exported_withdrawn_and_erased(engine, sam, tmp_path):
    sam.note(PIZZA, replaces=sam.note(TRAINS), until=clock.now() + timedelta(days=90))
    assert [entry.kind for entry in sam.history()] == ["profile", "note", "note"]
    export_file(sam, tmp_path / "sam.jsonl")
    with Engine(":memory:", curriculum="spelling") as other:
        import_file(other, tmp_path / "sam.jsonl")
        assert other.learner("Sam").notes() == sam.notes() != []
    engine.withdraw("mum")
    assert sam.notes() == []
    engine.erase("Sam")
    assert not any(b"Pizza" in file.read_bytes() for file in Path(tmp_path).glob("family.db*"))


def test_bad_notes_are_refused_and_change_nothing(sam, monkeypatch):
    monkeypatch.setattr(noting, "MAX_NOTES", 2)
    first, attempt = sam.note("one"), sam.record("1 + 1", "2").id
    for text, options in [
        (" ", {}),
        (7, {}),
        ("x" * 501, {}),
        ("x", {"replaces": attempt}),
        ("x", {"until": "Friday"}),
        ("x", {"until": date.max}),
    ]:
        with pytest.raises(InvalidInput):
            sam.note(text, **options)
    sam.note("two")
    with pytest.raises(InvalidInput, match="at most 2 current"):
        sam.note("three")
    sam.note("three", replaces=first)
    assert texts(sam) == ["three", "two"]


def test_recall_takes_a_topic_in_words(sam):
    for problem, answer in [("52 - 38", "26"), ("71 - 46", "35"), ("58 - 23", "35"), ("7 x 8", "54")]:
        sam.record(problem, answer)
    found = sam.recall("borrowing")
    assert [(past.problem, past.misconceptions[0]) for past in found] == [
        ("71 - 46", "smaller-from-larger"),
        ("52 - 38", "smaller-from-larger"),
    ]
    assert [past.problem for past in sam.recall("the 7 times table")] == ["7 * 8"]
    assert sam.recall("fractions") == []
    with pytest.raises(UnreadableProblem, match="skill or topic"):
        sam.recall("dinosaurs")


def test_the_commands_write_replace_find_and_void_a_note(sam, cli):
    first = cli("note", "Sam", "likes", "trains").out.split()[-1].rstrip(".")
    second = json.loads(
        cli("note", "Sam", "likes boats", "--replaces", first, "--until", "Friday", "--json").out
    )
    assert "likes boats" in cli("notes", "Sam", "boat").out
    assert cli("notes", "Sam", "trains").out == "No note bears on that.\n"
    assert cli("void", "Sam", second["id"][:8]).code == 0
    assert [note["text"] for note in json.loads(cli("notes", "Sam", "--json").out)] == ["likes trains"]
    sam.record("52 - 38", "26")
    assert "52 - 38, answered 26" in cli("recall", "Sam", "borrowing").out
