"""A week's spelling list: setting it, the order in which its words come, and what a device is sent."""

import io
import json
import os
import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from itertools import repeat

import pytest

import learnloop

MONDAY = datetime(2026, 3, 2, 16, tzinfo=UTC)
FRIDAY = date(2026, 3, 6)
WORDS = ["because", "Wednesday", "friend", "don't", "colour"]


def on(day, minute=0):
    return MONDAY + timedelta(days=day, minutes=minute)


@pytest.fixture
def sam():
    with learnloop.Engine(curriculum="spelling") as engine:
        yield engine.add_learner("Sam", grade=2)


def practise(learner, day, wrong=None, problems=8):
    """The steps of a sitting, in which the words in `wrong` get those answers."""
    steps = []
    for minute in range(1, problems + 1):
        steps.append(step := learner.next(at=on(day, minute)))
        answer = (wrong or {}).get(step.problem.answer, step.problem.answer)
        learner.record(step, answer, at=on(day, minute), seconds=10)
    return steps


def dictated(steps):
    return [step.dictation.word for step in steps if step.dictation]


def test_the_next_practice_goes_through_the_list_and_then_again(sam):
    assert not dictated(sam.plan(12, at=on(0)))
    sam.set_words(WORDS, at=on(0))
    assert [step.problem.text for step in practise(sam, 0, problems=10)] == [f"spell {w}" for w in WORDS * 2]


def test_a_child_who_has_got_nothing_right_is_eased_with_the_shortest_word(sam):
    sam.set_words([*WORDS, "bed"], at=on(0))
    steps = practise(sam, 0, wrong=dict.fromkeys(WORDS, "x"), problems=4)
    assert dictated(steps) == [*WORDS[:3], "bed"]


def test_a_device_gets_the_word_only_to_speak_it(sam):
    sam.set_words({"friend": "My Friend has two friends"}, at=on(0))
    id = sam.start_session(at=on(0, 1)).id
    with learnloop.Engine(curriculum="spelling") as another:
        sent = another.session(id).current(at=on(0, 1)).to_dict()
    assert sent.pop("dictation") == {
        "word": "friend",
        "sentence": "My Friend has two friends",
        "speech": "friend. My Friend has two friends. friend.",
    }
    assert "friend" not in json.dumps(sent).lower()
    assert sent["blocks"][-1]["text"] == "My ____ has two ____s" and sent["input"]["kind"] == "word"


def test_each_word_has_its_own_schedule_and_all_come_back_before_the_test(sam):
    sam.set_words(WORDS, by=FRIDAY + timedelta(days=1), at=on(0))
    days = [dictated(practise(sam, day, {"friend": "frend"})) for day in range(5)]
    assert [set(day) for day in days] == [set(WORDS), set(WORDS), {"friend"}, {"friend"}, set(WORDS)]
    assert days[2].count("friend") > 1
    standing = {each.word: each.status for each in sam.words(at=on(4, 30)).words}
    assert standing == dict.fromkeys(WORDS, "known") | {"friend": "missed"}
    assert "4 known and 1 missed last time (friend)" in sam.brief(at=on(4, 30))


def test_a_word_missed_later_in_the_sitting_is_not_called_right(sam):
    sam.set_words(["friend"], at=on(0))
    sam.record("spell friend", "friend", at=on(0, 1))
    sam.record("spell friend", "frend", at=on(0, 2))
    [word] = sam.words(at=on(0, 3)).words
    assert (word.status, word.due) == ("missed", on(1).date())


def test_an_earlier_lists_words_come_after_the_new_ones_until_paused(sam):
    sam.set_words({"friend": "A friend is kind."}, at=on(0))
    practise(sam, 0, {"friend": "frend"}, problems=1)
    sam.set_words(["said", "people"], at=on(7))
    steps = sam.plan(5, at=on(7, 1))
    assert dictated(steps) == ["said", "people", "friend"] and steps[2].dictation.sentence
    assert dictated(sam.plan(2, among=["spell island", "spell answer"], at=on(7, 1))) == ["answer", "island"]
    sam.pause("spelling lists", at=on(7, 2))
    assert not dictated(sam.plan(5, at=on(7, 3)))


def test_a_kind_that_recurs_across_words_is_believed_and_taught(sam):
    wrong = {"little": "litle", "really": "realy", "address": "adress"}
    sam.set_words(["little", "said", "really", "friend", "address"], at=on(0))
    steps = practise(sam, 0, wrong) + practise(sam, 1, wrong)
    assert sam.state(at=on(1, 30)).misconceptions["single-for-double"].status == "confirmed"
    taught = next(step for step in steps if step.lesson and step.dictation)
    assert taught.lesson.about == "single-for-double" and "It has a double" in taught.lesson.text
    assert taught.dictation.word in wrong and taught.dictation.word not in taught.lesson.text


def test_a_hard_list_does_not_lower_the_level_of_other_work(sam):
    before = sam.state(at=on(0)).skills
    sam.set_words(WORDS, at=on(0))
    for minute, word in enumerate(WORDS):
        sam.record(f"spell {word}", word + "x", at=on(0, 1 + minute))
    assert sam.progress(at=on(0, 9)).level == sam.progress(at=on(0)).level and "word-list" not in before


def test_a_worksheet_has_the_whole_list_and_only_its_key_has_the_words(sam, tmp_path):
    sam.set_words([*WORDS, ("their", "It is their dog.")], by=FRIDAY, at=on(0))
    for day in (0, 1):
        practise(sam, day, problems=6)
    sheet = learnloop.write_worksheet(sam, tmp_path / "sheet.html", problems=6, at=on(2))
    page, key = (path.read_text(encoding="utf-8") for path in (sheet.path, sheet.key))
    assert {problem.answer for problem in sheet.problems} == {*WORDS, "their"}
    assert "It is ____ dog." in page and "because" not in page
    assert "Read aloud: their. It is their dog. their." in key
    answers = [problem.answer.replace("their", "there") for problem in sheet.problems]
    marked = learnloop.record_worksheet(sam, sheet.path, answers, at=on(2, 30))
    assert [each.answer for each in marked if not each.diagnosis.correct] == ["there"]


@pytest.mark.parametrize(
    ("words", "by", "says"),
    [
        (["said", "7"], None, "'7' is not a word to spell"),
        ([("said", "x" * 241)], None, "at most 240 characters"),
        ([("said", "\x1b[2J")], None, "plain text"),
        ([3], None, "Give each word as text"),
        (None, None, "Give the words as a list"),
        ("Week 3 spellings", None, "no words in that"),
        (repeat("said"), None, "at most 500 words"),
        (["said"], date(2026, 1, 1), "The test's date, 2026-01-01, has passed"),
    ],
)
def test_a_bad_list_is_refused_and_changes_nothing(sam, words, by, says):
    sam.set_words(["friend", "Friend"], at=on(0))
    with pytest.raises(learnloop.InvalidInput, match=says):
        sam.set_words(words, by=by, at=on(0, 1))
    assert [each.word for each in sam.words().words] == ["friend"]


def test_a_list_outlasts_an_export(sam, tmp_path):
    listed = sam.set_words({"their": "It is their dog.", "café": None}, by=FRIDAY, at=on(0))
    sam.start_session(at=on(0, 1))
    learnloop.export_file(sam, tmp_path / "all.jsonl")
    with learnloop.Engine(tmp_path / "other.db", curriculum="spelling") as other:
        learnloop.import_file(other, tmp_path / "all.jsonl")
        assert other.learner("Sam").words(at=on(0)) == listed


def test_the_command_sets_adds_to_shows_and_ends_a_list(sam, cli, tmp_path):
    file = tmp_path / "week 3.txt"
    file.write_text("Week 3\r\n1. Their - It is their dog.\r\n2. Monday\r\n3. Becuase\r\n", encoding="utf-16")
    said = cli("words", "Sam", str(file), "--by", "tomorrow").out
    assert "for the test on" in said and 'Check the spelling of "becuase"' in said
    shown = json.loads(cli("words", "Sam", "ice cream", "none", "--add", "--json").out)
    assert [each["word"] for each in shown["words"]] == ["their", "Monday", "becuase", "ice cream", "none"]
    assert shown["by"] and shown["words"][0]["sentence"] == "It is their dog."
    cli("practice", "Sam", "--curriculum", "spelling", "--problems", "2", stdin="there\nMonday\n")
    assert re.search(r"their +missed last time.*\n +Monday +right once", cli("words", "Sam").out)
    cli("words", "Sam", "--clear")
    assert "no spelling list" in cli("words", "Sam").out


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.usefixtures("real_clock")
def test_at_a_terminal_the_word_is_covered_before_each_try(sam):
    import pty

    sam.set_words({"because": "I ran because it rained."})
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "learnloop", "practice", "Sam", "--curriculum=spelling", "--problems=1"]

    def shown_until(prompt):
        shown = b""
        while prompt not in shown:
            shown += os.read(ours, 4096)
        return shown

    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as child:
        os.close(theirs)
        try:
            for answer in (b"becos\n", b"because\n"):
                assert b"because" in shown_until(b"to cover it.")
                os.write(ours, b"\n")
                _, cleared, in_sight = shown_until(b"Your answer:").rpartition(b"\x1b[2J")
                assert cleared and b"because" not in in_sight and b"I ran ____ it rained." in in_sight
                os.write(ours, answer)
            shown_until(b"1 more at a second try")
        finally:
            child.kill()
            os.close(ours)


def test_a_word_that_sounds_like_another_is_never_dictated_without_a_sentence(sam):
    sam.set_words({"their": None, "knight": "A knight rode by.", "because": None}, at=on(0))
    sentences = {step.dictation.word: step.dictation.sentence for step in practise(sam, 0, problems=3)}
    assert sentences == {"their": "They lost their dog.", "knight": "A knight rode by.", "because": ""}


def test_common_misspellings_are_warned_of_and_british_spellings_are_not(sam):
    [warning] = sam.set_words(["wierd", "colourful", "recieve", "programme", "boy's", "all done"]).warnings
    assert 'Check the spelling of "wierd" and "recieve":' in warning


def test_a_phrase_is_asked_and_marked_whole(sam):
    sam.set_words("as quiet as a mouse", at=on(0))
    step = sam.next(at=on(0, 1))
    assert not sam.record(step, "as quite as a mouse", at=on(0, 1)).correct
    assert sam.record(step, "as quiet as a mouse", at=on(0, 2)).correct


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("\n", ["oak", "freind", "said"]),
        ("9\n2 friend\n1\n+ Challenge\n+ 4x\n\n", ["friend", "said", "Challenge"]),
        ("1\nq\n", ["old"]),
    ],
)
def test_at_a_terminal_the_parent_corrects_the_words_before_they_are_saved(
    sam, cli, monkeypatch, typed, saved
):
    sam.set_words(["old"])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    said = cli("words", "Sam", "Week 2\noak\nfreind\nsaid", stdin=Keyboard(typed)).out
    assert "2. freind" in said and "'Week 2'" in said and 'Check the spelling of "freind"' in said
    assert [each.word for each in sam.words().words] == saved


def test_a_dry_run_shows_the_reading_and_saves_nothing(sam, cli):
    assert "2. children" in cli("words", "Sam", "child/children", "--dry-run").out
    assert not sam.words().words
