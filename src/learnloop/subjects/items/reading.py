"""Reading items and misconceptions from a curriculum's tables, with the faults of each one alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from string import ascii_lowercase

from learnloop import content
from learnloop.content import InputKind
from learnloop.curriculum.outline import Outline, claim_id
from learnloop.curriculum.tables import Table, suggestion
from learnloop.curriculum.values import BY_APP, FORMS, Misconception, Skill
from learnloop.subjects.algebra import forms as algebra
from learnloop.subjects.items.figures import read_figures
from learnloop.subjects.items.item import BLANK, Item, fill
from learnloop.subjects.items.marking import EXPRESSION, MARKINGS, Marking, marking_for
from learnloop.subjects.items.on_picture import MISTAKES, put_on
from learnloop.subjects.items.steps import StepText, read_steps
from learnloop.text import listed, mid_sentence, quoted

# An author names a mistake because they see it often: about one answer in twenty where it can show.
USUAL_PREVALENCE = 0.05
MAX_CHOICES = len(ascii_lowercase)
# For each of an item's lists: hints, accepted answers, and all its wrong answers together.
MAX_ENTRIES = 30
MAX_VALUE_CHARS = 200
_KEYPAD_NAMES = [kind for kind in InputKind if kind is not InputKind.PICTURE]


def read_misconceptions(outline: Outline) -> dict[str, tuple[Misconception, Table]]:
    """Each [[misconception]] by its id, with its table.

    - `id`, `name`: required. The name says what the child does: "Picks the biggest city".
    - `concept`: the idea that is misunderstood. It defaults to the name of the first skill where the mistake
      shows.
    - `description`, `at_home`: for the parent, the mistake in a sentence and something to try.
    - `remedy`: for the child, the right idea in words that hold for any question.
    - `prevalence`: the share of all children's answers that follow it, where it can show. From 0.001 to 0.5,
      and 0.05 by default.
    - `habit`: a word shared by mistakes that tend to come together.
    - `source`: where you learned of it.
    """
    found = {}
    owners: dict[str, Table] = {}
    for table in (table for file in outline.files for table in file.tables("misconception")):
        table.require("id", "name")
        id, name = table.text("id"), table.text("name")
        if id:
            table.label = f"misconception {quoted(id)}"
        if id == "slip":
            table.fault("the id 'slip' is kept for mistakes that follow no rule; choose another", "id")
        misconception = Misconception(
            id=id,
            name=name,
            concept=table.text("concept"),
            description=table.text("description"),
            remedy=table.text("remedy"),
            at_home=table.text("at_home"),
            prevalence=table.number("prevalence", USUAL_PREVALENCE, 0.001, 0.5),
            habit=table.text("habit"),
            source=table.text("source"),
        )
        if claim_id(id, table, owners):
            found[id] = misconception, table
    return found


def with_concepts(
    rules: Mapping[str, tuple[Misconception, Table]],
    shown: Sequence[tuple[str, Collection[str]]],
    skills: Mapping[str, Skill],
) -> dict[str, Misconception]:
    """One with no concept takes the name of the first skill where it is `shown`.

    Those that a picture brings are added, unless the author has described them.
    """
    first = {id: skills[skill].name for skill, ids in reversed(shown) if skill in skills for id in ids}
    brought = {
        id: Misconception(**each._asdict(), concept="", prevalence=USUAL_PREVALENCE)
        for id, each in MISTAKES.items()
        if id in first
    }
    return {
        id: replace(rule, concept=rule.concept or mid_sentence(first.get(id, "this topic")))
        for id, rule in (brought | {id: rule for id, (rule, _) in rules.items()}).items()
    }


@dataclass(frozen=True, slots=True)
class Shared:
    """The keys that a skill can give once for all its items and templates."""

    question: str
    marking: str
    choices: tuple[str, ...]
    shuffle: bool
    hints: tuple[str, ...]
    steps: tuple[StepText, ...]
    explain: Mapping[str, str]
    form: str
    answer_form: str
    input: InputKind | None = None

    def marking_of(self, answer: str, question: str) -> Marking:
        implied = EXPRESSION if self.answer_form else self.input and content.KEYPADS[self.input].marking
        marking = MARKINGS[self.marking or implied or marking_for(answer, question)]
        return replace(marking, forms=(self.answer_form,)) if self.answer_form else marking


NOTHING_SHARED = Shared("", "", (), False, (), (), {}, FORMS[0], "")


def read_shared(table: Table, rules: Collection[str], above: Shared = NOTHING_SHARED) -> Shared:
    """What a table gives, or else what stands `above` it.

    A `[[skill.item]]` and a `[[skill.template]]` both take these keys. A skill can also give them once, for
    each of its questions that does not give its own.

    - `question`: required.
    - `choices`: makes it multiple choice. The child types a letter or the choice itself. `shuffle = true`
      varies the order.
    - `hints`: gentlest first. One that holds the answer is not shown. With none, the child gets general ones.
    - `steps`: the worked solution. An entry is a sentence, or a step for the child to do: a table with `ask`
      and `answer`, and perhaps `choices`, a `name`, and `say` for what follows it.
    - `explain`: for each misconception, what to tell the child here in place of its `remedy`.
    - `form`: how the question is put: `symbols` (the default), `picture`, `story`, `number-line` or `claim`.
    - `input`: the [keypad](#keypads) on the child's screen.
    - `marking`, `answer_form`: see [Marking](#marking).
    """
    answer_form = _one_of(table, "answer_form", (*algebra.FORMS, *algebra.OTHER_NAMES, algebra.ANY_FORM))
    explain = by_misconception(table, "explain", '"What went wrong."', rules)
    named = _one_of(table, "input", _KEYPAD_NAMES)
    keypad = content.KEYPADS[InputKind(named)] if named else None
    return Shared(
        question=table.text("question") or above.question,
        marking=_one_of(table, "marking", list(MARKINGS)) or above.marking,
        choices=few(table, "choices", MAX_CHOICES) or (keypad and keypad.choices) or above.choices,
        shuffle=table.flag("shuffle", above.shuffle),
        hints=few(table, "hints") or above.hints,
        steps=read_steps(table) or above.steps,
        explain={rule: " ".join(texts) for rule, texts in explain.items()} or above.explain,
        form=_one_of(table, "form", FORMS) or above.form,
        answer_form=algebra.OTHER_NAMES.get(answer_form, answer_form) or above.answer_form,
        input=keypad.kind if keypad else above.input,
    )


def _one_of(table: Table, key: str, names: Sequence[str]) -> str:
    if (name := table.text(key)) and name not in names:
        advice = "; for the form of an answer, use 'answer_form'" * (key == "form" and name in algebra.FORMS)
        table.fault(f"{quoted(key)} must be {listed(names, 'or')}, not {quoted(name)}{advice}", key)
        return ""
    return name


def read_item(table: Table, skill: str, above: Shared, rules: Collection[str]) -> Item | None:
    """None if too little is there to check further.

    Both also take these, and any [picture](#pictures):

    - `answer`: required, except on an item with `marking = "app"`, which your app marks.
    - `accept`: other right answers.
    - `wrong`: for each misconception, the answer or list of answers that it gives.
    - `id`: lets you reword the question and keep the answers given to it. A parent can type an item's id for
      `record`.
    - `difficulty`: from -3 (much easier than the skill's usual question) to 3.

    Only an item takes these:

    - `also`: the ids of other skills that it takes.
    - `with`: values for blanks in the question, choices, hints, steps and explanations. If the skill's
      `question` is `"What are {count} dimes worth?"`, an item can be
      `{ with = { count = 3 }, answer = "30c" }`. `{answer}` is always there, and `{wrong}` is there in
      `explain`. Blanks are replaced as plain text, and nothing is calculated.

    When you edit an item, past answers to it are marked again. If you delete it, or reword one that has no
    `id`, they stay in the log but no longer point to a misconception. Reordering choices is safe.
    """
    shared = read_shared(table, rules, above)
    keyed, answer = shared.marking != BY_APP, _one_line(table.text("answer"))
    table.require(*["answer"] * keyed, *([] if shared.question else ["question"]))
    if answer and not keyed:
        table.fault(f"an item with an answer needs another marking than {quoted(BY_APP)}", "answer")
    values = _values(table) | {"answer": answer}
    question, figures = fill(shared.question, values), read_figures(table)
    if len(values) > 1 or shared.question == above.question:
        _check_blanks(table, shared, values)
    wrong = by_misconception(table, "wrong", '"its answer"', rules)
    marking = shared.marking_of(answer, question).suited_to(
        question, answer, chain(*wrong.values()), choices=bool(shared.choices)
    )
    answers = (answer, *few(table, "accept"))
    if answer and figures and (picture := figures.answered_on):
        answers, wrong, marking = put_on(picture, answers, wrong, bool(shared.choices), table)
        values["answer"] = answers[0]
    item = Item(
        skill=skill,
        id=table.text("id"),
        question=figures.opening + question if figures else question,
        answers=answers,
        marking=marking,
        choices=tuple(_one_line(fill(choice, values)) for choice in shared.choices),
        shuffle=shared.shuffle,
        wrong=wrong,
        values=values,
        hints=shared.hints,
        steps=shared.steps,
        explain=shared.explain,
        picture=table.text("picture", keep_indent=True),
        figures=figures,
        difficulty=table.number("difficulty", 0.0, -3, 3),
        also=tuple(id for id in dict.fromkeys(table.texts("also")) if id != skill),
        form=shared.form,
        input=shared.input,
    )
    return item if question and bool(answer) == keyed else None


def _one_line(text: str) -> str:
    return " ".join(text.split())


def few(table: Table, key: str, limit: int = MAX_ENTRIES) -> tuple[str, ...]:
    texts = table.texts(key)
    if len(texts) > limit:
        table.fault(f"{quoted(key)} can have at most {limit} entries", key)
    return texts[:limit]


def by_misconception(
    table: Table, key: str, example: str, rules: Collection[str]
) -> dict[str, tuple[str, ...]]:
    inner = table.table(key, f"{{ misconception-id = {example} }}")
    found = {}
    for rule in inner.data:
        if rule not in rules:
            advice = suggestion(rule, rules) or "; describe it under the heading [[misconception]]"
            inner.fault(f"unknown misconception {quoted(rule)}{advice}", rule)
        elif texts := inner.texts(rule):
            found[rule] = texts
    if sum(map(len, found.values())) > MAX_ENTRIES:
        table.fault(f"{quoted(key)} can have at most {MAX_ENTRIES} entries", key)
        return {}
    return found


def _values(table: Table) -> dict[str, str]:
    inner = table.table("with", '{ coins = "3 dimes" }')
    values = {name: inner.text(name) for name in inner.data}
    for name, value in values.items():
        if len(value) > MAX_VALUE_CHARS:
            inner.fault(f"{quoted(name)} can be at most {MAX_VALUE_CHARS} characters long", name)
    return {name: value[:MAX_VALUE_CHARS] for name, value in values.items()}


@lru_cache(maxsize=64)
def _blanks_in(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(BLANK.findall("\n".join(texts))))


def _check_blanks(table: Table, shared: Shared, values: Mapping[str, str]) -> None:
    steps = (text for step in shared.steps for text in step.texts)
    blanks = list(_blanks_in((shared.question, *shared.choices, *shared.hints, *steps)))
    # An explanation is needed only by the items that its misconception shows on.
    for rule in table.data["wrong"] if isinstance(table.data.get("wrong"), dict) else ():
        blanks += [blank for blank in _blanks_in((shared.explain.get(rule, ""),)) if blank != "wrong"]
    for blank in dict.fromkeys(blanks):
        if blank not in values:
            table.fault(f"this item's 'with' gives nothing for the blank {quoted('{' + blank + '}')}", "with")
