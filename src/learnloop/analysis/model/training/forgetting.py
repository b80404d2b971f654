"""Fitting the parameters of fsrs with fsrs-rs, on one review for each card and day of practice.

`fsrs` has one forgetting curve for skills outside the curriculum, and one for the curriculum's items. Each
needs 400 reviews on later days, and uses at most 10,000. It replaces the usual curve only if it makes
held-out learners' answers 20 times as likely. With fewer than five learners, cards are held out instead.
"""

from collections.abc import Iterable
from heapq import merge
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from fsrs.scheduler import DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS
from fsrs_rs_python import FSRS, FSRSItem, FSRSReview

from learnloop.analysis.model.training.rows import Codes, Rows
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.analysis.model.training.tables import DECIMALS
from learnloop.state.spacing import Spacing

FOLDS = 5
# The default is kept unless the held-out answers are this much likelier, in log-likelihood: 20 to 1.
LEAST_GAIN = 3.0
# Anki asked for 400 reviews before it would fit fsrs. Beyond the most, more only take longer.
LEAST_REVIEWS, MOST_REVIEWS = 400, 10_000
# Each review is given with all the earlier ones of its card, so a card's cost grows as their square.
MOST_OF_A_CARD = 32


class Card(NamedTuple):
    """One learner's days of practice on one skill or item."""

    rank: float
    """Random, from 0 to 1. The lowest are fitted on."""
    learner: int
    reviews: list[tuple[int, int]]
    """For each day, its rating and the days since the one before."""


def of_skills(shards: Shards) -> dict[str, list[float]]:
    return _fitted("skills", shards.map(_skill_cards))


def of_items(shards: Shards) -> dict[str, list[float]]:
    return _fitted("items", shards.map(_item_cards))


def _skill_cards(shard: Shard) -> list[Card]:
    """As `Model.update` has it, all of a day's answers make its review."""
    rows = shard["outside"]
    return _cards(_days(rows, rows.by_skill.row, rows.by_skill.skill).agg(["sum", "size"]))


def _item_cards(shard: Shard) -> list[Card]:
    """As `Item.take` has it, only a day's first try counts, and not if it was helped."""
    rows = shard["course"]
    rows = rows.only(rows.problem != "")
    named = np.flatnonzero(rows.item)
    return _cards(_days(rows, named, rows.item[named]).first().to_frame("sum").assign(size=1))


def _days(rows: Rows, row: Codes, card: Codes) -> "pd.api.typing.SeriesGroupBy[float, Any]":
    dated = ~np.isnan(rows.at[row])
    row, card = row[dated], card[dated]
    unaided = pd.Series(rows.correct[row] * ~rows.assisted[row])
    return unaided.groupby([rows.learner[row], card, rows.day[row]])


def _cards(days: pd.DataFrame) -> list[Card]:
    """A random sample. `days` has the right answers and all, by learner, card and day."""
    learner, card, day = (days.index.get_level_values(level).to_numpy() for level in range(3))
    starts = np.flatnonzero((np.diff(learner, prepend=-1) != 0) | (np.diff(card, prepend=-1) != 0))
    lengths = np.minimum(np.diff(starts, append=len(day)), MOST_OF_A_CARD)
    cards = np.random.default_rng(0).permutation(np.flatnonzero(lengths > 1))
    right, tries = days["sum"].tolist(), days["size"].tolist()

    def card_at(place: int) -> Card:
        start = int(starts[cards[place]])
        reviews = [
            (int(Spacing(right=right[at], tries=tries[at]).rating), int(day[at] - day[max(start, at - 1)]))
            for at in range(start, start + lengths[cards[place]])
        ]
        return Card(place / len(cards), int(learner[start]), reviews)

    return _enough(map(card_at, range(len(cards))))


def _enough(cards: Iterable[Card]) -> list[Card]:
    taken, reviews = [], 0
    for card in cards:
        if (reviews := reviews + len(card.reviews) - 1) > MOST_REVIEWS:
            break
        taken.append(card)
    return taken


def _fitted(name: str, samples: Iterable[list[Card]]) -> dict[str, list[float]]:
    """Empty where the default is kept."""
    cards: list[Card] = []
    for sample in samples:
        cards = _enough(merge(cards, sample))
    if sum(len(card.reviews) - 1 for card in cards) < LEAST_REVIEWS:
        return {}
    owners, all_owners = pd.factorize(np.array([card.learner for card in cards]))
    # With too few learners to spare a fifth, such as one person's flashcards, cards are held out.
    held_out = (owners if len(all_owners) >= FOLDS else np.arange(len(cards))) % FOLDS == 0

    train: list[FSRSItem] = []
    test: list[FSRSItem] = []
    for card, held in zip(cards, held_out, strict=True):
        reviews = [FSRSReview(*review) for review in card.reviews]
        (test if held else train).extend(FSRSItem(reviews[:end]) for end in range(2, len(reviews) + 1))

    usual = FSRS(DEFAULT_PARAMETERS)
    found = np.round(usual.compute_parameters(train, enable_short_term=False), DECIMALS)
    fitted = np.clip(found, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS).tolist()
    gain = (usual.evaluate(test).log_loss - FSRS(fitted).evaluate(test).log_loss) * len(test)
    return {name: fitted} if gain >= LEAST_GAIN else {}
