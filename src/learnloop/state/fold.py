"""Where state changes: each event, in order, moves a memory forward. Time comes only from the events."""

import json
from datetime import datetime
from importlib.metadata import version
from zlib import crc32

from learnloop import clock
from learnloop._version import __version__
from learnloop.curriculum.course import NO_SKILL, Curriculum
from learnloop.diagnosis.belief import LIVE, STOPPED, MisconceptionStatus, Sighting
from learnloop.diagnosis.causes import Kind
from learnloop.diagnosis.evidence import MEAN_USE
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
from learnloop.state.due import recheck_day
from learnloop.state.hard_steps import note_step
from learnloop.state.lessons import HINT, ON_MISTAKE, ON_SKILL
from learnloop.state.memory import Memory, SkillRecord, memory_codec
from learnloop.state.outlook import Outlook
from learnloop.state.prior import Prior
from learnloop.state.proficiency import Model, Question
from learnloop.state.settings import Settings
from learnloop.state.spacing import Spacing
from learnloop.state.stint import Turn
from learnloop.state.trouble import ladder_for

# Raise this when the same log would give another memory, so that stored snapshots are rebuilt.
FOLD_VERSION = 12
# Patch releases of fsrs change its results.
FSRS_VERSION = version("fsrs")


class Fold:
    """The same events always give the same memory. It is updated in place, since copying is the main cost."""

    def __init__(self, curriculum: Curriculum, model: Model, settings: Settings | None = None) -> None:
        self.curriculum = curriculum
        self.model = model
        self.settings = settings or Settings()
        version = f"{__version__}/{FOLD_VERSION}.{crc32(repr(self.settings).encode())}/{FSRS_VERSION}"
        self.stamp = f"{version}/{curriculum.stamp}/{model.stamp}"

    def outlook(self, memory: Memory, at: datetime) -> Outlook:
        return Outlook(self.curriculum, self.model, self.settings, memory, at)

    def start(self, grade: int | None, timezone: str | None) -> Memory:
        try_rate = self.model.rates(self.curriculum.name).learned_by_try
        return Memory(
            grade, timezone, Prior.starting(self.curriculum, self.settings, grade), try_rate=try_rate
        )

    def dump(self, memory: Memory) -> str:
        return json.dumps(memory_codec().dump_python(memory), separators=(",", ":"))

    def load(self, text: str) -> Memory:
        return memory_codec().validate_python(json.loads(text))

    def read(self, event: Answered | Observation) -> Assessment:
        """An answer as today's curriculum marks it, without regard to the child."""
        return read(self.curriculum, event)

    def apply(self, memory: Memory, event: CourseEvent) -> Assessment | None:
        """Take in an event. For an answer, gives what was made of it."""
        if isinstance(event, SessionEvent):
            return None
        if isinstance(event, Direction):
            ids = map(self.curriculum.current_id, event.skills)
            attempts = {id: memory.skills[id].attempts if id in memory.skills else 0 for id in ids}
            memory.directions.take(event, attempts, clock.local_day(event.at, clock.zone(memory.timezone)))
            for id in attempts if event.action == "script" else ():
                self._taught_at_home(self.outlook(memory, event.at), id)
            return None
        if isinstance(event, Suspicion):
            if event.misconception in self.curriculum.misconceptions:
                day = clock.local_day(event.at, clock.zone(memory.timezone))
                memory.heard.take(event, day, live=event.misconception in _live(memory))
            return None
        if isinstance(event, StepTry):
            for matter in dict.fromkeys((event.skill, event.about or event.skill)) if not event.again else ():
                note_step(memory.hard_steps, self.curriculum.current_id(matter), event)
            return None
        on_paper = sheet_of(event.id) is not None
        outlook = Outlook(self.curriculum, self.model, self.settings, memory, event.at, on_paper)
        if on_paper:
            memory.on_paper = outlook.stint
        else:
            memory.stint = outlook.stint
        memory.seed = crc32(b"%d" % outlook.time, memory.seed)
        if isinstance(event, Attempt | Observation):
            return self._answer(outlook, event)
        if isinstance(event, SecondTry) and not event.passed:
            return self._second_try(outlook, event)
        if isinstance(event, Taught):
            self._taught(outlook, event, self.curriculum.current_id(event.skill))
        if isinstance(event, Skip):
            skill = self.curriculum.current_id(event.skill)
            memory.skips += 1
            memory.skills.setdefault(skill, SkillRecord()).skips += 1
            turn = Turn(skill, event.problem, event.purpose, None, self._taught(outlook, event, skill))
            memory.skills[skill].went_well = False
            skills.missed(outlook, skill)
            outlook.stint.take(turn._replace(passed=True), outlook.time)
        return None

    def _taught_at_home(self, outlook: Outlook, matter: str) -> None:
        if matter in self.curriculum.skills:
            skills.taught(outlook, matter)
        if ladder := outlook.memory.ladders.get(matter):
            ladder.at_home += 1

    def _answer(self, outlook: Outlook, event: Attempt | Observation) -> Assessment:
        memory, found = outlook.memory, assess(outlook, event)
        skill = found.skills[0]
        if skill == NO_SKILL:
            memory.attempts += 1
            memory.correct += found.correct
            return found
        turn = Turn(skill, correct=found.correct, rushed=found.rushed, item=found.item, proves=found.proves)
        if isinstance(event, Attempt):
            usual = outlook.record(skill).usual_seconds
            turn = turn._replace(
                problem=event.problem,
                also=found.skills[1:],
                passed=found.correct and event.assisted,
                purpose=event.purpose,
                lapse=not found.correct and outlook.secure(skill),
                habit=found.diagnosis.kind is Kind.MISCONCEPTION,
                pace=event.seconds / usual if event.seconds and usual else 1.0,
                taught=self._taught(outlook, event, skill, found.skills[1:]),
            )
        memory.attempts += 1
        memory.correct += found.correct
        memory.rushed += bool(found.rushed)
        if not found.rushed:
            memory.unexplained += found.diagnosis.kind is Kind.UNEXPLAINED
            if isinstance(event, Attempt):
                turn = turn._replace(tested=tuple(self._weigh_rules(outlook, event, found)))
            time, day = (outlook.time, outlook.day) if getattr(event, "timed", True) else (None, None)
            weight = self.settings.hinted_weight if found.correct and event.assisted else 1.0
            question = Question(found.skills, found.item, found.difficulty)
            self.model.update(memory.summary, question, found.correct, time, day, event.seconds, weight)
            for each in found.skills:
                skills.answered(outlook, each, event, found)
            memory.directions.checked((*found.skills, *turn.tested))
        outlook.stint.take(turn, outlook.time)
        return found

    def _second_try(self, outlook: Outlook, event: SecondTry) -> Assessment:
        """It is no attempt at any skill. It only tells what kind of miss the first try was."""
        found, stint = assess(outlook, event), outlook.stint
        first = next((turn for turn in reversed(stint.turns) if turn.problem == event.problem), None)
        stint.last_at = outlook.time
        if event.guided:
            return found._replace(skills=())
        if first and first.proves and first.correct is False and found.problem and not found.rushed:
            skills.tried_again(outlook, found)
            memory = outlook.memory
            weigh_second_try(memory.beliefs, event.first, found.diagnosis)
            for rule, belief in memory.beliefs.rules.items():
                if belief.status in LIVE and rule not in memory.ladders:
                    memory.beliefs.find_reach(self.curriculum, rule, memory.grade)
                    ladder_for(outlook, rule).missed(outlook.day)
            memory.heard.settle(_live(memory))
        return found._replace(skills=())

    def _weigh_rules(self, outlook: Outlook, event: Attempt, found: Assessment) -> list[str]:
        """Gives the misconceptions that the problem could have shown."""
        memory, problem = outlook.memory, found.problem
        if problem is None or not found.proves or found.diagnosis.wrong_form or found.opaque:
            return []
        seen = Sighting(event.id, outlook.time, outlook.day, problem.skill, event.problem, event.answer)
        if found.correct:
            tested = memory.beliefs.right(self.curriculum, problem, seen, self._watched(outlook))
        else:
            tested = memory.beliefs.wrong(
                self.curriculum, outlook.norms, problem, seen, found.diagnosis, memory.grade, event.working
            )
        for rule in tested:
            belief = memory.beliefs.rules.get(rule)
            # Another wrong answer says nothing of whether this mistake has gone.
            telling = found.correct or (belief is not None and belief.examples[-1].id == seen.id)
            if telling:
                slip, started = outlook.rates.slip, outlook.stint.started
                memory.lessons.answered(
                    rule, found.correct, 1 - MEAN_USE, slip, started, self.settings.fixed_by_try
                )
            if belief and belief.status in LIVE:
                ladder = ladder_for(outlook, rule)
                if not found.correct:
                    ladder.missed(seen.day)
            if belief is None or belief.status not in STOPPED:
                memory.rechecks.pop(rule, None)
                continue
            if telling:
                memory.rechecks.setdefault(rule, Spacing()).note(seen.day, found.correct)
            if belief.status is MisconceptionStatus.RESOLVED and rule in memory.ladders:
                del memory.ladders[rule]
                memory.since_gain = None
        if memory.heard.reports:
            heard = memory.heard.answered(self.curriculum, memory.grade, problem, found.correct, seen.day)
            memory.heard.settle(_live(memory))
            tested += [rule for rule in heard if rule not in tested]
        return tested

    def _watched(self, outlook: Outlook) -> list[str]:
        """The rules worth running on a right answer: a resolved one only when its check is due."""
        return [
            rule
            for rule, belief in outlook.memory.beliefs.rules.items()
            if belief.status is not MisconceptionStatus.RESOLVED
            or belief.window
            or outlook.day >= (recheck_day(outlook, rule) or 0)
        ]

    def _taught(self, outlook: Outlook, event: Asked, skill: str, also: tuple[str, ...] = ()) -> str | None:
        if not event.lesson or event.lesson == HINT or not event.lesson_about:
            return None
        memory, about = outlook.memory, self.curriculum.current_id(event.lesson_about)
        skill = about if about in also else skill
        if about in self.curriculum.misconceptions:
            held = memory.beliefs.rules.get(about)
            setting, able, teachable = ON_MISTAKE, 1 - (held.probability if held else 0.0), 1.0
        else:
            setting, able, teachable = ON_SKILL, outlook.known(skill), outlook.teachability(skill)
        earlier = memory.lessons.given.get(about)
        memory.lessons.shown(about, setting, event.lesson, outlook.stint.started, able, teachable)
        # Asking for one lesson after another must not add up to knowing the skill.
        if not isinstance(event, Taught) or earlier is None or earlier.answers_since:
            skills.taught(outlook, skill)
        ladder_for(outlook, about).taught(event.lesson, event.lesson_model, outlook.day)
        return about


def _live(memory: Memory) -> set[str]:
    return {rule for rule, belief in memory.beliefs.rules.items() if belief.status in LIVE}
