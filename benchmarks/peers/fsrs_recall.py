"""fsrs with its default weights: each skill is a card, a right answer is Good and a wrong one is Again."""

import pandas as pd
from fsrs import Card, Rating, Scheduler


def predict(attempts):
    """The retrievability before each of one learner's reviews."""
    scheduler, cards, chances = Scheduler(enable_fuzzing=False), {}, []
    times = pd.to_datetime(attempts["at"], utc=True).dt.to_pydatetime()
    for skill, correct, at in zip(attempts["skill"], attempts["correct"], times, strict=True):
        card = cards.get(skill) or Card(card_id=1)
        chances.append(scheduler.get_card_retrievability(card, at))
        cards[skill], _ = scheduler.review_card(card, Rating.Good if correct else Rating.Again, at)
    return pd.Series(chances, index=attempts.index)
