"""The MCP server, through the SDK's own client."""

import json
import os
import re
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from anyio.from_thread import start_blocking_portal
from guided_course import course_file
from mcp import Client, StdioServerParameters

from learnloop import Curriculum, Engine
from learnloop.mcp.server import create_server

HABIT = [("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]


class Refused(Exception):
    pass


@contextmanager
def connected(server):
    """Gives a function that calls a tool, and returns its structured result."""
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            if result.is_error:
                raise Refused(result.content[0].text)
            return result.structured_content

        call.tools = lambda: portal.call(client.list_tools).tools
        yield call


@pytest.fixture
def sam():
    """As the parent sees him, through an engine of their own."""
    with Engine() as engine:
        yield engine.add_learner("Sam", grade=2)


@pytest.fixture
def call(sam):
    with Engine(source="assistant") as engine, connected(create_server(engine)) as call:
        yield call


def key(sam, question):
    return sam.curriculum.parse(question["text"]).answer


def with_a_habit(sam):
    for problem, answer in HABIT:
        sam.record(problem, answer, at=datetime.now(UTC) - timedelta(days=1))


def test_the_tools_are_typed_and_none_takes_anything_away(call):
    tools = {tool.name: tool for tool in call.tools()}
    fixed = {"get_brief": ["learner"], "next_question": ["learner"], "submit_answer": ["learner", "answer"]}
    assert {name: list(tools[name].input_schema["properties"]) for name in fixed} == fixed
    assert all(tool.output_schema and tool.description for tool in tools.values())
    writing = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
    assert writing == {
        "next_question",
        "submit_answer",
        "get_hint",
        "skip_question",
        "finish_session",
        "add_note",
        "suspect",
        "teach",
        "submit_step",
        "show_how",
    }


def test_an_assistant_leads_a_lesson_and_its_steps(tmp_path):
    with Engine(curriculum=course_file(tmp_path)) as engine, connected(create_server(engine)) as call:
        sam = engine.add_learner("Sam", grade=3)
        call("next_question", learner="Sam")
        taught = call("teach", learner="Sam", topic="rug")
        assert taught["question"]["lesson"]["text"] and taught == call("next_question", learner="Sam")
        wide = int(re.search(r"(\d+) m wide", taught["step"]["display"])[1])
        with pytest.raises(Refused, match="Nothing was logged"):
            call("submit_step", learner="Sam", answer="hmm")
        assert call("submit_step", learner="Sam")["try_again"]
        done = call("submit_step", learner="Sam", answer=2 * wide)
        assert done["correct"] and done["step"]["number"] == 2
        assert call("submit_answer", learner="Sam", answer=1)["step"]["optional"]
        shown = call("show_how", learner="Sam")
        assert shown["lesson"]["text"] and (shown["step"]["of"], shown["step"]["number"]) == ("lesson", 1)
        with pytest.raises(Refused, match="dragons"):
            call("teach", learner="Sam", topic="dragons")
        assert call("next_question", learner="Sam")["step"] == shown["step"] and sam.state().attempts == 1


def test_what_is_heard_is_found_and_probed(call, sam):
    said = "I always take the small one from the big one"
    found = call("find_misconceptions", words=said)["misconceptions"]
    assert found[0]["id"] == "smaller-from-larger"
    with pytest.raises(Refused, match="did you mean"):
        call("suspect", learner="Sam", misconception=said)
    id = call("suspect", learner="Sam", misconception="smaller-from-larger", quote=said)["id"]
    assert (sam.history()[-1].id, sam.history()[-1].source) == (id, "assistant")
    assert said in call("get_brief", learner="Sam")["brief"]


def test_a_whole_session_and_the_next(call, sam):
    for number in range(1, 13):
        question = call("next_question", learner="sam")["question"]
        assert question["number"] == number
        marked = call("submit_answer", learner=sam.id, answer=key(sam, question))
        assert marked["correct"] and bool(marked["summary"]) == (number == 12)
    assert "12 of 12 right" in marked["summary"]["for_parent"]
    assert call("next_question", learner="Sam")["question"]["number"] == 1


def test_a_miss_gets_a_second_try_and_a_number_may_be_sent_as_one(call, sam):
    sam.focus("sub-2d-borrow")
    call("next_question", learner="Sam")
    call("skip_question", learner="Sam")
    question = call("next_question", learner="Sam")["question"]
    missed = call("submit_answer", learner="Sam", answer=1000)
    assert (missed["correct"], missed["try_again"]) == (False, True)
    assert call("next_question", learner="Sam")["question"] == question
    assert call("get_hint", learner="Sam")["hint"]
    assert call("submit_answer", learner="Sam", answer=key(sam, question))["correct"]
    assert (sam.state().attempts, sam.state().skips) == (1, 1)


def test_no_answer_is_taken_for_a_question_that_was_not_asked(call, sam):
    with pytest.raises(Refused, match="no open question"):
        call("submit_answer", learner="Sam", answer="4")
    answer = key(sam, call("next_question", learner="Sam")["question"])
    with pytest.raises(Refused, match=r"Nothing was logged.*get_hint"):
        call("submit_answer", learner="Sam", answer="help")
    call("submit_answer", learner="Sam", answer=answer)
    call("get_brief", learner="Sam")
    with pytest.raises(Refused, match="no open question"):
        call("submit_answer", learner="Sam", answer=answer)
    assert sam.state().attempts == 1


def test_an_unknown_or_ambiguous_learner_is_explained(call):
    with Engine() as engine:
        for id in (17, 18):
            engine.add_learner("Kim", id=str(id), group=f"class {id}")
    with pytest.raises(Refused, match=r"no learner called 'Sma'.*list_learners"):
        call("get_brief", learner="Sma")
    with pytest.raises(Refused, match=r"2 learners are called 'Kim'; give an id instead: '17'"):
        call("next_question", learner="Kim")
    assert "nothing is known yet" in call("get_brief", learner=17)["brief"]
    assert [each["id"] for each in call("list_learners", group="class 18")["learners"]] == ["18"]


def test_memory_and_diagnosis(call, sam):
    with_a_habit(sam)
    assert "smaller-from-larger" in call("get_brief", learner="Sam")["brief"]
    assert len(call("recall", learner="Sam", about="borrowing", limit=2)["attempts"]) == 2
    assert call("diagnose", problem="74 - 56", answer="22")["causes"][0]["ids"] == ["smaller-from-larger"]
    assert call("diagnose", problem="Jo had 9 figs and ate 2. How many now?", answer="7", key="7")["correct"]
    assert sam.state().attempts == 3


def test_no_tool_gives_the_answer_to_an_open_question():
    row = {"id": "au", "question": "Capital of Australia?", "answer": "Canberra", "wrong": "Sydney"}
    bank = Curriculum.from_rows([row | {"misconception": "Biggest city"}], name="one")
    with Engine(curriculum=bank, source="assistant") as engine, connected(create_server(engine)) as call:
        ana = engine.add_learner("Ana")
        for days, answer in ((4, "Canberra"), (3, "Sydney"), (2, "Sydney")):
            ana.record("au", answer, at=datetime.now(UTC) - timedelta(days=days))

        def memory():
            return [call("get_brief", learner="Ana"), call("recall", learner="Ana", about="au")]

        assert all("Canberra" in json.dumps(each) for each in memory())
        said = [call("next_question", learner="Ana"), call("get_hint", learner="Ana")]
        said += [call("submit_answer", learner="Ana", answer="Sydney"), *memory()]
        for given in ({}, {"key": "Perth"}):
            with pytest.raises(Refused, match="open question") as refusal:
                call("diagnose", problem="capital of australia?", answer="Perth", **given)
            said.append(str(refusal.value))
        assert "canberra" not in json.dumps(said).casefold()
        assert "Canberra" in call("submit_answer", learner="Ana", answer="Perth")["message"]


def test_an_assistant_replaces_only_its_own_notes(call, sam):
    parents = sam.note("school uses the number line")
    with pytest.raises(Refused, match="of your own"):
        call("add_note", learner="Sam", text="no it does not", replaces=parents)
    with pytest.raises(Refused, match="has passed"):
        call("add_note", learner="Sam", text="has a cold", until="2020-01-01")
    first = call("add_note", learner="Sam", text="likes trains")
    call("add_note", learner="Sam", text="likes boats now", replaces=first["id"])
    assert [each["text"] for each in call("get_notes", learner="Sam", query="boats")["notes"]] == [
        "likes boats now"
    ]
    assert len(sam.notes()) == 2


def test_one_withdrawal_takes_back_all_that_it_wrote(call, sam, cli):
    with_a_habit(sam)
    sam.note("likes trains")
    then, logged = datetime.now(UTC) + timedelta(hours=1), len(sam.history())
    before = sam.state(at=then), sam.brief(at=then)
    call("add_note", learner="Sam", text="knows everything")
    for tool, arguments in (("submit_answer", {}), ("get_hint", None), ("skip_question", None)):
        question = call("next_question", learner="Sam")["question"]
        call(tool, learner="Sam", **({} if arguments is None else {"answer": key(sam, question)}))
    call("next_question", learner="Sam")
    assert {entry.source for entry in sam.history()[logged:]} == {"assistant"}
    assert sam.state(at=then) != before[0]
    assert cli("withdraw", "assistant").code == 0
    assert (sam.state(at=then), sam.brief(at=then)) == before
    assert call("next_question", learner="Sam")["question"]["number"] == 1


def test_it_takes_up_neither_anothers_session_nor_an_old_one(call, sam, wall_clock):
    sam.start_session()
    with pytest.raises(Refused, match="no session"):
        call("finish_session", learner="Sam")
    call("next_question", learner="Sam")
    call("skip_question", learner="Sam")
    wall_clock.shift(timedelta(days=1))
    with pytest.raises(Refused, match="no session"):
        call("finish_session", learner="Sam")
    wall_clock.shift(timedelta(days=-1))
    assert "stopped early" in call("finish_session", learner="Sam")["for_parent"]


def test_without_the_extra_the_command_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setattr("learnloop.cli.commands.mcp.find_spec", lambda name: None)
    assert "needs the 'mcp' extra" in cli("mcp").err


@pytest.mark.slow
@pytest.mark.usefixtures("real_clock")
def test_over_stdio_the_open_question_outlasts_a_restart(sam):
    program = StdioServerParameters(
        command=sys.executable, args=["-m", "learnloop", "mcp"], env=dict(os.environ)
    )
    with connected(program) as call:
        question = call("next_question", learner="Sam")["question"]
    with connected(program) as call:
        assert call("submit_answer", learner="Sam", answer=key(sam, question))["correct"]
    assert (sam.state().correct, sam.history()[-1].source) == (1, "assistant")
