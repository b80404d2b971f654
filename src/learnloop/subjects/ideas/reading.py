"""Reading the [[idea]] tables of a curriculum's files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.ideas import Idea, Ideas, ScriptStep
from learnloop.curriculum.lessons import LessonKind
from learnloop.curriculum.outline import MAX_ID_CHARS, claim_id
from learnloop.curriculum.tables import StopReading, Table, suggestion
from learnloop.subjects.ideas.checks import check_lesson, check_script
from learnloop.subjects.ideas.parts import Numbers, Part, Script, WrittenLesson
from learnloop.subjects.items.figures import PICTURE_KEYS
from learnloop.subjects.items.reading import NOTHING_SHARED, few
from learnloop.subjects.items.steps import MAX_STEPS, read_step
from learnloop.subjects.templates.draws import read_lists
from learnloop.subjects.templates.reading import read_variables, templates_of
from learnloop.subjects.templates.template import Template
from learnloop.text import quoted

# Each skill of an idea times each of its lessons. The bundled course has about 600.
MAX_EXPLANATIONS = 10_000
Lists = Mapping[str, Sequence[Any]]


def read(curriculum: Curriculum, files: Sequence[Table], trials: int) -> Ideas:
    """Each lesson is tried on up to `trials` draws."""
    lists, ideas, count = read_lists(files), [], 0
    owners: dict[str, Table] = {}
    for table in (table for file in files for table in file.tables("idea")):
        table.require("id")
        id, served, lessons = table.text("id"), table.inner("for"), table.tables("lesson")
        table.label = f"idea {quoted(id)}" if id else table.label
        claim_id(id, table, owners)
        count += len(served.data) * len(lessons)
        if count > MAX_EXPLANATIONS:
            table.fault(f"a curriculum can have at most {MAX_EXPLANATIONS:,} lessons, counted for each skill")
            raise StopReading
        if not served.data or not lessons:
            table.fault(f"{table.label} needs a skill, as [idea.for.SKILL], and an [[idea.lesson]]")
        ideas.append(_idea(curriculum, table, served, lessons, lists, trials))
        table.finish()
    return Ideas(ideas)


def _idea(
    curriculum: Curriculum, table: Table, served: Table, lessons: Sequence[Table], lists: Lists, trials: int
) -> Idea:
    shared, script = _Layer(table, lists), table.inner("script")
    layers: dict[str, list[_Layer]] = {}
    for skill in served.data:
        layer = _Layer(served.inner(skill), lists)
        if skill in curriculum.skills:
            layers[skill] = [shared, layer]
        else:
            served.fault(f"unknown skill {quoted(skill)}{suggestion(skill, curriculum.skills)}", skill)
    explanations: dict[str, list[WrittenLesson]] = {skill: [] for skill in layers}
    for inner in lessons:
        inner.require("model", "show")
        model, only, own = inner.text("model"), few(inner, "only", len(served.data)), _Layer(inner, lists)
        if len(model) > MAX_ID_CHARS or not model.isprintable():
            inner.fault(f"a model's name must be one line of at most {MAX_ID_CHARS} characters", "model")
        inner.label = f"the lesson {quoted(model)} of {table.label}"
        show, together = _parts(inner, "show"), _parts(inner, "together")
        kind = LessonKind.PICTURE if any(part.pictures for part in show) else LessonKind.WORKED_EXAMPLE
        for skill in only or layers:
            if skill not in served.data:
                inner.fault(f"{table.label} is not for {quoted(skill)}{suggestion(skill, layers)}", "only")
            elif skill in layers and (numbers := _numbers(curriculum, skill, [*layers[skill], own])):
                explanations[skill].append(lesson := WrittenLesson(model, kind, numbers, show, together))
                if trials:
                    check_lesson(lesson, trials)
    scripts = {}
    if script.data:
        script.require("steps")
        own, why, fetch = _Layer(script, lists), script.text("why"), few(script, "fetch")
        steps = [
            ScriptStep(*map(each.text, ("do", "say", "expect", "otherwise")))
            for each in script.tables("steps")[:MAX_STEPS]
        ]
        script.label = f"the script of {table.label}"
        for skill, above in layers.items():
            if numbers := _numbers(curriculum, skill, [*above, own]):
                scripts[skill] = Script(numbers, why, fetch, steps)
                if trials:
                    check_script(scripts[skill], trials)
    return Idea(table.text("id"), _mistakes(curriculum, table), explanations, scripts)


def _mistakes(curriculum: Curriculum, table: Table) -> frozenset[str]:
    """A concept stands for all its misconceptions."""
    rules, found = curriculum.misconceptions, set()
    for at, name in enumerate(table.texts("mistakes")):
        ids = {name} if name in rules else {id for id, rule in rules.items() if rule.concept == name}
        if not ids:
            table.fault(f"unknown misconception {quoted(name)}{suggestion(name, rules)}", "mistakes", at)
        found |= ids
    return frozenset(found)


def _parts(table: Table, key: str) -> list[Part]:
    found = table.tables(key)
    if len(found) > MAX_STEPS:
        table.fault(f"{quoted(key)} can have at most {MAX_STEPS} entries", key)
    parts = []
    for each in found[:MAX_STEPS]:
        words = read_step(each)
        pictures = {key: value for key in PICTURE_KEYS if (value := each.unchecked(key)) is not None}
        if words.ask and key == "show":
            each.fault("a step that asks something belongs under 'together'", "ask")
        parts.append(Part(words, each.text("hint"), pictures, each.flag("worked"), each))
    return parts


class _Layer:
    """The numbers that an idea, one of its skills or one of its lessons gives."""

    def __init__(self, table: Table, lists: Lists) -> None:
        self.table, self.example, self.template = table, table.text("example"), table.text("template")
        self.variables = read_variables(table, lists)


def _numbers(curriculum: Curriculum, skill: str, layers: Sequence[_Layer]) -> Numbers | None:
    """A later layer's variables take the place of an earlier one's, and every condition holds."""
    named = next((each for each in reversed(layers) if each.example or each.template), layers[0])
    source = None
    if named.template:
        own = {each.id: each for each in templates_of(curriculum.subject, skill)}
        if (source := own.get(named.template)) is None:
            cause = f"skill {quoted(skill)} has no template {quoted(named.template)}"
            named.table.fault(cause + suggestion(named.template, own), "template")
            return None
    shared = replace(NOTHING_SHARED, question=named.example)
    draws = source or Template(
        "", curriculum.skills[skill], {}, (), {}, shared, (), {}, {}, "", "", named.table
    )
    for layer in layers:
        if (own_variables := layer.variables) is None:
            return None
        drawn, where, lets = own_variables
        draws = replace(
            draws,
            draws={name: each for name, each in draws.draws.items() if name not in lets} | dict(drawn),
            where=(*draws.where, *where),
            lets={name: each for name, each in draws.lets.items() if name not in drawn} | dict(lets),
            table=layer.table,
        )
    return Numbers(curriculum, draws, source)
