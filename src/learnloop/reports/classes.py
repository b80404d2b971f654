"""A `ClassOverview` in a teacher's words. The terminal, the class page and the printed report all show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from textwrap import TextWrapper
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.engine.classes.enrolling import Enrolled
from learnloop.engine.classes.overview import ClassOverview, Pupil, PupilExample, SharedMistake
from learnloop.engine.classes.together import ClassScript, pupils_of
from learnloop.engine.core import Engine
from learnloop.engine.learner import Learner
from learnloop.engine.reports.queries import distinct_names, focus_in_force, goal_aimed_at
from learnloop.errors import InvalidInput
from learnloop.explaining.wording import grade_name, some_of
from learnloop.program import program
from learnloop.reports.packs import MAX_SHEETS
from learnloop.reports.publishing import StrPath, page_path, publish, render
from learnloop.reports.report import report_values
from learnloop.reports.words import followed, long_date, shell_word, when
from learnloop.text import count_of, listed, mid_sentence, printable

# A teacher can take about this many small groups in a week.
GROUPS_SHOWN, SKILLS_SHOWN = 5, 3
NAMES_SHOWN = 40
LIKELY_MEANS = '"Likely" means seen at least twice lately, but not often enough to be sure.'


class Line(NamedTuple):
    pupil: Pupil
    text: str


class ClassView:
    def __init__(self, overview: ClassOverview, curriculum: Curriculum) -> None:
        self.overview, self.curriculum = overview, curriculum
        self.pupils = {each.id: each for each in overview.pupils}
        self.has_work = any(each.last_worked for each in overview.pupils)
        shared = [each for each in overview.to_teach if self.size(each) > 1]
        self.groups = (shared or list(overview.to_teach))[:GROUPS_SHOWN]

    @property
    def heading(self) -> str:
        worked = len(self.pupils) - len(self.overview.not_practised)
        return f"{count_of(len(self.pupils), 'pupil')}; {worked:,} worked in the last 7 days."

    @staticmethod
    def size(mistake: SharedMistake) -> int:
        return len(mistake.confirmed) + len(mistake.likely)

    def names(self, ids: Iterable[str]) -> str:
        return ", ".join(self.pupils[id].name for id in ids)

    def example(self, example: PupilExample) -> str:
        wrote = f"{self.pupils[example.learner].name} wrote {example.answer}"
        return followed(example.problem, wrote + f" instead of {example.right}" * bool(example.right))

    def others(self) -> list[Line]:
        """The mistakes that are in none of the groups."""
        shown = {each.id for each in self.groups}
        left = ((pupil, [id for id in pupil.mistakes if id not in shown]) for pupil in self.pupils.values())
        return [Line(pupil, self.mistakes(pupil, ids)) for pupil, ids in left if ids]

    def mistakes(self, pupil: Pupil, ids: Sequence[str]) -> str:
        sure = self.overview.mistakes
        return some_of([self._name(id) + " (likely)" * (pupil.id not in sure.get(id, ())) for id in ids], 2)

    def hard_skills(self) -> list[tuple[str, list[str]]]:
        """Each one's name, with the pupils who missed it in their latest work."""
        recent = [each for each in self.pupils.values() if each.id not in self.overview.not_practised]
        misses = Counter(skill for pupil in recent for skill in pupil.missed)
        # A few pupils miss any question.
        fewest = max(2, len(recent) / 3)
        return [
            (self._name(skill), [each.id for each in recent if skill in each.missed])
            for skill, count in misses.most_common(SKILLS_SHOWN)
            if count >= fewest
        ]

    def needing_help(self) -> Iterator[Line]:
        for pupil in map(self.pupils.__getitem__, self.overview.needs_help):
            if pupil.needs_help:
                yield Line(pupil, f"stuck on '{mid_sentence(self._name(pupil.needs_help[0]))}'")
            else:
                yield Line(pupil, f"{self.score(pupil)} right, and no known mistake explains it")

    def not_practising(self) -> Iterator[Line]:
        for pupil in map(self.pupils.__getitem__, self.overview.not_practised):
            yield Line(pupil, self.last_worked(pupil))

    def last_worked(self, pupil: Pupil) -> str:
        return when(pupil.last_worked, self.overview.day) if pupil.last_worked else "not yet"

    @staticmethod
    def score(pupil: Pupil) -> str:
        return f"{pupil.right} of {pupil.asked}" if pupil.asked else ""

    def _name(self, id: str) -> str:
        found = self.curriculum.misconceptions.get(id) or self.curriculum.skills.get(id)
        return found.name if found else id


def class_lines(view: ClassView, width: int, options: str = "") -> Iterator[tuple[str, bool]]:
    """Each with whether it is a heading. `options` go at the end of the commands that it suggests."""

    def line(text: str, indent: str = "  ", rest: str = "    ") -> tuple[str, bool]:
        return TextWrapper(width, indent, rest, break_on_hyphens=False).fill(printable(text)), False

    overview, deep = view.overview, (" " * 5, " " * 7)
    group = f"--group {shell_word(overview.group)}"
    yield f"{overview.group}, {overview.curriculum}: {view.heading}", True
    if not view.has_work:
        yield "\nThere is no work yet. To start with a quiz:", False
        yield f"  {program()} worksheet {group} --quiz TOPIC{options}", False
        return
    yield "\nTeach next", True
    if not view.groups:
        yield line("No mistake has shown itself twice.")
    for number, each in enumerate(view.groups, 1):
        yield line(f"{each.name} ({count_of(view.size(each), 'pupil')})", f"{number:>3}. ", deep[0])
        for label, ids in (("Confirmed", each.confirmed), ("Likely", each.likely)):
            yield from [line(f"{label}: {view.names(ids)}", *deep)] * bool(ids)
        yield from (line(view.example(example), *deep) for example in each.examples[:2])
        yield f"{deep[0]}{program()} teach {group} {shell_word(each.id)} --script{options}", False
    idle = ", ".join(f"{pupil.name} ({text})" for pupil, text in view.not_practising())
    sections = {
        "Other mistakes": [f"{pupil.name}: {text}" for pupil, text in view.others()],
        "Also missed in the latest work": [f"{name}: {view.names(ids)}" for name, ids in view.hard_skills()],
        "Needs help": [f"{pupil.name}: {text}" for pupil, text in view.needing_help()],
        "No work in 7 days": [idle] * bool(idle),
    }
    for title, texts in sections.items():
        yield from [(f"\n{title}", True)] * bool(texts)
        yield from map(line, texts)
    if any(each.likely for each in overview.to_teach):
        yield f"\n{LIKELY_MEANS}", False


def enrolled_in_words(done: Enrolled, most: int = NAMES_SHOWN) -> Iterator[str]:
    for lead, names in (("Added", done.added), ("Updated", done.changed)):
        if names:
            where = _some(done.groups, most)
            yield f"{lead} {count_of(len(names), 'pupil')} in {where}: {_some(names, most)}."
    if done.unchanged:
        yield f"{count_of(len(done.unchanged), 'was', 'were')} there already."
    if done.unlisted:
        yield f"Not on this list, and left in their class: {_some(done.unlisted, most)}."
    if graded := sorted((grade, count) for grade, count in done.grades.items() if grade is not None):
        yield f"{listed([f'{count} in {grade_name(grade)} (Year {grade + 1})' for grade, count in graded])}."
    if ungraded := done.grades[None]:
        yield f"{count_of(ungraded, 'has', 'have')} no grade. Give the list again with a grade."


def _some(names: list[str], most: int) -> str:
    return listed(names if len(names) <= most else [*names[:most], f"{len(names) - most:,} more"])


def aims_in_force(pupils: Sequence[Learner]) -> dict[str, list[str]]:
    """Under "focus" and "goal", a sentence for each that any pupil has."""
    found = {}
    for kind, aim_of, word in (("focus", focus_in_force, "until"), ("goal", goal_aimed_at, "by")):
        aims = Counter((aim.topic, aim.last_day) for aim in map(aim_of, pupils) if aim)
        found[kind] = [
            f"{count_of(count, 'pupil')}: {topic}, {word} {long_date(date.fromordinal(day))}."
            for (topic, day), count in aims.most_common()
        ]
    return found


def script_heading(taught: ClassScript, group: str) -> tuple[str, str]:
    """Whom it is with, and their names."""
    if not taught.held:
        return group, ""
    return f"{count_of(len(taught.pupils), 'pupil')} of {group}", listed(distinct_names(taught.pupils))


def write_class_report(
    engine: Engine, group: str, path: StrPath, *, at: datetime | None = None, since: date | None = None
) -> Path:
    """The class at a glance, and then each pupil's own report, on pages of its own."""
    target = page_path(path)
    html = render("class_report.html", **class_report_values(engine, group, at, since))
    publish(pupils_of(engine, group)[0], {target: html})
    return target


def class_report_values(
    engine: Engine, group: str, at: datetime | None, since: date | None
) -> dict[str, object]:
    """What the template class_report.html is filled with."""
    pupils = pupils_of(engine, group)
    if len(pupils) > MAX_SHEETS:
        raise InvalidInput(f"One file holds the reports of at most {MAX_SHEETS} pupils.")
    own = [report_values(each, at, since) for each in pupils]
    return {
        "view": ClassView(engine.overview(group, at=at), engine.curriculum),
        "likely_means": LIKELY_MEANS,
        "report_style": render("report.html", **own[0], part="style"),
        "reports": [render("report.html", **values, part="body") for values in own],
    }
