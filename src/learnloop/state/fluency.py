"""Number facts, one by one: which are recalled, and which are still worked out."""

from dataclasses import dataclass, field
from statistics import median

# Recall is commonly set at about three seconds; typing adds a little.
RECALL_SECONDS = 4.0
# A fact stands out when it takes this many times the child's own usual fact.
STANDS_OUT = 1.6
# A longer pause is a distraction, not slow recall.
LONGEST_SECONDS = 30.0
# More than all the facts of the four operations up to twelve.
KEPT_FACTS = 800


@dataclass(slots=True)
class Fact:
    problem: str
    skill: str
    seconds: float
    day: int


@dataclass(slots=True)
class Fluency:
    facts: dict[str, Fact] = field(default_factory=dict)

    def note(self, item: str, problem: str, skill: str, seconds: float, day: int) -> None:
        """Time a right answer. Accuracy is kept apart, with the skill."""
        seconds = min(seconds, LONGEST_SECONDS)
        earlier = self.facts.pop(item, None)
        self.facts[item] = Fact(problem, skill, (earlier.seconds + seconds) / 2 if earlier else seconds, day)
        if len(self.facts) > KEPT_FACTS:
            del self.facts[next(iter(self.facts))]

    def slow(self, *, for_this_child: bool) -> list[Fact]:
        """Facts not yet recalled, slowest first; `for_this_child` keeps only those that stand out."""
        limit = RECALL_SECONDS
        if for_this_child and self.facts:
            limit = max(limit, STANDS_OUT * median(fact.seconds for fact in self.facts.values()))
        return sorted(
            (fact for fact in self.facts.values() if fact.seconds > limit), key=lambda f: -f.seconds
        )
