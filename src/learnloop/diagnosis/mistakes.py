"""Beliefs about a child's misconceptions, which change one answer at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import (
    SLIP_RATE,
    UNKNOWN_RATE,
    Diagnosis,
    Findings,
    Kind,
    Usage,
    chance_of,
)
from learnloop.diagnosis.evidence import MEAN_USE, MISS, Chance, odds, posterior
from learnloop.diagnosis.expectation import has_authored_choices
from learnloop.diagnosis.norms import Norms
from learnloop.diagnosis.reach import as_hard, blocked_skills, kinds_to_check, shared_features
from learnloop.diagnosis.tracing import examine_with
from learnloop.errors import UnreadableProblem

# Enough answers to tell a habit from bad luck, few enough that old ones stop counting.
WINDOW = 12
KEPT_EXAMPLES = 20
KEPT_CHANGES = 20

# One or two answers never settle a cause, however well they fit.
HITS_TO_CONFIRM = 3
SURE = 0.85
DOUBTFUL = 0.3
# Confirming a habit one answer early asks for more than the usual certainty.
SURE_FROM_PAPER = 0.95
# Two right answers running are rare (4%) from a child who still uses the rule four times in five.
RIGHTS_TO_MOVE_ON = 2
# Corrected mistakes often come back, so only an answer after this many days shows that it has gone.
GAP_DAYS = 2
# The chance that the rule is still, or again, in use.
RESOLVING_PRIOR = 0.4
RESOLVED_PRIOR = 0.1

# The share of a rule's uses that come from children who try it once, rather than hold it.
ONE_OFF_SHARE = 0.25
# A new suspicion is set against the latest answers, of which this many are kept and this many count.
RECENT_PROBLEMS = 24
EARLIER_MISSES = 5
# A suspicion this faint is dropped, so that right answers run no rules.
FORGOTTEN = 0.005
# A pair, or a rule with a slip, opens a suspicion only if it is a likely cause of the answer.
LIKELY_COMPOUND = 0.25
# Children have favourite slips, so one may come this many times more often than it does in general.
FAVOURITE_SLIP = 3.5
# The slip rate is an average over about this many answers.
SLIP_MEMORY = 20
# How many answers' worth the rate among all children counts for, against the child's own.
PREVALENCE_WEIGHT = 1.5
# A missed item comes back by the next day, so this is enough for its wrong answer to be met again.
KEPT_PATTERNS = 40
PATTERN_EXAMPLES = 5
# How often guessing gives the wrong one of two choices. With half this, steady guessing would in the end be
# called a habit. Among more choices a guesser seldom repeats one mistake, so far less will do.
GUESSING = 0.35


class MisconceptionStatus(StrEnum):
    SUSPECTED = "suspected"
    CONFIRMED = "confirmed"
    RESOLVING = "resolving"
    RESOLVED = "resolved"
    RELAPSED = "relapsed"


LIVE = (MisconceptionStatus.CONFIRMED, MisconceptionStatus.RELAPSED)
STOPPED = (MisconceptionStatus.RESOLVING, MisconceptionStatus.RESOLVED)


class Sighting(NamedTuple):
    """An answer, as evidence. `at` is in POSIX seconds, and `day` is the learner's own."""

    id: str
    at: float
    day: int
    skill: str
    problem: str
    answer: str


@dataclass(slots=True)
class MistakeBelief:
    prior: float
    probability: float = 0.0
    status: MisconceptionStatus = MisconceptionStatus.SUSPECTED
    window: list[Chance] = field(default_factory=list)
    examples: list[Sighting] = field(default_factory=list)
    changes: list[tuple[float, MisconceptionStatus]] = field(default_factory=list)
    # Over the whole log: answers that followed the rule, and problems on which it would have shown.
    uses: int = 0
    chances: int = 0
    rights_running: int = 0
    resolving_since: int = 0
    relapses: int = 0
    unlike_slips: int = 0
    """Those of its uses that no slip would have given."""
    shows_on: dict[str, float] = field(default_factory=dict)
    """Once confirmed: the skills that it spoils, with the share of their problems on which it shows."""
    kinds: list[str] = field(default_factory=list)
    """Those of them that must each be checked before it is resolved."""
    unchecked: list[str] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    """Once confirmed: what the problems on which it was seen have in common, such as unlike denominators."""

    @property
    def hits(self) -> list[Chance]:
        return [chance for chance in self.window if chance.fit]

    @property
    def rivals(self) -> list[str]:
        """The other rules that fit any of its recent answers, in the order met."""
        return list(dict.fromkeys(rival for chance in self.window for rival in chance.rivals))

    def tested_by(self, curriculum: Curriculum, skill: str) -> bool:
        """Whether a right answer in this skill says anything about the mistakes that were seen."""
        return skill in self.kinds or any(
            as_hard(curriculum, skill, example.skill) for example in self.examples
        )

    def alike(self, problem: Problem) -> bool:
        """Whether the problem is of the kind on which the mistake was seen. Only those can clear it."""
        return all(feature in problem.features for feature in self.features)

    def tells(self, problem: Problem) -> bool:
        """The same, or it is of another kind that has yet to be checked."""
        if self.alike(problem):
            return True
        unchecked = self.status is MisconceptionStatus.RESOLVING and problem.skill in self.unchecked
        return unchecked and all(seen.skill != problem.skill for seen in self.examples)

    def count(self, chance: Chance) -> None:
        self.chances += 1
        # Once fixed, the question is whether it has started again, on which earlier answers are silent.
        if chance.fit or self.status not in STOPPED or self.hits:
            self.window = [*self.window[1 - WINDOW :], chance]

    def followed(self, chance: Chance, seen: Sighting) -> None:
        """The child gave this rule's answer."""
        self.count(chance)
        self.uses += 1
        self.unlike_slips += not chance.slip
        self.rights_running = 0
        self.examples = [*self.examples[1 - KEPT_EXAMPLES :], seen]

    def erred_otherwise(self, causes: Iterable[str], seen: Sighting, *, telling: bool) -> None:
        """The child was wrong in another way, which these rules would explain.

        It is `telling` if a right answer would have counted against the rule. A miss may do no more.
        """
        self.rights_running = 0
        self._check(seen)
        if not telling or (self.status in LIVE and set(self.rivals).isdisjoint(causes)):
            # Only right answers, or a rival that fits better, show that a confirmed rule has gone.
            self.chances += 1
        else:
            self.count(MISS)

    def avoided(self, seen: Sighting, problem: Problem) -> None:
        """The child was right, unaided, where this rule would have been wrong."""
        if self.alike(problem):
            self.count(MISS)
            self.rights_running += not self.waiting_on(seen.day)
        self._check(seen)
        if self.rights_running < RIGHTS_TO_MOVE_ON:
            return
        if self.status in LIVE:
            self.resolving_since, self.unchecked = seen.day, list(self.kinds)
            self._restart(MisconceptionStatus.RESOLVING, RESOLVING_PRIOR, seen)
        elif self.status in STOPPED and not self.unchecked:
            self._restart(MisconceptionStatus.RESOLVED, RESOLVED_PRIOR, seen)

    def waiting_on(self, day: int) -> bool:
        """Whether an answer on this day comes too soon to show that the rule has gone."""
        return self.status is MisconceptionStatus.RESOLVING and day < self.resolving_since + GAP_DAYS

    def _check(self, seen: Sighting) -> None:
        """After the gap, the rule has stayed away from this kind of problem."""
        if seen.skill in self.unchecked and not self.waiting_on(seen.day):
            self.unchecked.remove(seen.skill)

    def reconsider(self, seen: Sighting, explained: float) -> None:
        """After a wrong answer. `explained` is the chance that this rule or a rival to it is held."""
        hits = self.hits
        just_followed = self.examples[-1].id == seen.id
        if self.status in STOPPED:
            # Where this answer and most of the rule's others look like slips, it must be seen twice.
            distinctive = 2 * self.unlike_slips > self.uses or any(not hit.slip for hit in hits)
            if just_followed and self.probability >= DOUBTFUL and (distinctive or len(hits) > 1):
                self.relapses += self.status is MisconceptionStatus.RESOLVED
                self._become(LIVE[self.relapses > 0], seen)
        elif self.status in LIVE:
            if self.probability < DOUBTFUL and explained >= SURE and not just_followed:
                self._become(MisconceptionStatus.SUSPECTED, seen)
        elif just_followed:
            varied = len({example.problem for example in self.examples}) > 1
            # Some rules agree on every problem that a child meets, so the likeliest of them must do.
            leading = explained >= SURE and self.probability > 0.5 and len(hits) > HITS_TO_CONFIRM
            sure = varied and len(hits) >= HITS_TO_CONFIRM and (self.probability >= SURE or leading)
            self._become(MisconceptionStatus.CONFIRMED if sure else self.status, seen)

    def seen_on_paper(self, seen: Sighting) -> None:
        """An answer only suggests a step, so to see the step itself stands in for one more answer."""
        enough = len(self.hits) + 1 >= HITS_TO_CONFIRM and len({each.problem for each in self.examples}) > 1
        if self.status is MisconceptionStatus.SUSPECTED and enough and self.probability >= SURE_FROM_PAPER:
            self._become(MisconceptionStatus.CONFIRMED, seen)

    def _restart(self, status: MisconceptionStatus, prior: float, seen: Sighting) -> None:
        self.prior, self.window, self.rights_running = prior, [], 0
        self._become(status, seen)

    def _become(self, status: MisconceptionStatus, seen: Sighting) -> None:
        if status is not self.status or not self.changes:
            self.changes = [*self.changes[1 - KEPT_CHANGES :], (seen.at, status)]
        self.status = status


@dataclass(slots=True)
class MistakeTracker:
    """What one child's answers say about the rules they follow."""

    rules: dict[str, MistakeBelief] = field(default_factory=dict)
    patterns: dict[str, list[Sighting]] = field(default_factory=dict)
    """Wrong answers that no rule explains, by what they look like."""
    recent: list[tuple[str, str]] = field(default_factory=list)
    """The skill and the problem of the latest answers."""
    recent_slips: float = SLIP_RATE

    @property
    def slip_rate(self) -> float:
        return max(SLIP_RATE, self.recent_slips)

    def usage(self, curriculum: Curriculum, norms: Norms, grade: int | None) -> Usage:
        """How often this child follows each rule, starting from how common it is in their grade."""
        among_others = norms.usage(curriculum, grade)
        suspects = [(rule, belief.probability) for rule, belief in self.rules.items()]

        def rate(rule: str) -> float:
            common = among_others(rule)
            lifts = (1 + (norms.lift(curriculum, held, rule) - 1) * sure for held, sure in suspects)
            lift = max(lifts, default=1.0)
            common = common * lift / (1 - common + common * lift)
            belief = self.rules.get(rule)
            if belief is None:
                return common
            if belief.status in STOPPED:
                return max(common, belief.probability * MEAN_USE)
            own = len(belief.hits) * belief.probability
            return (own + PREVALENCE_WEIGHT * common) / (len(belief.window) + PREVALENCE_WEIGHT)

        return rate

    def right(
        self, curriculum: Curriculum, problem: Problem, seen: Sighting, watched: Iterable[str]
    ) -> list[str]:
        """Take in a right, unaided answer. Returns those of the `watched` rules that it speaks against."""
        avoided = [
            rule
            for rule in watched
            if self.rules[rule].tested_by(curriculum, seen.skill)
            and self.rules[rule].tells(problem)
            and curriculum.subject.follow(problem, (rule,))
        ]
        for rule in avoided:
            self.rules[rule].avoided(seen, problem)
        self._remember(seen, slipped=0.0)
        if avoided:
            self.reweigh(avoided)
            self._forget(avoided)
        return avoided

    def wrong(
        self,
        curriculum: Curriculum,
        norms: Norms,
        problem: Problem,
        seen: Sighting,
        diagnosis: Diagnosis,
        grade: int | None,
        working: object = None,
    ) -> list[str]:
        """Take in a wrong answer. Returns the rules that would have shown on this problem."""
        findings, on_paper = examine_with(curriculum.subject, problem, seen.answer, working)
        common = norms.usage(curriculum, grade)
        guessed = _guessed(curriculum, problem, findings)
        hits = self._hits(findings, diagnosis, self.usage(curriculum, norms, grade), common, guessed)
        habitual = max((self.rules[rule].probability for rule in hits if rule in self.rules), default=0.0)
        # An answer that an established rule explains is no evidence, either way, about its rivals.
        spoken_for = {
            rule
            for rule, chance in hits.items()
            if not self._established(rule) and any(map(self._established, chance.rivals))
        }
        for rule, chance in hits.items():
            if rule not in spoken_for:
                if rule not in self.rules:
                    self.rules[rule] = self._suspect(curriculum, rule, common(rule), seen)
                self.rules[rule].followed(chance, seen)
        shown = (findings.showing | hits.keys()) - spoken_for
        touched = [rule for rule in self.rules if rule in shown]
        repeated = (seen.skill, seen.problem) in self.recent
        for rule in touched:
            if rule not in hits:
                telling = not repeated and self.rules[rule].tested_by(curriculum, seen.skill)
                self.rules[rule].erred_otherwise(hits, seen, telling=telling)
        self._remember(seen, slipped=(1 - habitual) * bool(findings.slip_chance))
        explained = self.reweigh(touched)
        for rule in sorted(touched, key=lambda rule: -self.rules[rule].probability):
            belief, suspected = self.rules[rule], not self._established(rule)
            if belief.hits or not suspected:
                belief.reconsider(seen, explained[rule])
            if rule in on_paper:
                belief.seen_on_paper(seen)
            if suspected and self._established(rule):
                explained |= self._explain_away(rule)
            if belief.status in LIVE and rule in hits:
                self.find_reach(curriculum, rule, grade)
        self._forget(list(self.rules))
        if look := _look(curriculum, problem, seen.answer, diagnosis.kind):
            self.patterns[look] = [*self.patterns.pop(look, [])[1 - PATTERN_EXAMPLES :], seen]
            if len(self.patterns) > KEPT_PATTERNS:
                del self.patterns[next(iter(self.patterns))]
        return touched

    def find_reach(self, curriculum: Curriculum, rule: str, grade: int | None) -> None:
        """Work out what a confirmed habit spoils, and where it must be checked."""
        belief = self.rules[rule]
        seen_in = list(dict.fromkeys(example.skill for example in belief.examples))
        belief.shows_on = blocked_skills(curriculum, rule, seen_in)
        belief.kinds = kinds_to_check(curriculum, belief.shows_on, seen_in, grade)
        # Work above the child's grade may be out of reach, so easier work gets one chance to clear it.
        came_back = any(status is MisconceptionStatus.RESOLVING for _, status in belief.changes)
        within = [id for id in seen_in if came_back or grade is None or curriculum.skills[id].grade <= grade]
        belief.features = shared_features(curriculum, within, [seen.problem for seen in belief.examples])

    def _established(self, rule: str) -> bool:
        return rule in self.rules and self.rules[rule].status is not MisconceptionStatus.SUSPECTED

    def _explain_away(self, confirmed: str) -> dict[str, float]:
        """Take from other suspicions the answers that a newly confirmed rule accounts for."""
        others = [rule for rule in self.rules if not self._established(rule)]
        for rule in others:
            belief = self.rules[rule]
            belief.window = [chance for chance in belief.window if confirmed not in chance.rivals]
        return self.reweigh(others)

    def _hits(
        self, findings: Findings, diagnosis: Diagnosis, usage: Usage, common: Usage, guessed: float
    ) -> dict[str, Chance]:
        likely = {found.ids for found in diagnosis.candidates if found.probability >= LIKELY_COMPOUND}
        fits = [fit for fit in findings.fits if fit.exact or fit.ids in likely]
        # The same for every rule that fits, or the rarest of them would gain the most from each answer.
        one_off = sum(chance_of(fit, common, SLIP_RATE) for fit in fits)
        other_causes = UNKNOWN_RATE * findings.guess_chance + ONE_OFF_SHARE * one_off + guessed
        slip = max(findings.slip_chance, min(FAVOURITE_SLIP * findings.slip_chance, 0.5))
        hits: dict[str, Chance] = {}
        for fit in fits:
            for rule in fit.ids:
                if_held = chance_of(fit, usage, self.slip_rate) / usage(rule)
                rivals = tuple(
                    dict.fromkeys(id for other in fits if rule not in other.ids for id in other.ids)
                )
                if if_held > hits.get(rule, MISS).fit:
                    hits[rule] = Chance(if_held, slip, other_causes, rivals)
        return hits

    def _suspect(self, curriculum: Curriculum, rule: str, prevalence: float, seen: Sighting) -> MistakeBelief:
        belief = MistakeBelief(prior=min(0.5, prevalence))
        for skill, text in reversed(self.recent):
            comparable = belief.chances < EARLIER_MISSES and as_hard(curriculum, skill, seen.skill)
            if comparable and _shows(curriculum, text, rule):
                belief.count(MISS)
        return belief

    def _remember(self, seen: Sighting, slipped: float) -> None:
        self.recent.append((seen.skill, seen.problem))
        del self.recent[:-RECENT_PROBLEMS]
        self.recent_slips += (slipped - self.recent_slips) / SLIP_MEMORY

    def reweigh(self, touched: list[str]) -> dict[str, float]:
        """Update probabilities. Returns, for each rule, the chance that it or one of its rivals is held."""
        explained = {}
        for rule in touched:
            belief = self.rules[rule]
            rivals = {
                id: odds(self.rules[id].prior, self.rules[id].window, self.slip_rate)
                for id in belief.rivals
                if id in self.rules
            }
            belief.probability = posterior(belief.prior, belief.window, self.slip_rate, rivals)
            any_held = odds(belief.prior, belief.window, self.slip_rate) + sum(rivals.values())
            explained[rule] = any_held / (1 + any_held)
        return explained

    def _forget(self, touched: list[str]) -> None:
        for rule in touched:
            belief = self.rules[rule]
            faint = belief.probability < FORGOTTEN or not belief.hits
            if faint and belief.status is MisconceptionStatus.SUSPECTED:
                del self.rules[rule]


def _guessed(curriculum: Curriculum, problem: Problem, findings: Findings) -> float:
    """The chance that this wrong answer was picked at random."""
    return GUESSING * findings.guess_chance**2 if has_authored_choices(curriculum.subject, problem) else 0.0


def _look(curriculum: Curriculum, problem: Problem, answer: str, kind: Kind) -> str | None:
    """What seems a slip is none, if the very same answer keeps coming back."""
    if kind is Kind.MISCONCEPTION:
        return None
    look = curriculum.subject.pattern(problem, answer) if kind is Kind.UNEXPLAINED else None
    return look or curriculum.subject.recurring(problem, answer)


def _shows(curriculum: Curriculum, text: str, rule: str) -> bool:
    try:
        return bool(curriculum.subject.follow(curriculum.parse(text), (rule,)))
    except UnreadableProblem:
        return False
