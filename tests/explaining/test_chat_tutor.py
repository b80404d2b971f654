"""The example tutor, through the MCP SDK's client, with a simulated child."""

import asyncio
import runpy
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from mcp import Client

from learnloop import Engine, clock
from learnloop.engine.session import lookup
from learnloop.engine.session.support import waiting_step
from learnloop.mcp.server import create_server

EXAMPLE = Path(__file__).parents[2] / "docs/examples/chat_tutor.py"
BUG, SAID = "smaller-from-larger", "I always take the small one from the big one"


class Child:
    """Says its `lines` first. It has the habit until it has done the steps of enough different lessons."""

    def __init__(self, monkeypatch, engine, lessons_needed):
        self.learner, self.engine = engine.add_learner("Sam", grade=2, id="sam"), engine
        self.lines, self.models, self.lessons_needed = [], set(), lessons_needed
        self.now = datetime(2026, 3, 2, 16, tzinfo=UTC)
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr("builtins.input", self.types)

    def types(self, prompt):
        self.now += timedelta(seconds=20)
        typed = self.lines.pop(0) if self.lines else self.answer()
        print(prompt + typed)
        return typed

    def answer(self):
        session = lookup.own_session(self.learner)
        question, step = session.current(), session.open_step()
        if question.lesson and question.lesson.about == BUG:
            self.models.add(question.lesson.model)
        mended, problem = len(self.models) >= self.lessons_needed, question.step.problem
        if step and not step.optional:
            log = lookup.session_log(session)
            return waiting_step(log, *log.open()).step.answer if mended or step.number > 1 else "no idea"
        wrong = () if mended else self.learner.curriculum.subject.follow(problem, (BUG,))
        return wrong[0] if wrong else problem.answer

    def day(self, *lines):
        async def talk():
            async with Client(create_server(self.engine)) as client:
                await runpy.run_path(str(EXAMPLE))["tutor"](client, "Sam")

        self.now += timedelta(days=1)
        self.lines = list(lines)
        asyncio.run(talk())
        return self.learner.why(BUG).status


@pytest.fixture
def engine():
    with Engine(source="assistant") as engine:
        yield engine


@pytest.mark.slow
def test_a_habit_is_heard_confirmed_taught_two_ways_and_mended(monkeypatch, capsys, engine):
    sam = Child(monkeypatch, engine, lessons_needed=2)
    statuses = [sam.day(SAID), *(sam.day() for _ in range(5))]
    assert statuses[0] == "confirmed" and statuses[-1] == "resolved" and len(sam.models) == 2
    assert [each.quote for each in sam.learner.why(BUG).suspicions] == [SAID]
    assert any(each.kind == "step" and each.correct for each in sam.learner.history())
    assert "Nothing was logged" not in capsys.readouterr().out


def test_a_child_who_only_says_so_is_cleared_and_never_taught_it(monkeypatch, engine):
    sam = Child(monkeypatch, engine, lessons_needed=0)
    assert sam.day("I like big dogs", SAID) == "not suspected" and not sam.models
    assert not any("dogs" in each.text for each in sam.learner.history())
    assert [each.correct for each in sam.learner.why(BUG).entries] == [True, True]


def test_an_llm_picks_the_mistake_and_phrases_the_hint_from_the_brief(monkeypatch, capsys, engine, llm):
    monkeypatch.setenv("LEARNLOOP_LLM_URL", llm.url)
    monkeypatch.setenv("LEARNLOOP_LLM_MODEL", "tiny")
    told = "the small digit comes off the big digit"
    llm.says(lambda said: BUG if said == told else "Try this.")
    Child(monkeypatch, engine, lessons_needed=2).day(told, "teach borrowing", "why do I borrow?", "how", "")
    prompt = llm.requests[-1][2]
    assert "Try this." in capsys.readouterr().out and told in prompt and "Sam" not in prompt


@pytest.mark.slow
def test_it_runs_as_a_program(tmp_path):
    with Engine(tmp_path / "family.db") as engine:
        sam = engine.add_learner("Sam", grade=2)
        command = [sys.executable, EXAMPLE, "Sam", "--db", tmp_path / "family.db"]
        subprocess.run(command, input=f"{SAID}\n\n", text=True, check=True)
        assert SAID in sam.brief()


def test_a_lesson_that_is_asked_for_is_shown_once(monkeypatch, capsys, engine):
    sam = Child(monkeypatch, engine, lessons_needed=0)
    sam.day("how", "")
    log = lookup.session_log(lookup.own_session(sam.learner))
    assert capsys.readouterr().out.count(log.question(log.latest).lesson.text) == 1
