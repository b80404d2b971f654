"""Faults in what an item bank says: answers that contradict each other, and mistakes that look alike."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from learnloop.curriculum.course import MAX_ANSWER_CHARS, MAX_PROBLEM_CHARS
from learnloop.curriculum.outline import claim_id
from learnloop.curriculum.tables import Table, suggestion
from learnloop.subjects.items.item import Item, gives_away, labels
from learnloop.subjects.items.marking import exact
from learnloop.text import listed, quoted

Placed = tuple[Item, Table]
# With fewer questions, one letter could be right every time by chance.
FEWEST_FOR_A_PATTERN = 5


def check_items(placed: Sequence[Placed]) -> None:
    owners: dict[str, Table] = {}
    questions: dict[object, Table] = {}
    for item, table in placed:
        if len(item.text(item.choices)) > MAX_PROBLEM_CHARS:
            table.fault(f"a question with its choices can be at most {MAX_PROBLEM_CHARS:,} characters long")
            continue
        if max(map(len, item.answers + item.choices)) > MAX_ANSWER_CHARS:
            table.fault(f"an answer can be at most {MAX_ANSWER_CHARS} characters long", "answer")
            continue
        if "[" in item.id or "]" in item.id:
            table.fault("an item's id cannot have square brackets in it", "id")
        claim_id(item.id, table, owners)
        shown = (item.picture or item.answers, item.figures and item.figures.named)
        look = (
            exact(item.question),
            frozenset(item.choices),
            item.id and (shown if item.has_key else item.id),
        )
        if (first := questions.setdefault(look, table)) is not table:
            advice = "; give each an 'id'" if item.picture or item.figures else ""
            cause = f"duplicate question {quoted(item.question)}, first asked in {first.place()}{advice}"
            # With an id for each, the log can tell the two apart.
            table.fault(cause, "question", warning=bool(item.id))
        _check_answers(item, table)
        _check_choices(item, table)
        for at, hint in enumerate(item.hints if "hints" in table.data else ()):
            if gives_away(item.filled(hint), item.answers[0]):
                table.fault("this hint gives the answer away, so it is not shown", "hints", at, warning=True)


def _check_answers(item: Item, table: Table) -> None:
    if not item.marking.can_mark(answer := item.answers[0]):
        table.fault(f"the answer {quoted(answer)} cannot be marked as {item.marking.wording}", "answer")
    if cause := item.input_fault():
        table.fault(cause, "answer")
    for rule, answers in item.wrong.items():
        for at, wrong in enumerate(answers):
            if item.is_right(wrong):
                differs = all(exact(wrong) != exact(right) for right in item.answers)
                advice = '; to mark the difference, add marking = "exact"' if differs else ""
                cause = f"the wrong answer {quoted(wrong)} is equal to the right answer{advice}"
                table.fault(cause, "wrong", rule, at)
            elif item.choices and not any(item.marking.same(wrong, choice) for choice in item.choices):
                table.fault(f"the wrong answer {not_a_choice(wrong, item.choices)}", "wrong", rule)


def not_a_choice(answer: str, choices: Sequence[str]) -> str:
    if len(choices) == 1:
        advice = ", of which there is only one; give each choice its own quotes"
    elif answer.casefold() in labels(choices):
        advice = "; write the choice itself, and not its label"
    else:
        advice = suggestion(answer, choices)
    return f"{quoted(answer)} is not one of the choices{advice}"


def _check_choices(item: Item, table: Table) -> None:
    if not item.choices:
        return
    right = [choice for choice in item.choices if item.is_right(choice)]
    if not right and item.has_key:
        table.fault(f"the answer {not_a_choice(item.answers[0], item.choices)}", "answer")
    elif len(right) == len(item.choices):
        table.fault("none of the choices is wrong", "choices")
    first_at: dict[object, int] = {}
    for at, choice in enumerate(item.choices):
        if first_at.setdefault(item.marking.meaning(choice), at) != at:
            table.fault(f"the choice {quoted(choice)} is marked the same as an earlier one", "choices", at)


def check_other_skills(placed: Sequence[Placed], skills: Collection[str]) -> None:
    for item, table in placed:
        for at, id in enumerate(item.also):
            if id not in skills:
                table.fault(f"'also' names an unknown skill {quoted(id)}{suggestion(id, skills)}", "also", at)


def check_letters(items: Sequence[Item], table: Table) -> None:
    """Warn where a child could learn the letter instead of the skill."""
    fixed = [item for item in items if item.choices and not item.shuffle]
    places = {tuple(map(item.is_right, item.choices)).index(True) for item in fixed if _has_right(item)}
    if len(fixed) >= FEWEST_FOR_A_PATTERN and len(places) == 1:
        cause = f"in {table.label} the right choice is always in the same place; add shuffle = true"
        table.fault(cause, warning=True)


def _has_right(item: Item) -> bool:
    return any(map(item.is_right, item.choices))


def check_misconceptions(
    tables: Mapping[str, Table], items: Sequence[Item], in_templates: Collection[str]
) -> None:
    """Warn of a misconception that could never be noticed, or never be told from another."""
    signs: dict[str, set[object]] = {rule: set() for rule in tables}
    for at, item in enumerate(items):
        for rule, answers in item.wrong.items():
            if rule in signs:
                signs[rule] |= {(at, item.marking.meaning(answer)) for answer in answers}
    signs = {rule: seen for rule, seen in signs.items() if rule not in in_templates}
    for rule, seen in signs.items():
        if not seen:
            cause = f"no item has a wrong answer for {tables[rule].label}, so it can never be noticed"
            tables[rule].fault(cause, warning=True)
    check_told_apart(signs, tables, "item")


def check_told_apart(signs: Mapping[str, Collection[object]], tables: Mapping[str, Table], kind: str) -> None:
    """`signs` are each misconception's wrong answers, with the questions that they answer."""
    alike: dict[frozenset[object], list[str]] = defaultdict(list)
    for rule, seen in signs.items():
        if seen:
            alike[frozenset(seen)].append(rule)
    for rules in alike.values():
        if len(rules) > 1:
            names = listed([quoted(rule) for rule in rules])
            cause = f"no {kind} tells the misconceptions {names} apart; add one on which their answers differ"
            tables[rules[1]].fault(cause, warning=True)
