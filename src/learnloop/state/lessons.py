"""Which lessons were shown, and whether they worked.

A lesson is judged by how much likelier the unaided answers after it are if it worked than if it did nothing.
The verdict waits for a later stint, since the answers straight after it may only show copying.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

HINT = "hint"
ON_SKILL, ON_MISTAKE = "on-skill", "on-mistake"
# Until lessons have been judged: about a try's worth for each try's time, and a little more.
USUAL_LESSON_RATE = 0.33
# That rate counts for this many clear outcomes, and all other learners for this many of each kind.
ASSUMED_TRIALS, POOLED_TRIALS = 4.0, 15.0

Tallies = Mapping[str, Sequence[float]]
"""For each "<setting>/<kind>", successes and trials. A lesson whose outcome is unclear is part of a trial."""


@dataclass(slots=True)
class Teaching:
    """The latest lesson on one skill or misconception."""

    kind: str
    stint: float
    anyway: float
    """The chance that the child would be able by now, had the lesson done nothing."""
    teachable: float
    """The share of the usual rate to expect here: less where the child is not ready."""
    worked: float
    """The chance that it worked, going by that and the answers since."""
    answers_since: int = 0
    judged: bool = False


@dataclass(slots=True)
class Lessons:
    given: dict[str, Teaching] = field(default_factory=dict)
    tallies: dict[str, list[float]] = field(default_factory=dict)
    outcomes: dict[str, tuple[float, int]] = field(default_factory=dict)
    """For each kind, how many lessons probably worked, of how many were judged."""

    def shown(self, about: str, setting: str, kind: str, stint: float, able: float, teachable: float) -> None:
        earlier = self.given.get(about)
        if earlier and not earlier.judged and earlier.answers_since:
            # It is being taught again, so the answers so far are all that it will get.
            self._judge(earlier)
        expected = USUAL_LESSON_RATE * teachable
        self.given[about] = Teaching(f"{setting}/{kind}", stint, able, teachable, expected)

    def answered(
        self, about: str, correct: bool, p_guess: float, slip: float, stint: float, try_rate: float
    ) -> None:
        """An unaided answer that bears on a skill or misconception."""
        teaching = self.given.get(about)
        if teaching is None:
            return
        teaching.answers_since += 1
        if teaching.judged:
            return
        if_able, if_not = (1 - slip, p_guess) if correct else (slip, 1 - p_guess)
        if_failed = teaching.anyway * if_able + (1 - teaching.anyway) * if_not
        teaching.worked *= if_able / (teaching.worked * if_able + (1 - teaching.worked) * if_failed)
        teaching.anyway *= if_able / if_failed
        teaching.anyway += (1 - teaching.anyway) * try_rate
        if stint != teaching.stint and teaching.answers_since > 1:
            self._judge(teaching)

    def _judge(self, teaching: Teaching) -> None:
        teaching.judged = True
        # One Newton step from the usual rate. Plain counting would draw unclear outcomes toward that rate.
        usual = USUAL_LESSON_RATE
        expected = usual * teaching.teachable
        surprise = (teaching.worked - expected) * (1 - usual) / (1 - expected)
        clarity = surprise**2 / (usual * (1 - usual))
        successes, trials = self.tallies.get(teaching.kind, (0.0, 0.0))
        self.tallies[teaching.kind] = [successes + usual * clarity + surprise, trials + clarity]
        kind = teaching.kind.partition("/")[2]
        worked, judged = self.outcomes.get(kind, (0.0, 0))
        self.outcomes[kind] = (worked + teaching.worked, judged + 1)


def together(own: Tallies, pooled: Tallies) -> dict[str, tuple[float, float]]:
    """The child's own outcomes, with those of all other learners as a starting point."""
    joined = {}
    for key in sorted({*own, *pooled}):
        (successes, trials), (theirs, their_trials) = own.get(key, (0.0, 0.0)), pooled.get(key, (0.0, 0.0))
        share = POOLED_TRIALS / max(POOLED_TRIALS, their_trials)
        joined[key] = (successes + share * theirs, trials + share * their_trials)
    return joined


def lesson_rate(tallies: Tallies, setting: str) -> float:
    """The chance that a lesson works, for a child who needs it."""
    found = [tally for key, tally in tallies.items() if key.startswith(setting)]
    successes = ASSUMED_TRIALS * USUAL_LESSON_RATE + sum(tally[0] for tally in found)
    return min(0.9, max(0.01, successes / (ASSUMED_TRIALS + sum(tally[1] for tally in found))))
