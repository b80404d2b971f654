"""Choosing a few problems, all at once, whose answers will tell a topic's mistakes apart."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import SLIP_RATE, UNKNOWN_RATE
from learnloop.diagnosis.evidence import MEAN_USE
from learnloop.diagnosis.expectation import named_as

# A wrong answer that children with no such habit give this often counts for half.
GIVEN_ANYWAY = 0.03
# Each pass tries to better every choice in turn. A third seldom changes one.
PASSES = 2
# Enough of one skill or template to confirm a rule. Between problems that tell as much, a new one wins.
MOST_ALIKE, FOR_VARIETY = 3, 0.002


class _Telling(NamedTuple):
    """What a problem can tell. Many problems tell just the same."""

    source: tuple[str, str]
    """Its skill and its template."""
    shows: tuple[tuple[str, float], ...]
    """The rules that go wrong on it, each with how far its answer points to a rule rather than to chance."""
    alike: frozenset[tuple[str, str]]
    """The pairs of them that give the same answer."""


def separating(
    subject: Subject, problems: Iterable[Problem], priors: Mapping[str, float], count: int
) -> list[Problem]:
    """Up to `count` of the problems, on which most holders of a rule would show it twice, and no other.

    `priors` is how common each rule is. A single problem is better chosen by `information`.
    """
    kinds: dict[_Telling, list[Problem]] = {}
    for problem in {each.name: each for each in problems}.values():
        kinds.setdefault(_telling(subject, problem), []).append(problem)
    rivals: dict[str, list[str]] = {}
    for rule, rival in sorted({pair for kind in kinds for pair in kind.alike}):
        rivals.setdefault(rule, []).append(rival)

    def best_with(others: Sequence[_Telling]) -> _Telling:
        tally = _Tally(others, priors, rivals)
        left = [kind for kind in kinds if others.count(kind) < len(kinds[kind])]
        fresh = [kind for kind in left if tally.asked[kind.source] < MOST_ALIKE]
        return max(fresh or left, key=tally.worth_with)

    chosen: list[_Telling] = []
    for _ in range(min(count, sum(map(len, kinds.values())))):
        chosen.append(best_with(chosen))
    for _ in range(PASSES * len(chosen)):
        chosen = [*chosen[1:], best_with(chosen[1:])]
    return [kinds[kind].pop() for kind in chosen]


def _telling(subject: Subject, problem: Problem) -> _Telling:
    by_answer: dict[str, list[str]] = {}
    for rule in subject.rules_for(problem):
        for answer in subject.follow(problem, (rule,))[:1]:
            by_answer.setdefault(named_as(subject, problem, answer, by_answer), []).append(rule)
    shows = []
    for answer, rules in by_answer.items():
        anyway = SLIP_RATE * subject.slip_chance(problem, answer)
        anyway += UNKNOWN_RATE * subject.guess_chance(problem, answer)
        shows += [(rule, round(GIVEN_ANYWAY / (GIVEN_ANYWAY + anyway), 1)) for rule in rules]
    alike = frozenset(pair for rules in by_answer.values() for pair in permutations(rules, 2))
    return _Telling((problem.skill, problem.template), tuple(sorted(shows)), alike)


class _Tally:
    """What some problems tell between them."""

    def __init__(
        self, chosen: Sequence[_Telling], priors: Mapping[str, float], rivals: Mapping[str, list[str]]
    ) -> None:
        self._priors, self._rivals = priors, rivals
        self.asked = Counter(kind.source for kind in chosen)
        self._alike = Counter(pair for kind in chosen for pair in kind.alike)
        self._times = Counter(rule for kind in chosen for rule, _ in kind.shows)
        self._weight = dict.fromkeys(self._times, 0.0)
        for rule, weight in (each for kind in chosen for each in kind.shows):
            self._weight[rule] += weight

    def worth_with(self, more: _Telling) -> float:
        """The share of all children who would be placed with their own rule, were this asked too."""
        shows, worth = dict(more.shows), FOR_VARIETY * (more.source not in self.asked)
        for rule in self._weight | shows:
            times = self._times[rule] + (rule in shows)
            placed = _shown_twice(self._weight.get(rule, 0.0) + shows.get(rule, 0.0))
            for rival in self._rivals.get(rule, ()):
                if alike := self._alike[rule, rival] + ((rule, rival) in more.alike):
                    apart = max(times, self._times[rival] + (rival in shows)) - alike
                    taken_for = self._priors[rival] / (self._priors[rival] + self._priors[rule])
                    placed *= 1 - taken_for * (1 - MEAN_USE) ** apart
            worth += self._priors[rule] * placed
        return worth


def _shown_twice(chances: float) -> float:
    """The chance that a holder uses the rule at least twice. A first chance gets part of the credit."""
    if chances < 2:
        return (MEAN_USE * chances / 2) ** 2
    return float(1 - (1 - MEAN_USE) ** chances - chances * MEAN_USE * (1 - MEAN_USE) ** (chances - 1))
