"""A record read at one moment. Status, due date, the chance of success and the planner all read from here."""

from datetime import datetime
from enum import StrEnum
from functools import cached_property
from heapq import nlargest

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.causes import Usage
from learnloop.diagnosis.evidence import MEAN_USE
from learnloop.diagnosis.mistakes import LIVE
from learnloop.state.forms import shown_forms
from learnloop.state.items import Item
from learnloop.state.prior import Prior, chance_of, usual_prior
from learnloop.state.proficiency import Model, Question
from learnloop.state.record import LearnerRecord, SkillRecord
from learnloop.state.settings import Settings

# About as many as one session covers.
LATEST_SKILLS = 8
UNTRIED = SkillRecord()


class SkillStatus(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    STUCK = "stuck"
    MASTERED = "mastered"


class Beliefs:
    """It keeps what it has worked out, so make a new one after the record changes."""

    def __init__(
        self,
        curriculum: Curriculum,
        model: Model,
        settings: Settings,
        record: LearnerRecord,
        at: datetime,
        on_paper: bool = False,
    ) -> None:
        self.curriculum = curriculum
        self.model = model
        self.norms = model.norms(curriculum.name)
        self.rates = model.rates(curriculum.name)
        self.record = record
        self.settings = settings
        self.zone = clock.zone(record.timezone)
        self.time = at.timestamp()
        latest = record.on_paper if on_paper else record.stint
        self.stint = latest.at(self.time, clock.local_day(at, self.zone))
        self.day = self.stint.day
        self._known: dict[str, float] = {}
        self._levels: dict[str, Prior] = {}

    def skill_record(self, skill: str) -> SkillRecord:
        return self.record.skills.get(skill, UNTRIED)

    @cached_property
    def usage(self) -> Usage:
        """How often this child follows each rule."""
        return self.record.mistakes.usage(self.curriculum, self.norms, self.record.grade)

    @cached_property
    def lately(self) -> list[tuple[str, float]]:
        """The latest skills, each with how it went: from -1 for all wrong to 1 for all right."""
        latest = nlargest(LATEST_SKILLS, self.record.summary.skills.items(), key=lambda each: each[1].place)
        return [
            (skill, (on.recent_right - on.recent_wrong) / (on.recent_right + on.recent_wrong + 1))
            for skill, (on, _, _) in latest
        ]

    def known(self, skill: str) -> float:
        """The chance that the child can do the skill today."""
        if (known := self._known.get(skill)) is None:
            known, skill_record = self.prior(skill), self.record.skills.get(skill)
            known = self._known[skill] = (
                skill_record.belief.known(known, self.day, self.rates) if skill_record else known
            )
        return known

    def known_then(self, skill: str) -> float:
        """The same, as it was after the latest work."""
        return self.skill_record(skill).belief.known(self.prior(skill))

    def prior(self, id: str) -> float:
        """The chance that the child came with the skill, leaving aside their answers on it."""
        record, graph, log_odds = self.record, self.curriculum.graph, 0.0
        if (level := graph.level.get(id)) is not None:
            log_odds = self.level_in(graph.strand.get(id, "")).log_odds(id, level)
            if self.opens_new_topic(id):
                log_odds -= self.settings.unmet_topic
        return chance_of(
            max(log_odds, 0.0) + self.settings.parents_word if id in record.directions.known else log_odds
        )

    def level_in(self, strand: str) -> Prior:
        """What is believed of the child's level in a strand. The main one is called ""."""
        if not strand:
            return self.record.prior
        if strand not in self._levels:
            usual = usual_prior(self.curriculum, self.settings, self.record.grade)
            self._levels[strand] = self.record.prior.in_strand(strand, self.settings, usual)
        return self._levels[strand]

    def revise_level(self, skill: str) -> None:
        self.record.prior.revise(self.curriculum, self.settings, skill, self.skill_record(skill).belief)
        self._levels.clear()

    def opens_new_topic(self, skill: str) -> bool:
        """It is the first skill of a topic that comes after the child's grade."""
        graph, grade = self.curriculum.graph, self.record.grade
        return skill in graph.topic_starts and grade is not None and graph.level[skill] >= grade + 1

    def p_guess(self, skill: str) -> float:
        """The chance of a right answer without the skill, on its latest problem."""
        return max(self.skill_record(skill).p_guess, self.rates.guess)

    def readiness(self, skill: str) -> float:
        """The share of the usual learning to expect, given the prerequisites."""
        share, found = 1.0, self.curriculum.skills.get(skill)
        for need in found.requires if found else ():
            missing = 1 - self.known(need) * (1 - self.blocked_by_misconception.get(need, 0.0))
            share *= 1 - missing * (1 - self.settings.without_prerequisite)
        return share

    def teachability(self, skill: str) -> float:
        """The same, allowing also for the tries that have not helped."""
        return self.readiness(skill) / (1 + self.skill_record(skill).failed_tries / self.settings.patience)

    @cached_property
    def blocked_by_misconception(self) -> dict[str, float]:
        """For each skill on which a confirmed habit shows, the share of its answers that the habit takes."""
        shares: dict[str, float] = {}
        for belief in self.record.mistakes.rules.values():
            for skill, share in belief.shows_on.items() if belief.status in LIVE else ():
                shares[skill] = max(shares.get(skill, 0.0), share * belief.probability * MEAN_USE)
        return shares

    @cached_property
    def all_known(self) -> dict[str, float]:
        untried = self._untried
        return {id: untried[id] if id in untried else self.known(id) for id in self.curriculum.graph.order}

    @cached_property
    def _untried(self) -> dict[str, float]:
        """For each skill with no record. Those in the same place in the graph are worked out once."""
        graph, record = self.curriculum.graph, self.record
        apart = {*record.prior.support, *record.prior.doubt, *record.directions.known}
        alike = {
            id: id if id in apart else graph.first_alike[id] for id in graph.order if id not in record.skills
        }
        stands_for = {(id in apart, first): id for id, first in alike.items()}
        chances = {key: self.prior(id) for key, id in stands_for.items()}
        return {id: chances[id in apart, first] for id, first in alike.items()}

    @cached_property
    def working_level(self) -> float:
        """Where the child would stand, in grades, if the skills that they know were the earliest."""
        order = self.curriculum.graph.order
        return self.curriculum.graph.level[order[min(len(order) - 1, int(sum(self.all_known.values())))]]

    def held_back(self, skill: str) -> bool:
        """Whatever the belief, a habit spoils the skill, or too many of its items keep being missed."""
        items = self.skill_record(skill).items.values()
        if skill in self.curriculum.graph.listed:
            return not all(item and item.known for item in self.list_items().values())
        hard = sum(item.hard for item in items)
        return skill in self.blocked_by_misconception or hard > self.settings.hard_items_allowed * len(items)

    def list_items(self) -> dict[str, Item | None]:
        """For each problem of the spelling list, its record, if it has been tried."""
        met = next((self.skill_record(id).items for id in self.curriculum.graph.listed), {})
        return {text: met.get(text.lower()) for text in self.record.directions.words.problems}

    def secure(self, skill: str) -> bool:
        skill_record = self.skill_record(skill)
        earned = skill_record.mastered_at is not None or (
            skill_record.proofs > 0 and self.known_then(skill) >= self.settings.secure
        )
        return (
            earned
            and self.known(skill) >= min(self.known_then(skill), self.settings.faded)
            and not self.held_back(skill)
        )

    def stuck(self, skill: str) -> bool:
        many_tries = self.skill_record(skill).failed_tries >= self.settings.tries_to_stick
        return many_tries and self.known_then(skill) < self.settings.lost

    def awaits_check(self, skill: str) -> bool:
        """A habit that spoiled the skill has only just stopped, and the skill has not been asked since."""
        practised = self.skill_record(skill).belief.practised
        return any(
            skill in belief.shows_on and belief.waiting_on(practised)
            for belief in self.record.mistakes.rules.values()
        )

    @cached_property
    def weak_forms(self) -> list[str]:
        """The forms of question that the child keeps missing across skills, the weakest first."""
        forms = self.record.forms
        return sorted((form for form in forms if forms[form].is_weak), key=lambda form: -forms[form].doubt)

    def shown_forms(self, skill: str) -> list[str]:
        return shown_forms(self.skill_record(skill).forms, self.record.forms, self.settings)

    def lacks_a_form(self, skill: str) -> bool:
        """It is asked in several forms, and has been shown in only one. An app's own results have none."""
        if "" in self.skill_record(skill).forms or len(self.shown_forms(skill)) > 1:
            return False
        return len(self.curriculum.forms(skill)) > 1

    def status(self, skill: str) -> SkillStatus:
        skill_record = self.skill_record(skill)
        held = skill_record.mastered_at is not None and self.secure(skill) and not self.awaits_check(skill)
        if held and not self.slow(skill) and not self.lacks_a_form(skill):
            return SkillStatus.MASTERED
        if self.stuck(skill):
            return SkillStatus.STUCK
        return SkillStatus.LEARNING if skill_record.attempts else SkillStatus.NEW

    def inferred(self, skill: str) -> bool:
        """Passed over as known: never asked, but likely from other work."""
        prior = self.record.prior
        grounds = prior.support.get(skill, 0.0) > 0 or len(prior.evidence) >= self.settings.tried_to_infer
        if strand := self.curriculum.graph.strand.get(skill):
            # Good arithmetic is no ground for passing over angles.
            grounds = grounds and strand in prior.strands
        untried = not self.skill_record(skill).attempts and skill not in self.blocked_by_misconception
        return grounds and untried and self.known(skill) >= self.settings.secure

    def marked_known(self, skill: str) -> bool:
        """A parent has said that it is known, and it has not been asked since."""
        return self.record.directions.known.get(skill) == self.skill_record(skill).attempts

    def expected(self, skill: str) -> bool:
        """Likely enough to go well that it can be asked with no lesson."""
        return self.known(skill) >= self.settings.expected_known

    @cached_property
    def unfinished(self) -> set[str]:
        """The skills of the course that need teaching or a closer look. Fading only makes a review due."""
        low = {id for id, known in self._untried.items() if known < self.settings.secure}
        tried = (id for id, each in self.record.skills.items() if not (each.mastered_at and each.went_well))
        return low.union(filter(self.shaky, tried), self.blocked_by_misconception).intersection(
            self.curriculum.graph.order
        )

    def shaky(self, skill: str) -> bool:
        """After the latest work, it was not secure, or had never been done alone."""
        return self.known_then(skill) < self.settings.secure or not self.skill_record(skill).proofs

    def finished(self, skill: str) -> bool:
        return skill not in self.unfinished

    def barred(self, ceiling: int | None) -> set[str]:
        """The skills that a parent has paused, and those above the ceiling."""
        directions, skills = self.record.directions, self.curriculum.skills
        above = () if ceiling is None else (id for id, skill in skills.items() if skill.grade > ceiling)
        return {*above, *(id for id in directions.paused_until if directions.paused(id, self.day))}

    @cached_property
    def _recall_seconds(self) -> float:
        grade = self.record.grade
        return self.settings.recall_seconds[(self.working_level if grade is None else grade) >= 2]

    @cached_property
    def slow_facts(self) -> list[tuple[str, Item]]:
        """Number facts that are right, but slow for the child's age, slowest first and with their skills."""
        items = (
            (id, item)
            for id, skill_record in self.record.skills.items()
            for item in skill_record.items.values()
        )
        slow = [(id, item) for id, item in items if item.seconds and item.slow(self._recall_seconds)]
        return sorted(slow, key=lambda pair: -(pair[1].seconds or 0))

    def slow(self, skill: str) -> bool:
        """Most of its facts are still worked out, so it is accurate but not fluent."""
        timed = [item for item in self.skill_record(skill).items.values() if item.seconds]
        return 2 * sum(item.slow(self._recall_seconds) for item in timed) > len(timed)

    def spread(self, *skills: str, item: str | None = None) -> float:
        return self.model.spread(self.record.summary, Question(skills, item))
