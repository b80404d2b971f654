"""What a second try says of the mistake in the first: slips get fixed, and habits repeat."""

from learnloop.diagnosis.causes import Diagnosis
from learnloop.diagnosis.mistakes import MistakeTracker

# Assumed, for want of data: the share of second tries that are right, and that make the same mistake again.
MENDED_SLIP, MENDED_HABIT = 0.75, 0.35
REPEATED_SLIP, REPEATED_HABIT = 0.15, 0.5


def weigh_second_try(mistakes: MistakeTracker, first: str, second: Diagnosis) -> None:
    """Change how far the answer with the id `first` speaks for each rule that it fitted.

    The two tries stay one sighting, so that no habit is confirmed on fewer problems than it needs.
    """
    repeated = {rule for cause in second.candidates for rule in cause.ids}
    shown = [id for id, belief in mistakes.rules.items() if belief.window and belief.examples[-1].id == first]
    for rule in shown:
        if second.correct or rule in repeated:
            by_chance = MENDED_SLIP / MENDED_HABIT if second.correct else REPEATED_SLIP / REPEATED_HABIT
            window = mistakes.rules[rule].window
            last = window[-1]
            window[-1] = last._replace(slip=last.slip * by_chance, other=last.other * by_chance)
    for rule, explained in mistakes.reweigh(shown).items():
        belief = mistakes.rules[rule]
        belief.reconsider(belief.examples[-1], explained)
