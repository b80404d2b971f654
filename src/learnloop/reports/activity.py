"""A stretch of a child's practice: its totals, a few sentences on it, and a log of its days."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from learnloop.curriculum.values import Skill
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.engine.reports.practice_days import PracticeDay
from learnloop.engine.reports.standards import ActivityState, StandardState, Year
from learnloop.explaining.wording import some_of
from learnloop.reports.on_track import time_spent
from learnloop.reports.overview import Overview
from learnloop.reports.words import score
from learnloop.simulation.demo import SIMULATED
from learnloop.text import count_of, mid_sentence

WEEK = timedelta(days=7)
SKILLS_NAMED, CHANGES_NAMED = 3, 2
# A month of days fits a page. A longer record goes by the week.
MOST_DAYS_LISTED = 31

_NEWS = {
    MisconceptionStatus.CONFIRMED: "One mistake turned out to be a habit",
    MisconceptionStatus.RESOLVING: "One mistake has stopped for now",
    MisconceptionStatus.RESOLVED: "One mistake has stayed away after a gap",
    MisconceptionStatus.RELAPSED: "An old mistake has come back",
}


@dataclass(frozen=True, slots=True)
class Tally:
    days: tuple[PracticeDay, ...]

    @property
    def right(self) -> int:
        return sum(each.right for each in self.days)

    @property
    def wrong(self) -> int:
        return sum(each.wrong for each in self.days)

    @property
    def skipped(self) -> int:
        return sum(each.skipped for each in self.days)

    @property
    def answered(self) -> int:
        return self.right + self.wrong

    @property
    def total(self) -> int:
        return self.answered + self.skipped


class Activity:
    """The days from `since`, or all of them."""

    def __init__(self, overview: Overview, since: date | None) -> None:
        self.since = since
        self.days = [each for each in overview.progress.days if since is None or each.day >= since]
        self.simulated = any(SIMULATED in each.sources for each in overview.progress.days)
        self._overview = overview

    def between(self, first: date, last: date) -> Tally:
        return Tally(tuple(each for each in self.days if first <= each.day <= last))

    def summary(self) -> Iterator[str]:
        """Of the days from `since`, or else of the last seven."""
        overview = self._overview
        name, first = overview.learner.name, self.since or overview.today - WEEK + timedelta(days=1)
        this, length = self.between(first, overview.today), (overview.today - first).days + 1
        span = f"these {length:,} days" if self.since else "the last 7 days"
        if this.days:
            result = score(this.right, this.answered, this.skipped)
            yield f"{name} practised on {len(this.days):,} of {span}: {result}."
        else:
            yield f"{name} has not practised in {span}."
        if self.since and this.days:
            yield f"That is {time_spent(this.days)}."
        before = self.between(first - WEEK, first - timedelta(days=1))
        if before.answered:
            yield f"The week before, it was {score(before.right, before.answered)}."
        if mastered := [skill.name for _, skill in self.mastered(first)][::-1]:
            yield f"Newly mastered, {count_of(len(mastered), 'skill')}: {some_of(mastered, SKILLS_NAMED)}."
        changed = [
            found.state
            for found in overview.mistakes
            if found.state.status in _NEWS and found.state.changes[-1].at.date() >= first
        ]
        for found in changed[:CHANGES_NAMED]:
            yield f"{_NEWS[found.status]}: {mid_sentence(found.name)}."

    def mastered(self, first: date) -> list[tuple[date, Skill]]:
        """Of the skills that are mastered now, those that became so from this day on, in that order."""
        skills, states = self._overview.curriculum.skills, self._overview.state.skills
        found = [
            (state.mastered_at.date(), skills.get(id) or Skill(id, state.name, 0))
            for id, state in states.items()
            if state.mastered_at and state.mastered_at.date() >= first
        ]
        return sorted(found, key=itemgetter(0))

    def standards_met(self) -> list[StandardState]:
        """Of any grade, those that became secure in these days and still are, in that order."""
        met = (each for year in self._years for each in year.standards if self._covers(each.secure_on))
        return sorted(met, key=attrgetter("secure_on"))

    def activities_done(self) -> list[ActivityState]:
        done = {each for year in self._years for each in year.activities if self._covers(each.done_on)}
        return sorted(done, key=attrgetter("done_on", "activity.id"))

    def _covers(self, day: date | None) -> bool:
        return day is not None and day >= (self.since or day)

    @cached_property
    def _years(self) -> list[Year]:
        overview = self._overview
        grades = sorted({each.grade for each in overview.curriculum.coverage.standards.values()})
        return list(map(overview.year_of, grades))

    def log(self) -> Iterator[tuple[date, Tally, list[str]]]:
        """A row for each day of work, or each week from its Monday, with its topics, most worked first."""
        skills = self._overview.curriculum.skills
        for start, days in groupby(self.days, self._row_start):
            tally, topics = Tally(tuple(days)), Counter[str]()
            for id, problems in chain.from_iterable(each.skills.items() for each in tally.days):
                topics[(skills[id].topic or skills[id].name) if id in skills else id] += problems
            yield start, tally, [topic for topic, _ in topics.most_common()]

    @property
    def by_week(self) -> bool:
        return len(self.days) > MOST_DAYS_LISTED

    def _row_start(self, each: PracticeDay) -> date:
        monday = each.day - timedelta(days=each.day.weekday())
        return max(monday, self.since or monday) if self.by_week else each.day
