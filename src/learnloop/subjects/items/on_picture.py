"""Marking an answer that is given on a picture, which says itself what counts as what."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from learnloop.content import Answerable
from learnloop.content.pictures import index
from learnloop.curriculum.tables import Table
from learnloop.subjects.items.marking import Marking, exact
from learnloop.text import quoted

_WITH_MISTAKES = [kind for kind in index() if kind.mistakes]
MISTAKES = {each.id: each for kind in _WITH_MISTAKES for each in kind.mistakes}
Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class OnPicture(Marking):
    picture: Answerable

    def remark(self, typed: str, answer: str) -> str | None:
        return None

    def is_attempt(self, typed: str, answer: str) -> bool:
        return bool(self.spelling(typed))

    def slip_chance(self, typed: str, answer: str) -> float:
        ours, right = self.spelling(typed), self.spelling(answer)
        return self.picture.slip_chance(ours, right) if ours and right else 0.0


def mistakes_brought_by(keys: Iterable[str]) -> list[str]:
    return [each.id for kind in _WITH_MISTAKES if kind.keys[0] in keys for each in kind.mistakes]


def put_on(
    picture: Answerable, rights: Answers, wrong: Mapping[str, Answers], has_choices: bool, table: Table
) -> tuple[Answers, dict[str, Answers], Marking]:
    """The author's right and wrong values as answers on the picture, with its own mistakes added.

    Each of these makes its picture the way of answering. Write `answer`, `accept` and `wrong` as values, in
    the form that its section gives. What is sent and stored is text that says what the child did, such as the
    letters of the parts that they shaded. So are `Problem.answer`, `{answer}`, `{wrong}` and a worksheet's
    key. The bare value is no answer, since it could be copied from the question.

    On the child's screen each works by touch and by the keyboard, and a screen reader is told what changed.
    After a second miss the picture shows the right answer. In a terminal the child types that text. On paper
    they draw on the picture, and the parent types it.

    The mistakes that a picture brings are recognised with no `wrong`. Their prevalence, 0.05, is a judgement.
    To change one's words or prevalence, give a `[[misconception]]` with its id.
    """

    def answers(values: Iterable[str]) -> Answers:
        return tuple(dict.fromkeys(each for value in values for each in picture.answers_for(value)))

    if has_choices:
        table.fault("a question that is answered on its picture cannot have 'choices'", picture.keys[0])
    if objection := picture.objection(rights[0]):
        table.fault(f"the answer {quoted(rights[0])} {objection}", picture.keys[0])
    right = answers(rights)
    values = {id: (value,) for id, value in picture.mistaken(rights[0]).items()} | dict(wrong)
    # With no right answer, faults in the wrong ones would only hide the cause.
    missed = {
        id: tuple(x for x in answers(given) if right and x not in right) for id, given in values.items()
    }
    marking = OnPicture(
        picture.kind, lambda typed: picture.understood(exact(typed)) or "", picture.wanted, picture=picture
    )
    return right or rights, {id: found for id, found in missed.items() if found}, marking
