"""How a child fares with each form of question: symbols, a picture, a story, a number line or a claim.

A child who has learned by rote is right only in the form that was practised. There is still one belief about
each skill, and a weak form acts on it as a second skill that the problem takes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log

from learnloop.state.prior import chance_of
from learnloop.state.settings import Rates, Settings


@dataclass(slots=True)
class InForm:
    """The unaided answers to one skill in one form."""

    evidence: float = 0.0
    """The log-odds that they give for knowing it in this form."""
    went_well: bool = False
    day: int = 0

    def take(self, correct: bool, luck: float, day: int, rates: Rates, settings: Settings) -> None:
        weight = log((1 - rates.slip) / luck if correct else rates.slip / (1 - luck))
        lowest, highest = settings.form_evidence
        self.evidence = max(lowest, min(highest, self.evidence + weight))
        self.went_well, self.day = correct, day


@dataclass(slots=True)
class FormStanding:
    """One form across skills, judged only where the skill has gone well in another."""

    doubt: float = 0.0
    """The log-odds that recent answers give for its being weak."""
    missed_in: list[str] = field(default_factory=list)
    """The skills on which it was missed since there was last no doubt, the latest last."""
    is_weak: bool = False

    def take(
        self, skill: str, correct: bool, known: float, luck: float, rates: Rates, settings: Settings
    ) -> None:
        sound, weak = (luck + (1 - rates.slip - luck) * known * share for share in settings.carries_over)
        cleared, named, most = settings.form_doubts
        self.doubt = max(
            0.0, min(most, self.doubt + log(weak / sound if correct else (1 - weak) / (1 - sound)))
        )
        if not correct:
            self.missed_in = [*(id for id in self.missed_in if id != skill), skill]
        if not self.doubt:
            self.missed_in = []
        across = len(self.missed_in) >= settings.skills_to_name_a_form
        self.is_weak = across and self.doubt >= (cleared if self.is_weak else named)


def transfer(standing: FormStanding | None, settings: Settings) -> float:
    """The chance that this child can do in this form what they can do in another."""
    weak = chance_of((standing.doubt if standing else 0.0) - settings.sound_form)
    usually, when_weak = settings.carries_over
    return usually + weak * (when_weak - usually)


def shown_forms(
    answers: Mapping[str, InForm], standings: Mapping[str, FormStanding], settings: Settings
) -> list[str]:
    """The form that has gone best, and any other that is likely to be known too.

    A child with any weak form has more to show, since their right answer is likelier to be luck.
    """
    carries = min(transfer(each, settings) for each in (None, *standings.values()))
    needed = max(0.0, log(settings.secure / (1 - settings.secure) * (1 - carries) / carries))
    right = sorted(
        (form for form in answers if answers[form].evidence > 0), key=lambda x: -answers[x].evidence
    )
    return right[:1] + [form for form in right[1:] if answers[form].evidence > needed]
