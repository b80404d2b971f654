import json
from dataclasses import replace

import pytest
from storing import when

from learnloop import InvalidInput
from learnloop.log.codec import from_data, same_content, to_data, to_json
from learnloop.log.events import (
    Attempt,
    Correction,
    Direction,
    Finish,
    Handout,
    Hint,
    Observation,
    Pick,
    Posed,
    Profile,
    Remark,
    SecondTry,
    Skip,
    Start,
    StepTry,
    Taught,
)

STAMP = {"at": when(), "recorded_at": when(1), "source": "laptop"}
COURSE = STAMP | {"curriculum": "maths"}
ATTEMPT = Attempt(
    **COURSE, id="a", problem="2 + 2", skill="add", answer=" 4\x00\ud800é", correct=True, seconds=0.1 + 0.2
)
EVENTS = [
    Profile(**STAMP, id="p", grade=0, timezone="America/Chicago"),
    ATTEMPT,
    Skip(**COURSE, id="s", problem="2 + 2", skill="add", lesson="worked", lesson_probability=0.25),
    Observation(**COURSE, id="o", skills=("a", "b"), correct=False, timed=False, item="7"),
    Direction(**COURSE, id="d", action="focus", skills=(), days=3),
    Direction(**COURSE, id="g", action="goal", skills=("add",), by=when(5).date()),
    Profile(**STAMP, id="p2", ceiling=0),
    Profile(**STAMP, id="p3", ceiling="none"),
    Observation(**COURSE, id="o2", skills=("a",), correct=True, answer="B", extra={"class": "3A"}),
    replace(ATTEMPT, id="a2", extra={"Hint count": "2"}),
    Start(**COURSE, id="start", session="s", total=12, minutes=7.5, tries=1, grade=0),
    Posed(
        **COURSE, id="posed", number=1, problem="2 + 2", purpose="learn", lesson_outline={"example": "1 + 2"}
    ),
    Hint(**COURSE, id="hint", number=1, problem="2 + 2", level=1, text="Count on."),
    Pick(**COURSE, id="pick", number=1, problem="1 + 2", answer="b", correct=True),
    SecondTry(**COURSE, id="again", problem="2 + 2", skill="add", answer="", correct=False, first="other"),
    StepTry(
        **COURSE,
        id="step",
        number=1,
        problem="2 + 2",
        skill="add",
        part=0,
        place=1,
        name="Count",
        prompt="And then?",
        correct=False,
    ),
    Taught(**COURSE, id="taught", problem="2 + 2", skill="add", lesson="picture", on_seeing=True),
    Finish(**COURSE, id="finish", cause="rest", reason="Tired."),
    Handout(**COURSE, id="worksheet-1", steps=[{"purpose": "learn"}]),
    Remark(**STAMP, id="note", text="Likes trains", replaces="old", until=when(9)),
    Correction(**STAMP, id="c", action="void", targets=("a",), note="Ann typed it"),
    replace(
        ATTEMPT,
        **{"id": "full", "assisted": True, "difficulty": -0.5, "item": "2+2", "read_with": "v1"},
        **{"purpose": "review", "lesson": "worked", "lesson_about": "add", "lesson_probability": 1.0},
    ),
]


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: type(event).__name__)
def test_every_event_survives_json(event):
    assert from_data(json.loads(to_json(to_data(event)))) == event


def test_every_event_survives_the_database(engine):
    engine._backend.merge(("Sam", event) for event in EVENTS)
    assert list(engine.learner("Sam")._log.events()) == EVENTS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "wish"}, "kind must be"),
        ({"kind": ["attempt"]}, "kind must be"),
        ({"colour": "red"}, "no field 'colour'"),
        ({"id": ""}, "id must be"),
        ({"id": "a\x00"}, "id must be"),
        ({"source": None}, "source must be"),
        ({"at": "2026-03-02T16:00"}, "no time zone"),
        ({"at": "2926-03-02T16:00Z"}, "future"),
        ({"recorded_at": 17}, "recorded_at"),
        ({"correct": 1}, "true or false"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"seconds": -1}, "seconds must be"),
        ({"seconds": True}, "seconds must be"),
        ({"answer": "9" * 20_000}, "at most"),
    ],
)
def test_untrusted_data_is_refused_with_its_cause(change, cause):
    with pytest.raises(InvalidInput, match=cause):
        from_data(to_data(ATTEMPT) | change)


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: type(event).__name__)
def test_no_field_takes_a_value_of_the_wrong_shape(event):
    for name in to_data(event):
        with pytest.raises(InvalidInput):
            from_data(to_data(event) | {name: [{"x": float("nan")}]})


def test_a_missing_field_is_named():
    data = to_data(ATTEMPT)
    del data["problem"]
    with pytest.raises(InvalidInput, match="needs the field 'problem'"):
        from_data(data)


def test_content_leaves_out_who_reported_it_and_how_it_was_read():
    assert same_content(
        ATTEMPT, replace(ATTEMPT, source="app", recorded_at=when(2), skill="x", correct=False)
    )
    assert not same_content(ATTEMPT, replace(ATTEMPT, answer="5"))
    assert not same_content(ATTEMPT, replace(ATTEMPT, at=when(3)))
    assert not same_content(EVENTS[3], replace(EVENTS[3], correct=True))
