"""The live model: one prediction or one update at a time, in plain Python."""

from functools import cache, cached_property
from hashlib import sha256
from math import exp, log
from operator import mul
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import NamedTuple

from learnloop.bundled import bundled
from learnloop.clock import SESSION_GAP_SECONDS
from learnloop.diagnosis.norms import Norms
from learnloop.errors import InvalidInput
from learnloop.state.proficiency import terms, traces
from learnloop.state.proficiency.parameters import (
    CURVES,
    JOINER,
    KEY_JOINER,
    SINGLE_TABLES,
    SITUATIONS,
    Parameters,
    curve_of,
    read_parameters,
    write_parameters,
)
from learnloop.state.proficiency.summary import (
    NEW_ITEM,
    NEW_RECORD,
    NEW_SITTING,
    NEW_SKILL,
    Question,
    Record,
    Seen,
    Summary,
)
from learnloop.state.proficiency.traces import advanced
from learnloop.state.settings import USUAL_RATES, Rates
from learnloop.state.spacing import Spacing
from learnloop.text import quoted

# Log-odds are held within this, so that no estimate is ever exactly 0 or 1.
MAX_LOG_ODDS = 12.0
# Often enough that forgotten items add little to a summary, seldom enough to cost nothing.
SWEEP_EVERY = 100
_UNFITTED = Norms()


class LogOdds(NamedTuple):
    """A prediction in parts, which add up."""

    history: float
    """How far the learner's own answers put them above others."""
    skill: float
    """How others do on such skills."""
    item: float
    """And how much better on this item."""


class Model:
    """The chance that a learner answers correctly. Get one from `learnloop.fit`, `load` or `default`."""

    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self._weights = tuple(parameters.weights[name] for name in terms.TERMS)
        self.curves = {name: curve_of(parameters, name) for name in CURVES}
        tables = parameters.tables
        self._usual_skill, self._usual_item, self._skill = (tables.get(name, {}) for name in SINGLE_TABLES)
        self._situations = [
            (tables[name], parts, terms.PLACES[term or "constant"])
            for name, (parts, term) in SITUATIONS.items()
            if tables.get(name)
        ]

    @staticmethod
    @cache
    def default() -> "Model":
        """The bundled model, which needs no fitting."""
        return Model.load(bundled("data") / "default_model.json")

    @staticmethod
    def load(path: str | PathLike[str]) -> "Model":
        """Read a model that `save` or `learnloop fit` wrote."""
        return Model(read_parameters(_path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as versioned JSON."""
        write_parameters(self._parameters, _path(path))

    @cached_property
    def stamp(self) -> str:
        """The same for equal models, and different for others."""
        return sha256(self._parameters.to_json().encode()).hexdigest()[:16]

    @cached_property
    def informed(self) -> dict[str, float]:
        """The weights for a curriculum's own skills. A model that was fitted on none has the default's."""
        return self._parameters.informed or parameters_of(Model.default()).informed

    def norms(self, curriculum: str) -> Norms:
        """What other children did in the curriculum of this name. If it saw none, it has the default's."""
        return self._norms.get(curriculum, _UNFITTED)

    @cached_property
    def _norms(self) -> dict[str, Norms]:
        return parameters_of(Model.default()).norms | self._parameters.norms

    def rates(self, curriculum: str) -> Rates:
        """The belief's settings in the curriculum of this name."""
        return self._parameters.rates.get(curriculum, USUAL_RATES)

    def knows(self, skill: str) -> bool:
        """Whether it was fitted on this skill as on one from outside the curriculum."""
        return skill in self._usual_skill

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self.stamp == other.stamp

    def __hash__(self) -> int:
        # The stamp takes as long as writing the model out.
        return hash(self._weights)

    def __repr__(self) -> str:
        kinds = [name.partition(":")[0] for name in self._parameters.informed]
        skills, items = (
            len(self._usual_skill) + kinds.count("skill"),
            len(self._usual_item) + kinds.count("item"),
        )
        return f"<Model {self.stamp}: {skills:,} skills, {items:,} items>"

    def predict(self, summary: Summary, question: Question, at: float | None, day: int | None) -> float:
        """The chance of a right answer at POSIX time `at`, on the learner's local `day`."""
        chance = bounded_chance(sum(self.log_odds(summary, question, at, day)) - question.difficulty)
        tried = [summary.skills[name].trace for name in _in_order(question.skills) if name in summary.skills]
        only_wrong = any(skill.attempts for skill in tried) and not any(skill.right for skill in tried)
        return min(chance, terms.CEILING_WITHOUT_A_RIGHT_ANSWER) if only_wrong else chance

    def log_odds(self, summary: Summary, question: Question, at: float | None, day: int | None) -> LogOdds:
        # A short wait shows how long this very answer took, which gives its result away: count whole steps.
        away = self._gap(summary, at) // SESSION_GAP_SECONDS * SESSION_GAP_SECONDS
        now = summary.clock + away
        today = None if at is None or not self._parameters.timed else day if away else summary.last_day

        skills = _in_order(question.skills)
        each = []
        novel = attempts = recalls = offset = 0.0
        for name in skills:
            skill, place, clock = summary.skills.get(name, NEW_SKILL)
            spacing = summary.spacing.get(name)
            recall = spacing.retrievability(today, self.curves["skills"]) if spacing and today else 1.0
            each.append(terms.skill_terms(skill, summary.place - place, now - clock, recall, log))
            novel += traces.novelty(skill)
            attempts += skill.attempts
            recalls += recall
            offset += self._skill.get(name, 0.0)
        count = len(skills)
        attempts /= count

        together = JOINER.join(skills)
        skill_record, only_item = summary.records.get(together, NEW_RECORD)
        flashcard = bool(only_item) and only_item == question.item
        item = summary.item(question.item)
        seen = item is not NEW_ITEM
        sitting = NEW_SITTING if away else summary.sitting
        values = (
            terms.overall_terms(summary.overall, sitting, away, novel / count, seen, log)
            + (each[0] if count == 1 else tuple(sum(term) / count for term in zip(*each, strict=True)))
            + terms.set_terms(skill_record, flashcard, recalls / count, log)
            + terms.item_terms(item.trace, summary.place - item.place, now - item.clock)
        )
        usual = self._parameters.usual
        history, on_skills, on_item = (
            sum(map(mul, self._weights, values)) - usual,
            usual + offset / count,
            0.0,
        )
        if self._situations:
            facts = {
                "skills": together,
                "item": question.item or "",
                "last_skills": summary.last_skills,
                "last_item": summary.last_item,
                "stage": str(min(int(1 + attempts).bit_length(), terms.LAST_STAGE)),
                "seen": "1" if seen else "0",
            }
            for table, parts, term in self._situations:
                key = (
                    facts[parts[0]] if len(parts) == 1 else f"{facts[parts[0]]}{KEY_JOINER}{facts[parts[1]]}"
                )
                added = table.get(key, 0.0)
                if term != terms.PLACES["constant"]:
                    history += added * values[term]
                elif "item" in parts:
                    on_item += added
                else:
                    on_skills += added
        return LogOdds(history, on_skills, on_item)

    def spread(self, summary: Summary, question: Question) -> float:
        """How unsure the estimate is, as a standard deviation in log-odds.

        The learner's level and their standing on the skill each start with a variance of one half, which
        shrinks with the information in the attempts that are still remembered.
        """
        skills = _in_order(question.skills)
        on_skills = sum(1 / (2 + summary.skills.get(name, NEW_SKILL).trace.noise) for name in skills)
        return float((on_skills / len(skills) + 1 / (2 + summary.overall.noise)) ** 0.5)

    def update(
        self,
        summary: Summary,
        question: Question,
        correct: bool,
        at: float | None,
        day: int | None,
        seconds: float | None = None,
        weight: float = 1.0,
    ) -> None:
        """Take one result into the summary. A `weight` below 1 is for a hinted or rushed answer."""
        gap = self._gap(summary, at)
        now, place = summary.clock + gap, summary.place
        rested = gap >= SESSION_GAP_SECONDS
        if seconds is None:
            seconds = traces.TYPICAL_SECONDS if rested or gap < traces.LEAST_GAP_SECONDS else gap
        quick, result = traces.quickness(seconds), float(correct)

        skills = _in_order(question.skills)
        usual = self._parameters.usual - question.difficulty + self._usual_item.get(question.item or "", 0.0)
        for name in skills:
            usual += self._usual_skill.get(name, 0.0) / len(skills)
        expected = bounded_chance(usual)

        novel = 0.0
        for name in skills:
            skill, _, clock = summary.skills.get(name, NEW_SKILL)
            novel += traces.novelty(skill) / len(skills)
            marks = traces.skill_marks(result, expected, quick, now - clock)
            summary.skills[name] = Seen(advanced(skill, marks, traces.KEEP_SKILL, weight), place, now)
            if day is not None:
                if name not in summary.spacing:
                    summary.spacing[name] = Spacing()
                summary.spacing[name].note(day, correct, weight, self.curves["skills"])

        together, item_name = JOINER.join(skills), question.item or ""
        skill_record = summary.records.get(together, NEW_RECORD)
        only_item = item_name if skill_record is NEW_RECORD or skill_record.only_item == item_name else ""
        on_set = advanced(skill_record.trace, traces.set_marks(result), traces.KEEP_SET, weight)
        summary.records[together] = Record(on_set, only_item)

        item = summary.item(question.item)
        if question.item:
            on_item = advanced(
                item.trace, traces.item_marks(result, expected, quick), traces.KEEP_ITEM, weight
            )
            summary.items[question.item] = Seen(on_item, place, now)

        overall = traces.overall_marks(result, expected, quick, novel, item is not NEW_ITEM)
        summary.overall = advanced(summary.overall, overall, traces.KEEP_OVERALL, weight)
        sitting = NEW_SITTING if rested else summary.sitting
        summary.sitting = advanced(
            sitting, traces.sitting_marks(result, expected), traces.KEEP_SITTING, weight
        )

        summary.place, summary.clock = place + 1, now
        summary.last_skills, summary.last_item = together, item_name
        if at is not None and (summary.last_at is None or at >= summary.last_at):
            summary.last_at, summary.last_day = at, day
        if summary.place % SWEEP_EVERY == 0:
            summary.drop_forgotten_items()

    def _gap(self, summary: Summary, at: float | None) -> float:
        if at is None or summary.last_at is None or at < summary.last_at or not self._parameters.timed:
            return 0.0
        return at - summary.last_at


def parameters_of(model: Model) -> Parameters:
    """For fitting and evaluation, which work on whole columns."""
    return model._parameters  # noqa: SLF001 (they are no part of the public API)


def _in_order(skills: tuple[str, ...]) -> tuple[str, ...]:
    """A question with no skill counts under the empty name, so that it still informs the learner's level."""
    return skills if len(skills) == 1 else tuple(sorted(set(skills))) or ("",)


def bounded_chance(log_odds: float) -> float:
    if abs(log_odds) > MAX_LOG_ODDS:
        log_odds = MAX_LOG_ODDS if log_odds > 0 else -MAX_LOG_ODDS
    return 1 / (1 + exp(-log_odds))


def _path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InvalidInput(f"A model's path must be text or a Path, not {quoted(path)}.")
    return Path(expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
