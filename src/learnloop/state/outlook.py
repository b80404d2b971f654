"""A memory read at one moment: what the child can do, and what is due. Planner and views share it."""

from datetime import datetime

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.belief import GAP_DAYS, MisconceptionStatus
from learnloop.state.memory import Memory
from learnloop.state.proficiency import Model, Question
from learnloop.state.progress import Progress

# Knowing a skill and answering rightly differ by guesses and slips, which flatten the odds.
PRIOR_SCALE = 0.55
PRIOR_CAP = 3.0
# A skill is taken as known without being asked at odds of about five to one.
INFERRED_LOG_ODDS = 1.6
# fsrs was fitted to adults' flashcards, so a long gap must be earned by getting through shorter ones.
FIRST_GAP_LIMIT_DAYS, GAP_GROWTH_LIMIT = 14, 4
# Use inside a harder skill is some review: it stretches a gap by at most this share.
USE_STRETCH = 0.5
# fsrs takes every card for new, but a skill that the child came with has lasted already: half a term will do.
LONG_KNOWN_DAYS = 42

UNTRIED = Progress()


def question_for(
    curriculum: Curriculum,
    memory: Memory,
    skills: tuple[str, ...],
    item: str | None = None,
    difficulty: float = 0.0,
) -> Question:
    """What the model is asked, with all that the curriculum adds."""
    prior = 0.0
    for skill in skills:
        if skill in curriculum.skills:
            prior += PRIOR_SCALE * memory.placement.log_odds(curriculum.graph, skill) / len(skills)
    return Question(skills, item, difficulty, max(-PRIOR_CAP, min(PRIOR_CAP, prior)))


def recheck_day(memory: Memory, rule: str) -> int | None:
    """When a misconception that has stopped should be tested again."""
    belief = memory.beliefs.rules[rule]
    if belief.status is MisconceptionStatus.RESOLVING:
        return belief.resolving_since + GAP_DAYS
    if belief.status is MisconceptionStatus.RESOLVED:
        return memory.rechecks[rule].due_day
    return None


class Outlook:
    def __init__(self, curriculum: Curriculum, model: Model, memory: Memory, at: datetime) -> None:
        self.curriculum = curriculum
        self.model = model
        self.memory = memory
        self.zone = clock.zone(memory.timezone)
        self.time = at.timestamp()
        self.day = clock.local_day(at, self.zone)

    def progress(self, skill: str) -> Progress:
        return self.memory.skills.get(skill, UNTRIED)

    def p_correct(self, *skills: str, item: str | None = None, difficulty: float = 0.0) -> float:
        question = question_for(self.curriculum, self.memory, skills, item, difficulty)
        return self.model.predict(self.memory.summary, question, self.time, self.day)

    def spread(self, *skills: str, item: str | None = None) -> float:
        return self.model.spread(
            self.memory.summary, question_for(self.curriculum, self.memory, skills, item)
        )

    def expected_known(self, skill: str) -> float:
        """Log-odds from the child's level and from neighbouring skills."""
        return self.memory.placement.log_odds(self.curriculum.graph, skill)

    def inferred(self, skill: str) -> bool:
        """Passed over as known: never asked, but likely from other work."""
        progress = self.progress(skill)
        if progress.judged or skill not in self.curriculum.skills:
            return False
        return self.expected_known(skill) >= INFERRED_LOG_ODDS

    def due_day(self, skill: str) -> int | None:
        spacing = self.memory.summary.spacing.get(skill)
        if spacing is None or not spacing.day:
            return None
        progress = self.progress(skill)
        # A slip or a lapse is looked at again soon, however well other things stick.
        retention = self.memory.retention if progress.secure and not progress.missed_last else 1.0
        gap = max(1, round(spacing.stability * retention))
        gap = min(gap, max(FIRST_GAP_LIMIT_DAYS, GAP_GROWTH_LIMIT * spacing.elapsed_days))
        if progress.secure and not progress.missed_last:
            gap += int(USE_STRETCH * min(gap, max(0, progress.used_day - spacing.day)))
        if progress.spot_checked and not progress.missed_last:
            gap = max(gap, LONG_KNOWN_DAYS)
        return spacing.day + gap
