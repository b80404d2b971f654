"""Which lessons were shown, and how the child did later, unaided."""

from dataclasses import dataclass, field

HINT = "hint"
# A lesson is judged on this many answers in a later session: the next answer only shows copying.
JUDGING_ANSWERS = 2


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
    later_answers: int = 0
    later_rights: int = 0
    judged: bool = False


@dataclass(slots=True)
class Lessons:
    given: dict[str, Teaching] = field(default_factory=dict)
    tallies: dict[str, list[float]] = field(default_factory=dict)
    """For each "<setting>/<kind>", successes and trials. The setting is `skill` or `mistake`."""

    def shown(self, about: str, setting: str, kind: str, day: int, session: float) -> None:
        earlier = self.given.get(about)
        if earlier and not earlier.judged and earlier.misses_since >= JUDGING_ANSWERS:
            # It had to be taught again.
            self._judge(earlier, 0.0)
        self.given[about] = Teaching(f"{setting}/{kind}", day, session, earlier.count + 1 if earlier else 1)

    def answered(self, about: str, correct: bool, session: float) -> None:
        """An unaided answer that bears on a skill or misconception."""
        teaching = self.given.get(about)
        if teaching is None:
            return
        teaching.answers_since += 1
        teaching.misses_since += not correct
        if not teaching.judged and session != teaching.session:
            teaching.later_answers += 1
            teaching.later_rights += correct
            if teaching.later_answers == JUDGING_ANSWERS:
                self._judge(teaching, teaching.later_rights / JUDGING_ANSWERS)

    def settled(self, about: str) -> None:
        """The skill is secure or the mistake has stopped, so trouble from here on is fresh trouble."""
        if teaching := self.given.get(about):
            teaching.count = teaching.misses_since = 0

    def _judge(self, teaching: Teaching, success: float) -> None:
        teaching.judged = True
        successes, trials = self.tallies.get(teaching.kind, (0.0, 0.0))
        self.tallies[teaching.kind] = [successes + success, trials + 1]
