"""Reading the [[idea]] tables of a curriculum's files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.ideas import Idea, Ideas, ScriptStep
from learnloop.curriculum.lessons import LessonKind
from learnloop.curriculum.outline import MAX_ID_CHARS, claim_id, is_a_name
from learnloop.curriculum.tables import StopReading, Table, suggestion
from learnloop.subjects.ideas.checks import check_lesson, check_script
from learnloop.subjects.ideas.parts import Numbers, Part, Script, WrittenLesson
from learnloop.subjects.items.figures import given_pictures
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
    """Each lesson is tried on up to `trials` draws.

    An `[[idea]]` has an `id`, a table `[idea.for.SKILL]` for each skill that it serves, one or more
    `[[idea.lesson]]`, and perhaps an `[idea.script]`. Its `mistakes` are the misconceptions, or whole
    concepts, that it is the cure for. One that no idea names gets the lessons of the skill on which it was
    seen. A skill with no idea is taught by its `lesson` sentence and a worked example.

    Any of those four tables can give the numbers. The inner table's variables replace the outer one's, and
    every `where` holds.

    - `draw`, `where`, `let`: as in a template.
    - `example`: the problem that the numbers make, as you would type it for `record`: `"{a} - {b}"`. Its
      answer is `{answer}`.
    - `template`: in place of `example`, a template of the skill, whose variables can be used. With neither,
      nothing keeps the lesson's numbers from being those of the next problem.

    Lessons are tried in the order written. Each has:

    - `model`: required. A name that a parent can read, such as "number line".
    - `only`: some of the idea's skills.
    - `show`: required. The parts that the child watches. Each has `say`, and any [pictures](#pictures).
    - `together`: the steps that the child does, from another draw: of five, the one that repeats the fewest
      of the first's answers. Each has `ask` and `answer`, and may have `hint`, `say` (what follows it),
      `choices`, `name` and pictures. A part with no `ask` is shown with the next step. A picture stays until
      there is another.

    A part with `worked = true` is the example's own solution, told in `show` and asked in `together`. Hints
    and diagnosis use the same one, so they cannot disagree. A part is left out where a formula in its `say`
    or `ask` gives `None`.

    The script is the parent's page. It has `why`, `fetch` and `steps`, and each step has some of `do`, `say`,
    `expect` and `otherwise`. It takes the numbers of the child's own problem where the draws allow them.
    """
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
        if not served.data:
            table.fault(f"{table.label} needs a skill: add the heading [idea.for.SKILL], with the skill's id")
        if not lessons and not table.data.get("lesson"):
            table.fault(f"{table.label} needs a lesson, under the heading [[idea.lesson]]")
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
        if not is_a_name(model):
            inner.fault(f"a model's name must be one line of at most {MAX_ID_CHARS} characters", "model")
        inner.label = f"the lesson {quoted(model)} of {table.label}" if model else inner.label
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
        written = _steps(script, "steps", '{ say = "...", expect = "..." }')
        steps = [ScriptStep(*map(each.text, ("do", "say", "expect", "otherwise"))) for each in written]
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


def _steps(table: Table, key: str, example: str) -> list[Table]:
    found = table.tables(key, example)
    if len(found) > MAX_STEPS:
        table.fault(f"{quoted(key)} can have at most {MAX_STEPS} entries", key)
    return found[:MAX_STEPS]


def _parts(table: Table, key: str) -> list[Part]:
    parts = []
    for each in _steps(table, key, '{ say = "..." }' if key == "show" else '{ ask = "...", answer = "..." }'):
        words = read_step(each)
        pictures = given_pictures(each)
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
            advice = suggestion(named.template, own) or "; give one of its templates that 'id'"
            named.table.fault(cause + advice, "template")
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
