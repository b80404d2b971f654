"""Which lessons were shown, and how the child did afterwards.

A lesson's reward is the share of right, unaided answers from the second after it to the first in a later
session. The answer straight after it is left out, since that may only show copying.
"""

from dataclasses import dataclass, field

HINT = "hint"


@dataclass(slots=True)
class Teaching:
    """The lessons given on one skill or misconception."""

    kind: str
    day: int
    session: float
    count: int = 0
    """Lessons since the matter was last settled."""
    answers_since: int = 0
    misses_since: int = 0
    scored: int = 0
    scored_right: int = 0
    judged: bool = False


@dataclass(slots=True)
class Lessons:
    given: dict[str, Teaching] = field(default_factory=dict)
    tallies: dict[str, list[float]] = field(default_factory=dict)
    """For each "<setting>/<kind>", successes and trials. The setting is `skill` or `mistake`."""

    def shown(self, about: str, setting: str, kind: str, day: int, session: float) -> None:
        earlier = self.given.get(about)
        if earlier and not earlier.judged and earlier.scored:
            # It is being taught again, so the answers so far are all that it will get.
            self._reward(earlier)
        self.given[about] = Teaching(f"{setting}/{kind}", day, session, earlier.count + 1 if earlier else 1)

    def answered(self, about: str, correct: bool, session: float) -> None:
        """An unaided answer that bears on a skill or misconception."""
        teaching = self.given.get(about)
        if teaching is None:
            return
        teaching.answers_since += 1
        teaching.misses_since += not correct
        if not teaching.judged and teaching.answers_since > 1:
            teaching.scored += 1
            teaching.scored_right += correct
            if session != teaching.session:
                self._reward(teaching)

    def settled(self, about: str) -> None:
        """The skill is secure or the mistake has stopped, so trouble from here on is fresh trouble."""
        if teaching := self.given.get(about):
            teaching.count = teaching.misses_since = 0

    def _reward(self, teaching: Teaching) -> None:
        teaching.judged = True
        successes, trials = self.tallies.get(teaching.kind, (0.0, 0.0))
        self.tallies[teaching.kind] = [successes + teaching.scored_right / teaching.scored, trials + 1]
