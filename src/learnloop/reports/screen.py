"""The overview on one terminal screen: when there is too much to say, the least pressing is left out."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from textwrap import TextWrapper, wrap
from typing import NamedTuple

from learnloop import clock
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.explaining.wording import some_of
from learnloop.program import program
from learnloop.reports import on_track, year
from learnloop.reports.overview import Mistake, Overview
from learnloop.reports.words import long_date
from learnloop.text import mid_sentence, printable

# The classic terminal, less a line for the prompt that follows.
SCREEN_LINES = 23
SKILLS_NAMED = 2
EXAMPLES_SHOWN = 3
LABEL_WIDTH = 13
MORE = f"There is more: add --all, or run '{program()} report'."


class Section(StrEnum):
    TRACK = "On track?"
    HELP = "Needs you"
    TONIGHT = "Tonight"
    STANDARDS = "Standards"
    LEVELS = "Levels"
    PRACTICE = "Practice"
    GOAL = "Goal"
    WELL = "Going well"
    WRONG = "Going wrong"
    HOME = "Try at home"
    WATCH = "Watching"
    NOTE = "Note"
    DUE = "Reviews"
    NEXT = "Next"


class Statement(NamedTuple):
    section: Section
    rank: float
    """The lowest ranks are kept when the screen is full."""
    text: str
    indented: bool = False


Line = tuple[Section | None, str]
"""A line of text, and the label to its left where it opens a section."""


def heading(overview: Overview, width: int) -> list[str]:
    # "Today" and "tomorrow" below are counted from the day that is shown.
    elsewhen = overview.today != clock.now().astimezone(overview.zone).date()
    as_of = f", as of {long_date(overview.today)}" * elsewhen
    return wrap(printable(f"{overview.title}{as_of}: {overview.totals}"), width)


def body(
    overview: Overview,
    width: int,
    *,
    everything: bool = False,
    only_progress: bool = False,
    options: str = "",
) -> tuple[list[Line], bool]:
    """The lines below the heading, and whether anything was left out. `options` end a suggested command."""
    most = None if everything else SKILLS_NAMED
    statements = list((_standing if only_progress else _statements)(overview, most, options))
    wrapped = [_wrapped(statement, width - LABEL_WIDTH) for statement in statements]
    kept = set(range(len(statements)))
    # A blank line follows the heading.
    room = SCREEN_LINES - len(heading(overview, width)) - 1
    if not everything and sum(map(len, wrapped)) > room:
        room -= len(wrap(MORE, width))
        for index in sorted(kept, key=lambda index: (statements[index].rank, index)):
            room -= len(wrapped[index])
            if room < 0:
                kept.remove(index)
    lines: list[Line] = []
    for section in Section:
        texts = [
            text for index in sorted(kept) if statements[index].section is section for text in wrapped[index]
        ]
        lines += [(None if index else section, text) for index, text in enumerate(texts)]
    return lines, len(kept) < len(statements)


def _wrapped(statement: Statement, width: int) -> list[str]:
    first, rest = ("  ", "    ") if statement.indented else ("", "")
    wrapper = TextWrapper(width, first, rest, break_on_hyphens=False)
    return [line for part in statement.text.split("\n") for line in wrapper.wrap(printable(part))]


def _statements(overview: Overview, most: int | None, options: str) -> Iterator[Statement]:
    """Each kind has a rank for its first statement, and later ones of the kind fall behind."""
    yield from _standing(overview, most, options)
    yield from _ranked(Section.WELL, overview.going_well(most), 1, 9)
    yield from _ranked(Section.WELL, overview.fixed(), 4, 6)
    yield from _ranked(Section.WELL, overview.assumed(most and 1), 7, 4)
    for index, mistake in enumerate(mistake for mistake in overview.mistakes if mistake.live):
        tonight = any(each.id == mistake.id for each in overview.progress.help[:1])
        yield from _habit(replace(mistake, at_home="") if tonight else mistake, 5 * index, named=index > 0)
    yield from _ranked(Section.WRONG, overview.hard_going(most), 3.5, 4)
    suspected = [each for each in overview.mistakes if each.state.status is MisconceptionStatus.SUSPECTED]
    for index, mistake in enumerate(suspected):
        rank = 6.0 + 6 * index
        yield Statement(Section.WATCH, rank, f"{mistake.state.name}?\n{mistake.verdict}")
        yield from _examples(Section.WATCH, mistake.examples, rank)
    for index, (sentence, examples) in enumerate(overview.patterns):
        rank = 3.5 + 6 * index
        yield Statement(Section.WATCH, rank, sentence)
        yield from _examples(Section.WATCH, examples, rank)
    yield from _ranked(
        Section.NOTE, overview.notes(most), 3 if overview.state.notices or overview.state.slow_facts else 8, 3
    )
    yield from _ranked(Section.DUE, overview.due(most and 1), 3, 0)
    yield from _ranked(Section.NEXT, overview.coming, 2, 10)


def _script_for(overview: Overview, id: str, options: str) -> str:
    """An app's own skill has none."""
    known = id in overview.curriculum.skills or id in overview.curriculum.misconceptions
    name = shlex.quote(overview.learner.own_id or overview.learner.name)
    return f"\nFor a full script: {program()} teach {name} --script{options}" * known


def _standing(overview: Overview, most: int | None, options: str) -> Iterator[Statement]:
    progress = overview.progress
    yield Statement(
        Section.TRACK, -2, " ".join([on_track.verdict(progress), *on_track.grade_share(progress)])
    )
    for heading, first in overview.calls[:1]:
        yield Statement(Section.HELP, -2, f"{heading} {first.tried}")
        yield Statement(Section.TONIGHT, -2, first.tonight + _script_for(overview, first.id, options))
    if others := [each.name for each in progress.help[1:]]:
        yield Statement(Section.HELP, -1, f"After that: {some_of(others, most)}.")
    if levels := on_track.levels(progress):
        yield Statement(Section.LEVELS, 2, levels)
    if progress.level is not None and overview.year.standards:
        yield Statement(
            Section.STANDARDS, 8, f"{year.summary(overview.year)} '{program()} standards' lists them."
        )
    if progress.days:
        yield Statement(Section.PRACTICE, -1, on_track.practice(progress))
    if goal := progress.goal:
        practised, *unpractised = on_track.goal_scores(goal)
        yield Statement(Section.GOAL, -1, f"{on_track.goal_heading(goal, progress.day)}. {practised}")
        yield from _ranked(Section.GOAL, unpractised, 5, 0)


def _habit(mistake: Mistake, rank: float, *, named: bool) -> Iterator[Statement]:
    yield Statement(Section.WRONG, rank, f"{mistake.state.name}.\n{mistake.verdict}")
    yield from _examples(Section.WRONG, mistake.examples, rank)
    if mistake.at_home:
        about = f"For '{mid_sentence(mistake.state.name)}': " if named else ""
        yield Statement(Section.HOME, 2 * rank + 1, about + mistake.at_home)


def _examples(section: Section, examples: tuple[object, ...], rank: float) -> Iterator[Statement]:
    for index, example in enumerate(examples[:EXAMPLES_SHOWN]):
        yield Statement(section, rank + 2.5 * index, str(example), indented=True)


def _ranked(section: Section, texts: Iterable[str], first: float, step: float) -> Iterator[Statement]:
    return (Statement(section, first + step * index, text) for index, text in enumerate(texts))
