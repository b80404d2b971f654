"""Reading a curriculum's templates, and joining them to its subject."""

import keyword
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args

from learnloop.curriculum.faults import Fault, refusal
from learnloop.curriculum.outline import MAX_ID_CHARS, Outline, is_a_name
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tables import StopReading, Table
from learnloop.curriculum.values import BY_APP, Currency, Skill
from learnloop.subjects.items.figures import given_pictures
from learnloop.subjects.items.on_picture import mistakes_brought_by
from learnloop.subjects.items.reading import (
    Shared,
    by_misconception,
    few,
    read_misconceptions,
    read_shared,
    with_concepts,
)
from learnloop.subjects.templates import checks
from learnloop.subjects.templates.bank import TemplateBank
from learnloop.subjects.templates.draws import read_draw, read_lists
from learnloop.subjects.templates.joined import WithTemplates
from learnloop.subjects.templates.shelf import Shelf
from learnloop.subjects.templates.template import CURRENCY, Template
from learnloop.text import listed, quoted

MAX_TEMPLATES = 5000
MAX_DRAWS, MAX_LETS = 20, 40

T = TypeVar("T")


def read(kind: type[Subject], outline: Outline) -> Callable[[], Subject]:
    """As `Subject.read`, for a curriculum of this subject in which some skills have templates."""
    declared, lists = read_misconceptions(outline), read_lists(outline.files)
    tables = [(skill, table, _peek(table.data, "template", dict)) for skill, table in outline.tables]
    if sum(len(inner) for _, _, inner in tables) > MAX_TEMPLATES:
        outline.files[0].fault(f"a curriculum can have at most {MAX_TEMPLATES:,} templates")
        raise StopReading
    shown = [
        (skill.id, [*_peek(data, "wrong", str), *mistakes_brought_by(data)])
        for skill, _, inner in tables
        for data in inner
    ]
    rules = {rule for _, wrong in shown for rule in wrong}
    # Whether the subject has such misconceptions is known only once it is built.
    named = {*declared, *rules}
    shelf, lessons, customary = Shelf(), {}, set()
    every: list[Template] = []
    for skill, table, inner in tables:
        written = table.tables("template") if outline.trials else []
        if not inner:
            continue
        shared, lessons[skill.id] = read_shared(table, named), table.text("lesson")
        if not table.flag("metric", True):
            customary.add(skill.id)
        reader = partial(_read_templates, skill, shared, named, lists)
        ids = [" ".join(str(data.get("id", "")).split() or skill.id.split()) for data in inner]
        shelf.has_money |= any(CURRENCY in _peek(data, "draw", str) for data in inner)
        if outline.trials:
            every += (found := reader(written))
            shelf.add(skill.id, ids, found.copy)
        else:
            table.unchecked("template")
            shelf.add(skill.id, ids, partial(_read_late, table, reader))
    items = [item for _, table, _ in tables for item in _peek(table.data, "item", dict)]
    in_items = {rule for item in items for rule in _peek(item, "wrong", str)}
    shared_skills = {id for item in items for id in _peek(item, "also", str)}
    own = [
        (skill, table)
        for skill, table, inner in tables
        if not inner or skill.settings or table.has_unread_keys() or skill.id in shared_skills
    ]
    skills = {skill.id: skill for skill, _ in own if outline.skills.get(skill.id) is skill}
    build_own = kind.read(
        replace(outline, skills=skills, tables=own, in_templates=rules, all_ids=outline.skills)
    )
    if outline.trials:
        checks.check_templates(
            every, {id: table for id, (_, table) in declared.items()}, in_items, outline.trials
        )

    def build() -> Subject:
        subject = build_own()
        for template in every:
            if not template.wrong.keys() <= declared.keys():
                known = {*declared, *subject.misconceptions}
                by_misconception(template.table, "wrong", '"its answer"', known)
        described = with_concepts({id: declared[id] for id in declared if id in rules}, shown, outline.skills)
        bank = TemplateBank(outline.skills, shelf, described, lessons, frozenset(customary), skills.keys())
        if not own:
            bank.misconceptions = {**subject.misconceptions, **described}
            return bank
        joined = WithTemplates(outline.skills, subject, bank)
        bank.misconceptions = joined.misconceptions
        return joined

    return build


def _peek(data: Mapping[str, Any], key: str, kind: type[T]) -> list[T]:
    """A look ahead at a value that is checked elsewhere: the keys of a table, or the entries of a list."""
    found = data.get(key, [])
    return [each for each in (found if isinstance(found, dict | list) else [found]) if isinstance(each, kind)]


def _read_templates(
    skill: Skill,
    shared: Shared,
    rules: Collection[str],
    lists: Mapping[str, Sequence[Any]],
    tables: Sequence[Table],
) -> list[Template]:
    ids: set[str] = set()
    return list(filter(None, (_read_template(each, skill, shared, rules, lists, ids) for each in tables)))


def _read_late(skill: Table, reader: Callable[[Sequence[Table]], list[Template]]) -> list[Template]:
    """The curriculum was trusted, so a fault means that it has been edited since it was checked."""
    faults: list[Fault] = []
    tables = skill.reporting_to(faults).tables("template")
    templates = reader(tables)
    for table in tables:
        table.finish()
    if grave := [fault for fault in faults if not fault.warning]:
        raise refusal(grave)
    return templates


def _read_template(
    table: Table,
    skill: Skill,
    above: Shared,
    rules: Collection[str],
    lists: Mapping[str, Sequence[Any]],
    ids: set[str],
) -> Template | None:
    """None if too little is there to check further.

    A template takes [the keys of a question](#questions), with formulas in braces. A skill can have several,
    in any subject, beside its other problems.

    - `id`: stored with each answer, so keep it. It defaults to the skill's id.
    - `draw`: the variables, each drawn at random.
    - `let`: further variables, in any order. Each is a formula, or text if it has braces.
    - `where`: a condition that a draw must meet, or a list of them.
    - `wrong`: in `maths`, it may name a built-in misconception. Where it gives the right answer, it is no
      evidence either way.
    - `difficulty`: may be a formula.
    - `lesson`: in place of the skill's, when this question is the example.

    `{answer}` can be used in hints, steps, explanations and the lesson, and `{wrong}` in explanations. A
    hint, step, choice or wrong answer is left out where one of its formulas gives `None`, so
    `"{when(m > 30)}{h + 1}:{m}"` is a mistake that shows only after half past. Choices that come out the same
    are shown once.

    A skill's own items or built-in problems come up half of the time, and its templates share the rest
    equally, unless the planner asks for one form. If a skill has only templates, and they have 12 draws or
    fewer in all or it has `fluency = true`, each variant is remembered and reviewed as an item is.
    """
    shared, id = read_shared(table, rules, above), " ".join(table.text("id").split())
    table.require("answer", *([] if shared.question else ["question"]))
    if id in ids:
        table.fault(f"skill {quoted(skill.id)} already has a template with the id {quoted(id)}", "id")
    elif id:
        ids.add(id)
        table.label = f"template {quoted(id)}"
    id = id or " ".join(skill.id.split())
    if not is_a_name(id) or set(id) & set("[]|"):
        table.fault(f"a template needs an id of at most {MAX_ID_CHARS} characters, with no [, ] or |", "id")
    if shared.marking == BY_APP:
        table.fault(f"a template has an answer, so its marking cannot be {quoted(BY_APP)}", "marking")
    variables = read_variables(table, lists)
    draws, where, lets = variables or ({}, (), {})
    template = Template(
        id=id,
        skill=skill,
        draws=draws,
        where=where,
        lets=lets,
        shared=shared,
        answers=(table.text("answer"), *few(table, "accept")),
        wrong=by_misconception(table, "wrong", '"its answer"', rules),
        pictures=given_pictures(table),
        lesson=table.text("lesson"),
        difficulty=_formula_text(table, "difficulty"),
        table=table,
    )
    names = get_args(Currency)
    if not all(template.currencies.count(each) == 1 and each in names for each in template.currencies):
        cause = f"the draw '{CURRENCY}' follows the learner's profile, so it lists {listed(names, 'or')}"
        table.fault(f"{cause}, or rows with one of those as their 'name'", "draw", CURRENCY)
    return template if variables and shared.question and template.answers[0] else None


def read_variables(
    table: Table, lists: Mapping[str, Sequence[Any]]
) -> tuple[dict[str, Sequence[Any]], tuple[str, ...], dict[str, str]] | None:
    """A table's `draw`, `where` and `let`. None if they have a fault."""
    draw, let = table.table("draw", '{ n = "2..9" }'), table.table("let", '{ total = "a + b" }')
    sound = _has_sound_names(draw, MAX_DRAWS, ()) & _has_sound_names(let, MAX_LETS, draw.data)
    read = {name: read_draw(draw, name, lists) for name in list(draw.data)[:MAX_DRAWS]}
    draws = {name: values for name, values in read.items() if values}
    where, lets = few(table, "where"), {name: _formula_text(let, name) for name in list(let.data)[:MAX_LETS]}
    return (draws, where, lets) if sound and len(draws) == len(read) else None


def templates_of(subject: Subject, skill: str) -> Sequence[Template]:
    bank = subject.bank if isinstance(subject, WithTemplates) else subject
    return bank.templates.get(skill, ()) if isinstance(bank, TemplateBank) else ()


def _formula_text(table: Table, key: str) -> str:
    """A plain number needs no quotes."""
    return f"{table.unchecked(key):.9f}" if isinstance(table.data.get(key), float) else table.text(key)


def _has_sound_names(table: Table, most: int, taken: Collection[str]) -> bool:
    if len(table.data) > most:
        table.fault(f"there can be at most {most} variables here")
        return False
    faulty = [name for name in table.data if not name.isidentifier() or keyword.iskeyword(name)]
    for name in faulty:
        cause = "use letters, digits and _, and no word that formulas keep, such as 'in', 'if' or 'from'"
        table.fault(f"{quoted(name)} cannot name a variable: {cause}", name)
    for name in table.data.keys() & taken:
        table.fault(f"{quoted(name)} is both drawn and given by 'let'", name)
    return not faulty
