"""Where state changes: each event, in order, moves a memory forward. Time comes only from the events."""

import json
from importlib.metadata import version
from zlib import crc32

from learnloop import clock
from learnloop._version import __version__
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.belief import MENDING, MisconceptionStatus, Sighting
from learnloop.diagnosis.causes import Kind, examine, judge
from learnloop.errors import InvalidInput
from learnloop.log.events import Asked, Attempt, CourseEvent, Direction, Observation, Skip
from learnloop.state.lessons import HINT
from learnloop.state.memory import Memory, memory_codec
from learnloop.state.outlook import recheck_day
from learnloop.state.placement import Placement
from learnloop.state.proficiency import Model
from learnloop.state.progress import Progress
from learnloop.state.session import HASTY_SECONDS, Session, Turn
from learnloop.state.spacing import Spacing
from learnloop.state.tally import Result, Tally

# Raise this when the same log would give another memory, so that stored snapshots are rebuilt.
FOLD_VERSION = 1
# Patch releases of fsrs change its results.
FSRS_VERSION = version("fsrs")
# A skill's usual time is an average over about this many right answers.
PACE_MEMORY = 4


class Fold:
    """The same events always give the same memory. It is updated in place, since copying is the main cost."""

    def __init__(self, curriculum: Curriculum, model: Model) -> None:
        self.curriculum = curriculum
        self.model = model
        self._tally = Tally(curriculum, model)
        self.stamp = f"{__version__}/{FOLD_VERSION}/{FSRS_VERSION}/{curriculum.stamp}/{model.stamp}"

    def start(self, grade: int | None, timezone: str | None) -> Memory:
        return Memory(grade, timezone, Placement.starting(self.curriculum.graph, grade))

    def dump(self, memory: Memory) -> str:
        return json.dumps(memory_codec().dump_python(memory), separators=(",", ":"))

    def load(self, text: str) -> Memory:
        return memory_codec().validate_python(json.loads(text))

    def apply(self, memory: Memory, event: CourseEvent) -> None:
        time = event.at.timestamp()
        day = clock.local_day(event.at, clock.zone(memory.timezone))
        if isinstance(event, Direction):
            skills = tuple(map(self.curriculum.current_id, event.skills))
            memory.directions.take(event.action, skills, event.days, day)
            return
        memory.session = memory.session.at(time, day)
        memory.seed = crc32(b"%d" % time, memory.seed)
        if isinstance(event, Attempt):
            self._attempt(memory, event, time)
        elif isinstance(event, Observation):
            skills = tuple(sorted({self.curriculum.current_id(skill) for skill in event.skills}))
            result = Result(skills, event.correct, event.item)
            self._tally.count(memory, result, event, time if event.timed else None, day)
            memory.session.take(Turn(skills[0], correct=event.correct), time)
        elif isinstance(event, Skip):
            skill = self.curriculum.current_id(event.skill)
            memory.skips += 1
            memory.skills.setdefault(skill, Progress()).skips += 1
            turn = Turn(skill, event.problem, event.purpose, None, self._taught(memory, event))
            memory.session.take(turn, time)

    def read(self, event: Attempt) -> Result:
        """An attempt that today's curriculum cannot read keeps the reading made at the time."""
        if event.read_with != self.curriculum.stamp and (found := self._reread(event)):
            problem, mark = found
            return Result((problem.skill,), mark is Mark.RIGHT, problem.item, problem.difficulty)
        return Result((self.curriculum.current_id(event.skill),), event.correct, event.item, event.difficulty)

    def _reread(self, event: Attempt) -> tuple[Problem, Mark] | None:
        try:
            problem = self.curriculum.parse(event.problem)
            return problem, self.curriculum.mark(problem, event.answer)
        except InvalidInput:
            return None

    def _attempt(self, memory: Memory, event: Attempt, time: float) -> None:
        result = self.read(event)
        skill, session = result.skills[0], memory.session
        taught = self._taught(memory, event)
        seen = Sighting(event.id, time, session.day, skill, event.problem, event.answer)
        tested: list[str] = []
        found = None if result.correct else self._reread(event)
        wrong = found[0] if found and found[1] is Mark.WRONG else None
        rushed = _hasty(event, session, time) and self._guessed(wrong, event.answer, session)
        if wrong and not rushed:
            tested = memory.beliefs.wrong(self.curriculum, wrong, seen)
        elif result.correct and not (rushed or event.assisted):
            tested = memory.beliefs.right(self.curriculum, seen, self._watched(memory))
        for rule in tested:
            self._tested(memory, rule, seen, result.correct)

        progress = memory.skills.get(skill) or memory.skills.setdefault(skill, Progress())
        lapse = progress.secure and not result.correct
        pace = event.seconds / progress.usual_seconds if event.seconds and progress.usual_seconds else 1.0
        self._tally.count(memory, result, event, time, session.day, rushed)
        if result.correct and event.seconds and not (rushed or event.assisted):
            usual = progress.usual_seconds or event.seconds
            progress.usual_seconds = usual + (event.seconds - usual) / PACE_MEMORY
            if result.item and skill in self.curriculum.skills and self.curriculum.skills[skill].fluency:
                memory.fluency.note(result.item, event.problem, skill, event.seconds, session.day)
        turn = Turn(
            skill, event.problem, event.purpose, result.correct, taught, tuple(tested), lapse, pace, rushed
        )
        session.take(turn, time)

    def _guessed(self, wrong: Problem | None, answer: str, session: Session) -> bool:
        """A quick answer that is right, nearly right or follows a rule is real work, unless amid guesses."""
        if session.rushed_lately > 1 or wrong is None:
            return session.rushed_lately > 1
        if session.rushed_lately and not examine(self.curriculum.subject, wrong, answer).fits:
            return True
        return judge(self.curriculum, wrong, answer).kind is Kind.UNEXPLAINED

    def _watched(self, memory: Memory) -> list[str]:
        """The rules worth running on a right answer: a resolved one only when its check is due."""
        return [
            rule
            for rule, belief in memory.beliefs.rules.items()
            if belief.status is not MisconceptionStatus.RESOLVED
            or belief.window
            or memory.session.day >= (recheck_day(memory, rule) or 0)
        ]

    def _tested(self, memory: Memory, rule: str, seen: Sighting, correct: bool) -> None:
        belief = memory.beliefs.rules.get(rule)
        memory.lessons.answered(rule, correct, memory.session.started)
        if belief and belief.status in MENDING:
            # Another wrong answer says nothing of whether this mistake has stayed away.
            if correct or belief.examples[-1].id == seen.id:
                memory.rechecks.setdefault(rule, Spacing()).note(seen.day, correct)
            if belief.status is MisconceptionStatus.RESOLVED:
                memory.lessons.settled(rule)
        else:
            memory.rechecks.pop(rule, None)

    def _taught(self, memory: Memory, event: Asked) -> str | None:
        if not event.lesson or event.lesson == HINT or not event.lesson_about:
            return None
        about = self.curriculum.current_id(event.lesson_about)
        setting = "mistake" if about in self.curriculum.misconceptions else "skill"
        memory.skills.setdefault(self.curriculum.current_id(event.skill), Progress()).teach()
        memory.lessons.shown(about, setting, event.lesson, memory.session.day, memory.session.started)
        return about


def _hasty(event: Attempt, session: Session, time: float) -> bool:
    if event.seconds is not None:
        return event.seconds <= HASTY_SECONDS
    # Paper work that was stamped as it was typed in shows the parent's pace, not the child's.
    childs_time = event.purpose is not None or event.at != event.recorded_at
    return childs_time and session.came_hard_on_the_last(time)
