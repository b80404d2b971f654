"""Where state changes: each event, in order, moves a record forward. Time comes only from the events."""

import json
from datetime import datetime
from importlib.metadata import version
from zlib import crc32

from learnloop import clock
from learnloop._version import __version__
from learnloop.curriculum.course import NO_SKILL, Curriculum
from learnloop.diagnosis.causes import Kind
from learnloop.diagnosis.evidence import MEAN_USE
from learnloop.diagnosis.mistakes import LIVE, STOPPED, MisconceptionStatus, Sighting
from learnloop.diagnosis.second_try import weigh_second_try
from learnloop.log.events import (
    Answered,
    Asked,
    Attempt,
    CourseEvent,
    Direction,
    Observation,
    SecondTry,
    SessionEvent,
    Skip,
    StepTry,
    Suspicion,
    Taught,
)
from learnloop.log.sheet_ids import sheet_of
from learnloop.state import skills
from learnloop.state.assessment import Assessment, assess, read
from learnloop.state.beliefs import Beliefs
from learnloop.state.due import recheck_day
from learnloop.state.hard_steps import note_step
from learnloop.state.lessons import HINT, ON_MISTAKE, ON_SKILL
from learnloop.state.prior import Prior
from learnloop.state.proficiency import Model, Question
from learnloop.state.record import LearnerRecord, SkillRecord, record_codec
from learnloop.state.settings import Settings
from learnloop.state.spacing import Spacing
from learnloop.state.stint import Turn
from learnloop.state.trouble import ladder_for

# Raise this when the same log would give another record, so that stored snapshots are rebuilt.
FOLD_VERSION = 13
# Patch releases of fsrs change its results.
FSRS_VERSION = version("fsrs")


class Fold:
    """The same events always give the same record. It is updated in place, since copying is the main cost."""

    def __init__(self, curriculum: Curriculum, model: Model, settings: Settings | None = None) -> None:
        self.curriculum = curriculum
        self.model = model
        self.settings = settings or Settings()
        version = f"{__version__}/{FOLD_VERSION}.{crc32(repr(self.settings).encode())}/{FSRS_VERSION}"
        self.stamp = f"{version}/{curriculum.stamp}/{model.stamp}"

    def beliefs(self, record: LearnerRecord, at: datetime) -> Beliefs:
        return Beliefs(self.curriculum, self.model, self.settings, record, at)

    def start(self, grade: int | None, timezone: str | None) -> LearnerRecord:
        try_rate = self.model.rates(self.curriculum.name).learned_by_try
        return LearnerRecord(
            grade, timezone, Prior.starting(self.curriculum, self.settings, grade), try_rate=try_rate
        )

    def dump(self, record: LearnerRecord) -> str:
        return json.dumps(record_codec().dump_python(record), separators=(",", ":"))

    def load(self, text: str) -> LearnerRecord:
        return record_codec().validate_python(json.loads(text))

    def read(self, event: Answered | Observation) -> Assessment:
        """An answer as today's curriculum marks it, without regard to the child."""
        return read(self.curriculum, event)

    def apply(self, record: LearnerRecord, event: CourseEvent) -> Assessment | None:
        """Take in an event. For an answer, gives what was made of it."""
        if isinstance(event, SessionEvent):
            return None
        if isinstance(event, Direction):
            ids = map(self.curriculum.current_id, event.skills)
            attempts = {id: record.skills[id].attempts if id in record.skills else 0 for id in ids}
            record.directions.take(event, attempts, clock.local_day(event.at, clock.zone(record.timezone)))
            for id in attempts if event.action == "script" else ():
                self._taught_at_home(self.beliefs(record, event.at), id)
            return None
        if isinstance(event, Suspicion):
            if event.misconception in self.curriculum.misconceptions:
                day = clock.local_day(event.at, clock.zone(record.timezone))
                record.heard.take(event, day, live=event.misconception in _live(record))
            return None
        if isinstance(event, StepTry):
            for matter in dict.fromkeys((event.skill, event.about or event.skill)) if not event.again else ():
                note_step(record.hard_steps, self.curriculum.current_id(matter), event)
            return None
        on_paper = sheet_of(event.id) is not None
        beliefs = Beliefs(self.curriculum, self.model, self.settings, record, event.at, on_paper)
        if on_paper:
            record.on_paper = beliefs.stint
        else:
            record.stint = beliefs.stint
        record.seed = crc32(b"%d" % beliefs.time, record.seed)
        if isinstance(event, Attempt | Observation):
            return self._answer(beliefs, event)
        if isinstance(event, SecondTry) and not event.passed:
            return self._second_try(beliefs, event)
        if isinstance(event, Taught):
            self._taught(beliefs, event, self.curriculum.current_id(event.skill))
        if isinstance(event, Skip):
            skill = self.curriculum.current_id(event.skill)
            record.skips += 1
            record.skills.setdefault(skill, SkillRecord()).skips += 1
            turn = Turn(skill, event.problem, event.purpose, None, self._taught(beliefs, event, skill))
            record.skills[skill].went_well = False
            skills.missed(beliefs, skill)
            beliefs.stint.take(turn._replace(passed=True), beliefs.time)
        return None

    def _taught_at_home(self, beliefs: Beliefs, matter: str) -> None:
        if matter in self.curriculum.skills:
            skills.taught(beliefs, matter)
        if ladder := beliefs.record.ladders.get(matter):
            ladder.at_home, ladder.at_home_on = ladder.at_home + 1, beliefs.day

    def _answer(self, beliefs: Beliefs, event: Attempt | Observation) -> Assessment:
        record, found = beliefs.record, assess(beliefs, event)
        skill = found.skills[0]
        if skill == NO_SKILL:
            record.attempts += 1
            record.correct += found.correct
            return found
        turn = Turn(skill, correct=found.correct, rushed=found.rushed, item=found.item, proves=found.proves)
        if isinstance(event, Attempt):
            usual = beliefs.skill_record(skill).usual_seconds
            turn = turn._replace(
                problem=event.problem,
                also=found.skills[1:],
                passed=found.correct and event.assisted,
                purpose=event.purpose,
                lapse=not found.correct and beliefs.secure(skill),
                habit=found.diagnosis.kind is Kind.MISCONCEPTION,
                pace=event.seconds / usual if event.seconds and usual else 1.0,
                taught=self._taught(beliefs, event, skill, found.skills[1:]),
            )
        record.attempts += 1
        record.correct += found.correct
        record.rushed += bool(found.rushed)
        if not found.rushed:
            record.unexplained += found.diagnosis.kind is Kind.UNEXPLAINED
            if isinstance(event, Attempt):
                turn = turn._replace(tested=tuple(self._weigh_rules(beliefs, event, found)))
            time, day = (beliefs.time, beliefs.day) if getattr(event, "timed", True) else (None, None)
            weight = self.settings.hinted_weight if found.correct and event.assisted else 1.0
            question = Question(found.skills, found.item, found.difficulty)
            self.model.update(record.summary, question, found.correct, time, day, event.seconds, weight)
            for each in found.skills:
                skills.answered(beliefs, each, event, found)
            record.directions.checked((*found.skills, *turn.tested))
        beliefs.stint.take(turn, beliefs.time)
        return found

    def _second_try(self, beliefs: Beliefs, event: SecondTry) -> Assessment:
        """It is no attempt at any skill. It only tells what kind of miss the first try was."""
        found, stint = assess(beliefs, event), beliefs.stint
        first = next((turn for turn in reversed(stint.turns) if turn.problem == event.problem), None)
        stint.last_at = beliefs.time
        if event.guided:
            return found._replace(skills=())
        if first and first.proves and first.correct is False and found.problem and not found.rushed:
            skills.tried_again(beliefs, found)
            record = beliefs.record
            weigh_second_try(record.mistakes, event.first, found.diagnosis)
            for rule, belief in record.mistakes.rules.items():
                if belief.status in LIVE and rule not in record.ladders:
                    record.mistakes.find_reach(self.curriculum, rule, record.grade)
                    ladder_for(beliefs, rule).missed(beliefs.day)
            record.heard.settle(_live(record))
        return found._replace(skills=())

    def _weigh_rules(self, beliefs: Beliefs, event: Attempt, found: Assessment) -> list[str]:
        """Gives the misconceptions that the problem could have shown."""
        record, problem = beliefs.record, found.problem
        if problem is None or not found.proves or found.diagnosis.wrong_form or found.opaque:
            return []
        seen = Sighting(event.id, beliefs.time, beliefs.day, problem.skill, event.problem, event.answer)
        if found.correct:
            tested = record.mistakes.right(self.curriculum, problem, seen, self._watched(beliefs))
        else:
            tested = record.mistakes.wrong(
                self.curriculum, beliefs.norms, problem, seen, found.diagnosis, record.grade, event.working
            )
        for rule in tested:
            belief = record.mistakes.rules.get(rule)
            # Another wrong answer says nothing of whether this mistake has gone.
            telling = found.correct or (belief is not None and belief.examples[-1].id == seen.id)
            if telling:
                slip, started = beliefs.rates.slip, beliefs.stint.started
                record.lessons.answered(
                    rule, found.correct, 1 - MEAN_USE, slip, started, self.settings.fixed_by_try
                )
            if belief and belief.status in LIVE:
                ladder = ladder_for(beliefs, rule)
                if not found.correct:
                    ladder.missed(seen.day)
            if belief is None or belief.status not in STOPPED:
                record.rechecks.pop(rule, None)
                continue
            if telling:
                record.rechecks.setdefault(rule, Spacing()).note(seen.day, found.correct)
            if belief.status is MisconceptionStatus.RESOLVED and rule in record.ladders:
                del record.ladders[rule]
                record.since_gain = None
        if record.heard.reports:
            heard = record.heard.answered(self.curriculum, record.grade, problem, found.correct, seen.day)
            record.heard.settle(_live(record))
            tested += [rule for rule in heard if rule not in tested]
        return tested

    def _watched(self, beliefs: Beliefs) -> list[str]:
        """The rules worth running on a right answer: a resolved one only when its check is due."""
        return [
            rule
            for rule, belief in beliefs.record.mistakes.rules.items()
            if belief.status is not MisconceptionStatus.RESOLVED
            or belief.window
            or beliefs.day >= (recheck_day(beliefs, rule) or 0)
        ]

    def _taught(self, beliefs: Beliefs, event: Asked, skill: str, also: tuple[str, ...] = ()) -> str | None:
        if not event.lesson or event.lesson == HINT or not event.lesson_about:
            return None
        record, about = beliefs.record, self.curriculum.current_id(event.lesson_about)
        skill = about if about in also else skill
        if about in self.curriculum.misconceptions:
            held = record.mistakes.rules.get(about)
            setting, able, teachable = ON_MISTAKE, 1 - (held.probability if held else 0.0), 1.0
        else:
            setting, able, teachable = ON_SKILL, beliefs.known(skill), beliefs.teachability(skill)
        earlier = record.lessons.given.get(about)
        record.lessons.shown(about, setting, event.lesson, beliefs.stint.started, able, teachable)
        # Asking for one lesson after another must not add up to knowing the skill.
        if not isinstance(event, Taught) or earlier is None or earlier.answers_since:
            skills.taught(beliefs, skill)
        ladder_for(beliefs, about).taught(event.lesson, event.lesson_model, beliefs.day)
        return about


def _live(record: LearnerRecord) -> set[str]:
    return {rule for rule, belief in record.mistakes.rules.items() if belief.status in LIVE}
