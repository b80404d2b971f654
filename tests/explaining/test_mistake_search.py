"""Finding a misconception from plain words."""

from pathlib import Path

import pytest

from learnloop import InvalidInput, UnknownSkill

LINES = Path(__file__).with_name("utterances.tsv").read_text().splitlines()
HELD_OUT = [line.split("\t")[1:] for line in LINES if line.startswith("test")]


def test_most_utterances_find_their_mistake(engine):
    """Run with -s for the figures in docs/figures/diagnosis.md."""
    hits = [
        [each.id in wanted.split() for each in engine.find_misconceptions(said)] for said, wanted in HELD_OUT
    ]
    first, in_three = sum(any(each[:1]) for each in hits), sum(map(any, hits))
    print(f"Of {len(hits)}: {first} first, {in_three} in the first three")
    assert first >= 0.6 * len(hits) and in_three >= 0.75 * len(hits)


def test_an_id_or_a_name_finds_itself_and_other_talk_finds_nothing(engine):
    find = engine.find_misconceptions
    for rule in engine.curriculum.misconceptions.values():
        assert find(rule.id) == [rule] and rule in find(rule.name.upper())
    assert find("") == find("what about the dragons?") == find("52") == []
    for words, limit in [(None, 3), ("x" * 2001, 3), ("carry", -1), ("carry", "3")]:
        with pytest.raises(InvalidInput):
            find(words, limit=limit)


def test_a_lesson_is_given_only_on_a_close_match(engine):
    ada = engine.add_learner("Ada", grade=2)
    assert ada.start_lesson("she forgot to carry").current().lesson.about == "drops-carry"
    with pytest.raises(UnknownSkill):
        ada.start_lesson("big green dragons")
