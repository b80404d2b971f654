"""One learner's log, with their record kept in step."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from heapq import merge
from itertools import chain, islice
from typing import Literal, NamedTuple

from learnloop import clock
from learnloop.curriculum.values import Currency
from learnloop.engine.corrections.events import correction_for
from learnloop.engine.corrections.history import HistoryEntry, history_of
from learnloop.engine.intake.recording import EventFactory, stamp
from learnloop.engine.store.replay import Replay
from learnloop.errors import InvalidInput, LearnloopError, UnknownLearner
from learnloop.explaining.trace import Effect
from learnloop.log import caches
from learnloop.log.codec import same_content
from learnloop.log.corrections import Corrections
from learnloop.log.events import (
    NO_CEILING,
    Answered,
    Attempt,
    Correction,
    CourseEvent,
    Done,
    Event,
    Profile,
    SessionEvent,
)
from learnloop.log.journal import Journal
from learnloop.log.merging import conflict
from learnloop.log.roster import Roster
from learnloop.log.rows import (
    MICROSECOND,
    NO_CURRICULUM,
    START,
    Head,
    content_of,
    micros,
    position_of,
    time_of,
)
from learnloop.state.assessment import Assessment, assess
from learnloop.state.beliefs import Beliefs
from learnloop.state.fold import Fold
from learnloop.state.record import LearnerRecord
from learnloop.text import quoted

# A snapshot costs about as much as a few records, and this many events replay in a few milliseconds.
SNAPSHOT_EVENTS = 100
# Many times a commit. A write that takes longer is waiting for someone else's lock.
STALLED_SECONDS = 0.05


class Appended(NamedTuple):
    event: Event
    """As it is stored."""
    is_new: bool
    assessment: Assessment | None = None
    """What `Fold.apply` returned; None if the event was not folded at once, as when it is back-dated."""
    head: Head | None = None
    """Where the log ends, if the event is new."""


class LearnerLog:
    def __init__(
        self, journal: Journal, fold: Fold, source: str, on_use: Callable[["LearnerLog"], None]
    ) -> None:
        self.journal = journal
        self.fold = fold
        """It is replaced when a misconception is adopted."""
        self._curriculum = fold.curriculum.name
        self.source = source
        self._on_use = on_use
        self._lock = threading.RLock()
        self._replay: Replay | None = None
        self._being_read: Replay | None = None
        self._wrote = False
        self._writing_since: float | None = None

    @property
    def factory(self) -> EventFactory:
        """Makes events for this log."""
        return EventFactory(self.fold.curriculum, self.source)

    def now(self) -> datetime:
        """The present or, if the clock has been set back, just after the last thing that it stamped here."""
        now = clock.now()
        # A clock that was out by more than this is not waited for, since no day would pass meanwhile.
        ahead = micros(now), micros(now + clock.FUTURE_LIMIT)
        latest = self.journal.latest_stamp(self._curriculum, self.source, *ahead)
        return now if latest is None else time_of(latest + 1)

    def profile(self) -> tuple[int | None, str | None]:
        """The grade and the time zone."""
        with self._reading() as replay:
            corrections = replay.corrections
            return corrections.grade, corrections.timezone

    def promoted_at(self) -> datetime | None:
        """When the grade was last changed from an earlier one."""
        with self._reading() as replay:
            return replay.corrections.promoted_at

    def ceiling(self) -> int | None:
        with self._reading() as replay:
            return replay.corrections.ceiling

    def units(self) -> tuple[Currency, bool]:
        """The currency, and whether only metric units are wanted."""
        with self._reading() as replay:
            corrections = replay.corrections
            return corrections.currency, corrections.metric

    @contextmanager
    def learner_record(self, at: datetime | None = None) -> Iterator[LearnerRecord]:
        """What the evidence up to `at` folds to, or all of it. Only read it, and only within the block."""
        with self._reading() as replay:
            yield replay.learner_record(at)

    @contextmanager
    def beliefs(self, at: datetime | None = None) -> Iterator[Beliefs]:
        """What is believed at `at`, or now. As for `learner_record`, use it only within the block."""
        at = None if at is None else clock.in_utc(at)
        with self.learner_record(at) as record:
            yield self.fold.beliefs(record, at or clock.now())

    def corrections(self) -> Corrections:
        return self.journal.corrections(self.journal.head().seq)

    def answered(self, event: Answered, append: Callable[[Event], Appended]) -> Assessment:
        """Log an answer through `append`, and give what is made of it."""
        with self._record_for(event) as record:
            appended = append(event)
            if appended.is_new:
                # One that is back-dated has no assessment yet: it waits for the next replay.
                return appended.assessment or self._assessed(record, event)
        return self.assessment(replace(event, at=appended.event.at))

    def assessment(self, event: Answered) -> Assessment:
        """What is made of a logged answer, which must not count as evidence for its own cause."""
        with self._reading() as replay:
            return replay.assessment(event.id) or self._assessed(
                replay.learner_record(event.at - MICROSECOND), event
            )

    def evidence_on(self, id: str, at: datetime | None) -> list[tuple[Event, Effect]]:
        """The events up to `at` that bore on a skill or a misconception, each with what it did."""
        with self._reading() as replay:
            effects = replay.effects_on(id, at)
        events = self.journal.get_many(effect.event for effect in effects)
        return [(events[effect.event], effect) for effect in effects]

    @contextmanager
    def _record_for(self, event: Event) -> Iterator[LearnerRecord]:
        """As `learner_record`, to judge an event that is about to be appended.

        For a back-dated event it may leave out those back-dated before it, so that a run costs one replay.
        """
        with self._lock:
            replay = self._noticed()
            is_late = event.at != event.recorded_at and replay.has_later(event)
            yield replay.record_at_hand() if is_late else replay.learner_record()

    def append(
        self, event: Event, *, any_time: bool = False, check: Callable[[Head], None] | None = None
    ) -> Appended:
        """Log an event durably, unless its id is there. `any_time` says that the caller gave no time.

        `check` is called once other writers are locked out, and may raise to log nothing.
        """
        journal = self.journal
        with self._lock:
            replay = self._at_hand() or self._noticed()
            with self._writing(), journal.database.writing():
                head = journal.head(lock=True)
                if check:
                    check(head)
                if (known := journal.get(event.id)) is not None:
                    if not same_content(known, event, any_time=any_time):
                        raise conflict(journal.name, event.id)
                    return Appended(known, False)
                is_next = replay.is_next(event, head)
                if any_time and not is_next:
                    # Another writer got in first, or the clock was set back. This keeps the log in order.
                    now = max(stamp(event.source)["at"], self.now())
                    event = replace(event, at=now, recorded_at=now)
                    is_next = replay.is_next(event, head)
                head = journal.extend(head, [content_of(event)])
                if isinstance(event, Correction):
                    caches.drop_shares(journal)
            self._wrote = True
            assessment = None
            if is_next:
                assessment = replay.take_next(event, head)
                if (due := replay.unsaved >= SNAPSHOT_EVENTS) or replay.share_is_stale():
                    # The event is safe, so a cache that cannot be written is no reason to fail.
                    with suppress(LearnloopError), self._writing():
                        replay.save(snapshots=due)
            return Appended(event, True, assessment, head)

    def append_all(self, events: Sequence[Event]) -> dict[str, Assessment]:
        """As `append`, in one commit. Gives what was made of each answer that counts, by id."""
        journal = self.journal
        with self._lock:
            with self._writing(), journal.database.writing():
                head = journal.head(lock=True)
                stored, new = journal.get_many(event.id for event in events), []
                now, present = self.now(), clock.now()
                for event in events:
                    if event.id not in stored:
                        if now > present and event.at == event.recorded_at:
                            now += MICROSECOND
                            event = replace(event, at=now, recorded_at=now)
                        stored[event.id] = event
                        new.append(event)
                    elif not same_content(stored[event.id], event, any_time=event.at == event.recorded_at):
                        raise conflict(journal.name, event.id)
                if new:
                    journal.extend(head, map(content_of, new))
                    self._wrote = True
            replay = self._noticed()
            assessments = replay.assessments(list(stored.values()))
            if new and (replay.unsaved >= SNAPSHOT_EVENTS or replay.learner_record().lessons.tallies):
                self.settle()
            return assessments

    def get(self, id: str) -> Event | None:
        return self.journal.get(id)

    def events(self) -> Iterator[Event]:
        """The raw log of every curriculum, in order of arrival."""
        return self.journal.events(self.journal.head().seq)

    def evidence(self, at: datetime | None = None) -> Iterator[CourseEvent]:
        """This curriculum's events up to `at`, in order and with corrections applied."""
        with self._reading() as replay:
            pages = replay.evidence()
        for event in chain.from_iterable(pages):
            if at is not None and event.at > at:
                return
            if not isinstance(event, SessionEvent):
                yield event

    def activities(self, at: datetime | None) -> list[Done]:
        """The ticks up to `at` that still count."""
        with self._reading() as replay:
            ticks = replay.corrections.applied(self.journal.activities(self._curriculum, replay.head.seq))
        return [each for each in ticks if at is None or each.at <= at]

    def recent(self, limit: int, *, skills: Iterable[str] | None = None) -> list[Attempt]:
        """The latest attempts that count, newest first. `skills` goes by the reading made at the time."""
        with self._reading() as replay:
            corrections, upto = replay.corrections, replay.head.seq

        def attempts(skill: str | None) -> Iterator[Attempt]:
            for page in self.journal.backward(self._curriculum, upto, skill=skill):
                yield from (event for event in corrections.applied(page) if isinstance(event, Attempt))

        if skills is None:
            return list(islice(attempts(None), limit))
        known = self.fold.curriculum.skills
        ids = {id for skill in skills for id in (skill, *(known[skill].formerly if skill in known else ()))}
        return list(islice(merge(*map(attempts, ids), key=lambda event: event.order, reverse=True), limit))

    def correct(
        self,
        action: Literal["void", "helped"],
        ids: Iterable[str],
        *,
        session: bool = False,
        note: str | None = None,
    ) -> int:
        """Correct these attempts, or their whole sessions. Gives the number that were not yet corrected."""
        correction = correction_for(self.journal, self.source, action, ids, session=session, note=note)
        if correction is None:
            return 0
        self.append(correction)
        self.settle()
        return len(correction.targets)

    def set_profile(self, profile: Profile, roster: Roster) -> None:
        """Log the profile, unless it says nothing new."""
        journal = self.journal
        with self._lock:
            facts = self._noticed().corrections
            held = {
                "grade": facts.grade,
                "timezone": facts.timezone,
                "ceiling": NO_CEILING if facts.ceiling is None else facts.ceiling,
                "currency": facts.currency,
                "metric": facts.metric,
                "name": journal.name,
                "group": journal.identity.group or "",
            }
            if all(getattr(profile, fact) in (None, value) for fact, value in held.items()):
                return
            with self._writing(), journal.database.writing():
                if profile.name:
                    roster.check_name_is_free(journal, profile.name)
                # A change must come after what it changes, even if that was set by a faster clock.
                earlier = chain.from_iterable(journal.backward(NO_CURRICULUM, journal.head(lock=True).seq))
                last = next((event for event in earlier if isinstance(event, Profile)), None)
                if last and last.at >= profile.at:
                    profile = replace(profile, at=last.at + MICROSECOND)
                self.append(profile)
                roster.relabel(journal)

    def counting(self, events: list[Attempt]) -> list[Attempt]:
        """Those of the attempts that still count, as they count."""
        with self._reading() as replay:
            return replay.corrections.applied(events)

    def history(self, after: str | None = None, limit: int | None = None) -> list[HistoryEntry]:
        """The log, oldest first, and whether it still counts: all, or so many entries after this one."""
        last = None if after is None else self.get(after)
        if after is not None and last is None:
            raise InvalidInput(f"The history has no entry {quoted(after)}; start again without 'after'.")
        with self._reading() as replay:
            corrections, upto = replay.corrections, replay.head.seq
        events = self.journal.in_order(upto, position_of(last) if last else START)
        return list(islice(history_of(events, corrections, self.fold), limit))

    def pooled_lessons(self) -> dict[str, tuple[float, float]]:
        """Successes and trials by kind of lesson, over the rest of the group, in this curriculum."""
        return caches.pooled_lessons(self.journal, self._curriculum)

    def settle(self) -> None:
        """Bring the stored caches up to date, if the database allows."""
        with self._lock, suppress(LearnloopError):
            replay = self._noticed()
            replay.learner_record()
            with self._writing():
                replay.save()
            self._wrote = False

    def close(self) -> None:
        with self._lock, suppress(UnknownLearner):
            replay, self._replay = self._at_hand(), None
            if replay and (self._wrote or replay.unsaved >= SNAPSHOT_EVENTS):
                replay.notice()
                replay.leave()

    def release(self) -> None:
        """Let go of the record; it is read again when wanted. A thread that is using it keeps its own."""
        self._replay = None

    def _assessed(self, record: LearnerRecord, event: Answered) -> Assessment:
        return assess(self.fold.beliefs(record, event.at), event)

    @contextmanager
    def _reading(self) -> Iterator[Replay]:
        """The record in hand or, while its holder waits for the database, a spare one from the snapshots."""
        locked = self._lock.acquire(blocking=False)
        while not locked and not self._is_stalled():
            locked = self._lock.acquire(timeout=STALLED_SECONDS)
        if not locked:
            spare = Replay(self.journal, self.fold)
            spare.notice()
            yield spare
            return
        outer = self._being_read
        try:
            # A read within a read sees the same moment, and need not ask the database again.
            self._being_read = outer or self._noticed()
            yield self._being_read
        finally:
            self._being_read = outer
            self._lock.release()

    def _is_stalled(self) -> bool:
        since = self._writing_since
        return since is not None and time.monotonic() - since > STALLED_SECONDS

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Goes round whatever may wait for the database while it holds the lock."""
        before, self._writing_since = self._writing_since, self._writing_since or time.monotonic()
        try:
            yield
        finally:
            self._writing_since = before

    def _at_hand(self) -> Replay | None:
        replay = self._replay
        return replay if replay and replay.fold is self.fold else None

    def _noticed(self) -> Replay:
        replay = self._replay = self._at_hand() or Replay(self.journal, self.fold)
        self._on_use(self)
        replay.notice()
        return replay
