"""Which logged homework a text is. A retry is known exactly; a correction is only what a parent calls one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import count
from typing import NamedTuple

from learnloop import clock
from learnloop.curriculum.keyed_text import split_key
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import InvalidInput
from learnloop.formats.homework.layout import KEY
from learnloop.log.events import Attempt, Observation
from learnloop.log.sheet_ids import digest
from learnloop.log.sheets import Answer, Listing, LoggedSheet, list_homework, read_sheet
from learnloop.text import quoted

# Given no day, a correction is for one of the last few weeks' sheets.
SHEETS_OFFERED = 20
_GAP = timedelta(seconds=clock.SESSION_GAP_SECONDS)


def without_keys(text: str) -> str:
    return KEY.sub("", text)


class Work(NamedTuple):
    """A line as the log keeps it."""

    problem: str
    answer: str = ""
    by_hand: tuple[object, ...] = ()
    """A parent's mark, and the skill."""

    @classmethod
    def of(cls, event: Answer) -> "Work":
        if isinstance(event, Observation):
            return cls((event.extra or {}).get("problem", ""), by_hand=(event.correct, *event.skills))
        return cls(event.problem, event.answer if isinstance(event, Attempt) else "")

    @property
    def question(self) -> str:
        """The problem without its key."""
        return (split_key(self.problem) or self)[0]


class HomeworkLog:
    """A learner's homework, as it bears on one text. `at` is a time, a day, or None for now."""

    def __init__(self, log: LearnerLog, text: str, headings: Sequence[str], at: date | None) -> None:
        self._journal, self._zone = log.journal, clock.zone(log.profile()[1])
        self._at, self._title = at, digest(3, *headings)
        if isinstance(at, date) and not isinstance(at, datetime):
            at = clock.on_date(at, self._zone)
        self.when = clock.event_time(at)
        # A key is the parent's, so a text that gains one is still the same work.
        self.fingerprint = digest(4, log.fold.curriculum.opened_as, without_keys(text).split())
        self.corrections = log.corrections()
        self._all = list_homework(self._journal)
        own = [each for each in self._all.values() if each.curriculum == log.fold.curriculum.name]
        self._listed = sorted(own, key=lambda each: each.entered, reverse=True)

    def new_id(self) -> str:
        """The same on every computer, for one text on one day."""
        day = self._day(self.when)
        ids = (f"{self._title}{self.fingerprint}{digest(3, day, serial)}" for serial in count())
        return next(id for id in ids if id not in self._all)

    def retried(self, work: Sequence[Work]) -> LoggedSheet | None:
        """The sheet that was entered for this time with this very text, or stands with this very work."""
        for sheet in map(self._read, filter(self._is_same_time, self._listed)):
            if self._was_typed_so(sheet) or (
                sheet.id.startswith(self._title)
                and Counter(map(Work.of, sheet.lines.values())) == Counter(work)
            ):
                return sheet
        return None

    def named(self, id: str) -> LoggedSheet:
        for listing in self._listed:
            if listing.id == id:
                return self._read(listing)
        raise InvalidInput(f"No homework in this subject has the id {quoted(id)}.")

    def offered(self, work: Sequence[Work]) -> list[tuple[LoggedSheet, int]]:
        """What a parent may mean to correct, likeliest first, each with how many problems it shares."""
        day = self._day(self.when)
        listed = [each for each in self._listed if not self._at or self._day(each.at) == day]
        questions, lines = Counter(each.question for each in work), Counter(work)
        ranked = []
        for listing in listed[:SHEETS_OFFERED]:
            sheet = self._read(listing)
            logged = list(map(Work.of, (sheet.lines or sheet.gone).values()))
            shared = (Counter(each.question for each in logged) & questions).total()
            is_alike = 2 * shared > max(len(logged), len(work))
            rank = (
                self._is_same_time(listing) and self._was_typed_so(sheet) and self._counts(sheet),
                # Of a drill that is done daily, the latest is meant.
                self._day(listing.at) if is_alike else 0,
                is_alike and self._counts(sheet),
                shared / (len(logged) + len(work)),
                (Counter(logged) & lines).total(),
            )
            ranked.append((rank, sheet, shared))
        return [
            (sheet, shared) for _, sheet, shared in sorted(ranked, key=lambda each: each[0], reverse=True)
        ]

    def to_correct(self, work: Sequence[Work]) -> LoggedSheet:
        """With no problem in common, only the same answers in the same order show which sheet is meant."""
        for sheet, shared in self.offered(work):
            answers = [Work.of(each).answer for each in sheet.lines.values()]
            if shared or answers == [each.answer for each in work]:
                return sheet
        raise InvalidInput(
            f"No homework {'of that day' if self._at else 'entered lately'} has any of these problems, so "
            "nothing was replaced. Leave out --replace for new work, or give the sheet's day with --at."
        )

    def new_time(self, sheet: LoggedSheet) -> datetime | None:
        """The time that was given, if it is on another day than the sheet."""
        return self.when if self._at and self._day(sheet.at) != self._day(self.when) else None

    def _counts(self, sheet: LoggedSheet) -> bool:
        return not all(map(self.corrections.removes, sheet.lines.values()))

    def _was_typed_so(self, sheet: LoggedSheet) -> bool:
        return sheet.id[len(self._title) :].startswith(self.fingerprint) or any(
            each.fingerprint == self.fingerprint and sheet.id in each.sheets
            for each in self.corrections.replacements
        )

    def _is_same_time(self, sheet: Listing) -> bool:
        if isinstance(self._at, datetime):
            return abs(sheet.at - self.when) <= _GAP
        return self._day(sheet.at) == self._day(self.when) or (
            not self._at and timedelta() <= self.when - sheet.at <= _GAP
        )

    def _day(self, at: datetime) -> int:
        return clock.local_day(at, self._zone)

    def _read(self, listing: Listing) -> LoggedSheet:
        return read_sheet(self._journal, self.corrections, listing)


def counterparts(sheet: LoggedSheet, work: Mapping[int, Work], typed: Mapping[int, Work]) -> dict[int, str]:
    """By place in the text, the sheet's line that it repeats or corrects. `typed` has every line, unread."""
    found: dict[int, str] = {}

    def pair(lines: Mapping[str, Answer], work: Mapping[int, Work], key: Callable[[Work], object]) -> None:
        taken, free = set(found.values()), dict[object, list[str]]()
        for line in (line for line in lines if line not in taken):
            free.setdefault(key(Work.of(lines[line])), []).append(line)
        for place, each in work.items():
            if place not in found and key(each) and free.get(key(each)):
                found[place] = free[key(each)].pop(0)

    for lines in (sheet.lines, sheet.gone):
        pair(lines, work, lambda each: each)
        pair(lines, work, lambda each: each.question)
        by_hand = {line: each for line, each in lines.items() if isinstance(each, Observation)}
        pair(by_hand, typed, lambda each: each.problem)
    # The problem itself was mistyped.
    pair(sheet.lines, work, lambda each: each.answer)
    return found
