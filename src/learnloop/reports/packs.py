"""Sheets that print as one file with one key: a class's worksheets, a class's quiz, or one child's week."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Misconception, Problem
from learnloop.engine.classes.quiz import Quiz, quiz_for
from learnloop.engine.intake.handouts import keep_sheets, kept_sheet, sheet_times
from learnloop.engine.intake.week import plan_days
from learnloop.engine.learner import Learner
from learnloop.engine.reports.queries import distinct_names
from learnloop.errors import InvalidInput, StorageError
from learnloop.formats.answer_grid import blank_grid
from learnloop.planning.steps import Purpose, Step
from learnloop.render import STYLE
from learnloop.reports.overview import next_session
from learnloop.reports.paper import lay_out, step_label
from learnloop.reports.publishing import StrPath, page_path, publish, render
from learnloop.reports.sheet import CODE_CHARS, Sheet
from learnloop.reports.words import shell_word
from learnloop.reports.worksheet import check_length, drawn_questions, papers_values, plan_sheet, sheet_of
from learnloop.text import count_of, listed

# A year group, and three pages each.
MAX_SHEETS, MAX_PACK_PROBLEMS = 200, 36
SCHOOL_DAYS = 5
MEANINGS_SHOWN = 4


class Copy(NamedTuple):
    """One sheet of a pack."""

    learner: Learner
    sheet: Sheet
    steps: list[Step]


@dataclass(frozen=True, slots=True)
class Pack:
    copies: list[Copy]
    reach: str = ""
    """Of a quiz that has just been made, how much of its topic it covers."""

    @property
    def first(self) -> Copy:
        return self.copies[0]

    @property
    def is_quiz(self) -> bool:
        """Every copy has the same questions, and all are there to find mistakes."""
        entries = self.first.sheet.entries
        same = all(each.sheet.entries == entries for each in self.copies)
        return same and all(each.purpose == Purpose.PROBE for each in entries)

    @property
    def kind(self) -> str:
        if self.first.sheet.day:
            return "A week's worksheets"
        if not self.is_quiz:
            return "Worksheets"
        skills = self.first.learner.curriculum.skills
        asked = (skills[step.problem.skill] for step in self.first.steps if step.problem.skill in skills)
        topics = Counter(skill.topic for skill in asked if skill.topic)
        return "Quiz" + f" on {listed([topic for topic, _ in topics.most_common(2)])}" * bool(topics)

    @property
    def title(self) -> str:
        learner = self.first.learner
        return f"{self.kind} for {learner.name if self.first.sheet.day else learner.group or 'everyone'}"

    @property
    def longest(self) -> int:
        return max(len(each.steps) for each in self.copies)


class Written(NamedTuple):
    path: Path
    key: Path
    grid: Path


def class_pack(pupils: Sequence[Learner], problems: int, at: datetime, quiz: str | None = None) -> Pack:
    """Each pupil's own next problems or, with a topic for a `quiz`, the same questions for all."""
    _check_size(len(pupils), problems)
    same = None if quiz is None else quiz_for(pupils, quiz, problems, at)
    plans = [same.steps if same else plan_sheet(each, problems, at) for each in pupils]
    id = os.urandom(6).hex()
    named = zip(pupils, distinct_names(list(pupils)), plans, strict=True)
    return Pack(
        [_copy(pupil, name, id, steps, at) for pupil, name, steps in named], _reach(same) if same else ""
    )


def week_pack(learner: Learner, problems: int, at: datetime) -> Pack:
    _check_size(SCHOOL_DAYS, problems)
    ids: dict[str, str] = {}
    while len(ids) < SCHOOL_DAYS:
        id = os.urandom(6).hex()
        ids[id[:CODE_CHARS]] = id
    days = zip(ids.values(), plan_days(learner, SCHOOL_DAYS, problems, next_session(at)), strict=True)
    return Pack([_copy(learner, learner.name, id, steps, at, day) for day, (id, steps) in enumerate(days, 1)])


def keep_pack(pack: Pack, at: datetime) -> None:
    keep_sheets(((each.learner, each.sheet.id, each.steps) for each in pack.copies), at)


def kept_class_pack(pupils: Sequence[Learner], id: str) -> Pack | None:
    """Those of the class who were given this sheet."""
    named = zip(pupils, distinct_names(list(pupils)), strict=True)
    found = ((pupil, name, kept_sheet(pupil, id)) for pupil, name in named)
    copies = [_copy(pupil, name, id, kept.steps, kept.at) for pupil, name, kept in found if kept]
    return Pack(copies) if copies else None


def kept_class_packs(pupils: Sequence[Learner], limit: int) -> list[Pack]:
    """The latest, newest first. A sheet that only one pupil has is on their own page."""
    holders, made = Counter[str](), dict[str, datetime]()
    for pupil in pupils:
        times = sheet_times(pupil, SCHOOL_DAYS * limit)
        holders.update(times.keys())
        made |= times
    shared = [id for id, count in holders.items() if count >= min(2, len(pupils))]
    latest = sorted(shared, key=made.__getitem__, reverse=True)[:limit]
    return list(filter(None, (kept_class_pack(pupils, id) for id in latest)))


def kept_week_pack(learner: Learner, ids: Iterable[str]) -> Pack | None:
    kept = filter(None, (kept_sheet(learner, id) for id in list(ids)[:SCHOOL_DAYS]))
    copies = [
        _copy(learner, learner.name, each.id, each.steps, each.at, day) for day, each in enumerate(kept, 1)
    ]
    return Pack(copies) if copies else None


def beside(path: Path) -> Written:
    return Written(path, path.with_stem(f"{path.stem}-key"), path.with_name(f"{path.stem}-answers.csv"))


def write_pack(pack: Pack, path: StrPath, at: datetime) -> Written:
    """The sheets, their key, and an empty grid for their answers."""
    files = beside(page_path(path))
    if files.grid.exists():
        raise InvalidInput(f"{files.grid} is there already, and may hold answers; choose another name.")
    command = {"file": shell_word(files.path.name), "grid": shell_word(files.grid.name)}
    pages = {
        files.grid: blank_grid([(each.sheet.learner, each.sheet.code) for each in pack.copies], pack.longest),
        files.key: render("pack_key.html", **pack_key_values(pack), **command),
        files.path: render("worksheet.html", **pack_values(pack)),
    }
    publish(pack.first.learner, pages)
    # As for one worksheet, the files hold the sheets too.
    with suppress(StorageError):
        keep_pack(pack, at)
    return files


def pack_values(pack: Pack) -> dict[str, object]:
    """What the template worksheet.html is filled with."""
    # A younger pupil's questions may come with more help, but a quiz is the same for all.
    grades = [(pack.first if pack.is_quiz else each).learner.grade for each in pack.copies]
    papers = [
        lay_out(each.learner.curriculum, each.steps, grade)
        for each, grade in zip(pack.copies, grades, strict=True)
    ]
    return papers_values(pack.title, [each.sheet for each in pack.copies], papers)


def pack_key_values(pack: Pack) -> dict[str, object]:
    """What the template pack_key.html is filled with."""
    learner, steps = pack.first.learner, pack.first.steps if pack.is_quiz else []
    return {
        "pack": pack,
        "sheets": [each.sheet for each in pack.copies],
        "step_label": step_label,
        "questions": drawn_questions(learner, steps),
        "meanings": [_meanings(learner.curriculum, step.problem) for step in steps],
        "block_style": STYLE,
    }


def _reach(quiz: Quiz) -> str:
    if not quiz.checked:
        return "This quiz will show who gets these right, but it can name no mistake."
    said = f"This quiz looks for {count_of(len(quiz.checked), 'known mistake')}."
    if not quiz.left:
        return said
    return (
        f"{said} It has no room for {len(quiz.left)} more in this topic, so it may miss some pupils. "
        "Once its answers are in, another quiz on the topic will look for others."
    )


def _check_size(sheets: int, problems: int) -> None:
    check_length(problems)
    if sheets > MAX_SHEETS or problems > MAX_PACK_PROBLEMS:
        raise InvalidInput(
            f"One file holds at most {MAX_SHEETS} sheets, of at most {MAX_PACK_PROBLEMS} problems."
        )


def _copy(learner: Learner, name: str, id: str, steps: list[Step], at: datetime, day: int = 0) -> Copy:
    """It always has the learner's id, so that one change of name does not hold up a whole class's answers."""
    facts = {"id": id, "learner": name, "learner_id": learner.id, "day": day}
    return Copy(learner, sheet_of(learner, steps, at).model_copy(update=facts), steps)


def _meanings(curriculum: Curriculum, problem: Problem) -> list[tuple[str, Misconception]]:
    """The commonest wrong answers, each with its commonest cause."""
    rules = map(curriculum.misconceptions.__getitem__, curriculum.subject.rules_for(problem))
    found: dict[str, Misconception] = {}
    for rule in sorted(rules, key=lambda rule: -rule.prevalence):
        for answer in curriculum.subject.follow(problem, (rule.id,))[:1]:
            found.setdefault(answer, rule)
    return list(found.items())[:MEANINGS_SHOWN]
