"""What one right or wrong result does to the model, to each skill's record, and to the skills around it."""

from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.log.events import Attempt, Observation
from learnloop.state.memory import Memory
from learnloop.state.outlook import question_for
from learnloop.state.placement import TELLING_TRIES
from learnloop.state.proficiency import Model
from learnloop.state.progress import ESTIMATE_TO_MASTER, Progress

# The worth of an answer as evidence, against an ordinary one.
HINTED_WEIGHT = 0.3
RUSHED_WEIGHT = 0.1
# Use inside a harder skill reviews prerequisites up to this many links away.
USE_REACH = 2
# A child's gaps stretch with each review passed, and shrink with a miss, and more with a skill lost.
# They balance where about one review in ten finds a skill forgotten.
PASSED, MISSED, LOST = 1.05, 0.92, 0.75
RETENTION_LIMITS = (0.7, 4.0)


class Result(NamedTuple):
    """An attempt or an observation, as today's curriculum reads it."""

    skills: tuple[str, ...]
    correct: bool
    item: str | None
    difficulty: float = 0.0


class Tally:
    def __init__(self, curriculum: Curriculum, model: Model) -> None:
        self.curriculum = curriculum
        self.model = model

    def count(
        self,
        memory: Memory,
        result: Result,
        event: Attempt | Observation,
        time: float | None,
        day: int,
        rushed: bool = False,
    ) -> None:
        """`time` is None for a log without times."""
        skills, correct, item, difficulty = result
        hinted = correct and event.assisted
        weight = RUSHED_WEIGHT if rushed else HINTED_WEIGHT if hinted else 1.0
        model_day = None if time is None else day
        question = question_for(self.curriculum, memory, skills, item, difficulty)
        self.model.update(memory.summary, question, correct, time, model_day, event.seconds, weight)
        memory.attempts += 1
        memory.correct += correct
        memory.rushed += rushed
        for skill in skills:
            progress = memory.skills.get(skill) or memory.skills.setdefault(skill, Progress())
            progress.attempts += 1
            progress.correct += correct
            progress.hinted += event.assisted
            progress.last_at = time or progress.last_at
            if weight == 1:
                self._take_unaided(memory, skill, progress, correct)
        for skill in skills:
            progress = memory.skills[skill]
            if progress.mastered_at is None and weight == 1 and progress.may_be_mastered:
                typical = question_for(self.curriculum, memory, (skill,))
                if self.model.predict(memory.summary, typical, time, model_day) >= ESTIMATE_TO_MASTER:
                    progress.mastered_at = event.at.timestamp()

    def _take_unaided(self, memory: Memory, skill: str, progress: Progress, correct: bool) -> None:
        session, graph = memory.session, self.curriculum.graph
        in_graph = skill in graph.level
        standing, first_today = progress.standing, progress.last_right_day != session.day
        reviewed = first_today and progress.secure and not progress.came_with
        if in_graph and not progress.judged and not progress.taught:
            progress.begin(memory.placement.log_odds(graph, skill))
        progress.take(correct, session.day)
        if reviewed:
            change = PASSED if correct else MISSED if progress.secure else LOST
            memory.retention = max(RETENTION_LIMITS[0], min(RETENTION_LIMITS[1], memory.retention * change))
        if skill in memory.directions.known:
            memory.directions.answered(skill, correct)
        if skill in memory.lessons.given:
            memory.lessons.answered(skill, correct, session.started)
            if progress.secure and correct:
                memory.lessons.settled(skill)
        if not in_graph:
            return
        if progress.judged <= TELLING_TRIES and not progress.taught:
            memory.placement.first_try(graph.level[skill], correct)
        if progress.standing != standing:
            memory.placement.flow(graph, skill, standing, progress.standing)
        if correct and first_today:
            self._used_inside(memory, skill)

    def _used_inside(self, memory: Memory, skill: str) -> None:
        for inner, distance in self.curriculum.graph.ancestors(skill).items():
            if distance > USE_REACH:
                break
            if inner in memory.skills:
                memory.skills[inner].used_day = memory.session.day
