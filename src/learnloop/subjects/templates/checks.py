"""Faults in templates: those that the formulas show, and those that only drawing many variants does."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Any

from learnloop.curriculum.lines import Keys
from learnloop.curriculum.outline import THOROUGH
from learnloop.curriculum.tables import Table, suggestion
from learnloop.subjects.items.checks import check_told_apart, not_a_choice
from learnloop.subjects.items.on_picture import OnPicture
from learnloop.subjects.templates.formulas import Formula, formula
from learnloop.subjects.templates.template import Template, Variables, Variant
from learnloop.subjects.templates.values import FormulaError, Undefined, written
from learnloop.subjects.templates.wording import wording
from learnloop.text import count_of, listed, quoted

# Below this, finding a question takes longer than all the rest of making it.
SELDOM_MET = 0.03
# The last six problems are not asked again, and a lesson needs examples of its own.
FEWEST_VARIANTS = 10
# Above this, a child who holds the mistake often passes for one who does not.
OFTEN_RIGHT = 0.2
# A number in a hint may be the answer by chance, but not this often.
OFTEN_TOLD = 0.5
_TOLD = ("hints", "steps", "explain", "lesson")
_ANSWERS = ("answer", "wrong")
_SUM_OF_SLOTS = re.compile(r"\{\w+\}(?: [-+*/] \{\w+\})+")
_LIKE_NUMBERS = re.compile(r"-?[0-9.]+(?: by [0-9.]+)?")


def trial_draws(template: Template) -> Iterator[int]:
    """Always the same ones: every draw if there are few, in a mixed order."""
    if template.size <= template.tries:
        yield from Random(0).sample(range(template.size), template.size)
    else:
        yield from template.indexes(Random(0))


def check_templates(
    templates: Sequence[Template], rules: Mapping[str, Table], in_items: Collection[str], trials: int
) -> None:
    """Up to `trials` variants of each are made. Only a thorough trial can say what is rare or common."""
    signs: dict[str, set[object]] = defaultdict(set)
    for template in (each for each in templates if has_sound_formulas(each, _texts(each), _TOLD)):
        variants = _try(template, trials)
        if variants and trials == THOROUGH:
            # A choice, or a thing to tap, may well have the name of a variable.
            if not (
                variants[0].choices or template.shared.marking or isinstance(variants[0].marking, OnPicture)
            ):
                check_braces(template, (each for each in _texts(template) if each[0][0] in _ANSWERS))
            _check_variety(template, variants)
            _check_wrong_answers(template, variants)
            _check_hints(template, variants)
            for variant in variants:
                for rule, answers in variant.wrong.items():
                    signs[rule] |= {(variant.id, variant.marking.meaning(each)) for each in answers}
    check_told_apart(
        {id: seen for id, seen in signs.items() if id in rules and id not in in_items}, rules, "variant"
    )


def _texts(template: Template) -> Iterator[tuple[Keys, str]]:
    """Each text that may have formulas in braces, with the way to it in the file."""
    shared = template.shared
    lists = {"answer": template.answers[:1], "accept": template.answers[1:], "question": [shared.question]}
    lists |= {"choices": shared.choices, "hints": shared.hints}
    for at, step in enumerate(shared.steps):
        yield from ((("steps", at), text) for text in step.texts)
    for key, texts in (lists | {"lesson": [template.lesson]}).items():
        yield from (((key, at), text) for at, text in enumerate(texts))
    for rule, texts in template.wrong.items():
        yield from ((("wrong", rule, at), text) for at, text in enumerate(texts))
        yield ("explain", rule), shared.explain.get(rule, "")
    for key, given in template.pictures.items():
        yield from (((key,), text) for text in texts_in(given))


def texts_in(given: Any) -> Iterator[str]:
    if isinstance(given, str):
        yield given
    elif isinstance(given, dict | list):
        for each in given.values() if isinstance(given, dict) else given:
            yield from texts_in(each)


def _sources(template: Template, texts: Iterable[tuple[Keys, str]]) -> Iterator[tuple[Keys, str, bool]]:
    """Also the bare formulas, which are marked True."""
    yield from ((("where", at), text, True) for at, text in enumerate(template.where))
    yield from ((("let", name), text, "{" not in text) for name, text in template.lets.items())
    yield ("difficulty",), template.difficulty or "0", True
    yield from ((keys, text, False) for keys, text in texts)


def _formulas(text: str, is_bare: bool) -> list[Formula]:
    return [formula(text)] if is_bare else [slot.formula for slot in wording(text).slots]


def has_sound_formulas(template: Template, texts: Iterable[tuple[Keys, str]], told: Collection[str]) -> bool:
    """The texts under the keys that are `told` can use the answer."""
    sound, unknown = True, set[str]()
    needs: dict[object, set[str]] = defaultdict(set)
    for keys, text, is_bare in _sources(template, texts):
        known = {*template.draws, *template.lets}
        known |= {"answer"} if keys[0] in told else set()
        known |= {"wrong"} if keys[0] == "explain" else set()
        try:
            for made in _formulas(text, is_bare):
                # A variable that was never drawn is one fault, however often it is used.
                for name in sorted(made.names - known - unknown):
                    unknown.add(name)
                    raise FormulaError(
                        _unknown(name, known, template), made.text if is_bare else f"{{{made.text}}}"
                    )
                if keys[0] == "let":
                    needs[keys[1]] |= made.names
        except FormulaError as error:
            template.table.fault(f"the formula {quoted(error.formula)} {error}", *keys)
            sound = False
    for at, text in enumerate(template.where) if sound else ():
        if formula(text).is_a_list:
            template.table.fault(
                f"the condition {quoted(text)} has a comma; join its parts with 'and'", "where", at
            )
            sound = False
    try:
        TopologicalSorter[object](needs).prepare()
    except CycleError as error:
        circle = " needs ".join(map(quoted, reversed(error.args[1])))
        template.table.fault(f"the 'let' formulas go round in a circle: {circle}", "let")
        return False
    return sound


def _unknown(name: str, known: Collection[str], template: Template) -> str:
    if name == "answer":
        return "uses 'answer', which only hints, steps, explanations and lessons with an example can"
    if advice := suggestion(name, known):
        return f"has an unknown variable {quoted(name)}{advice}"
    if len(set(name).intersection(known)) == len(name):
        return f"has an unknown variable {quoted(name)}; write * to multiply"
    other = "" if template.answers else ", or name the 'template' that has it"
    return f"has an unknown variable {quoted(name)}; give it in 'draw' or 'let'{other}"


def _try(template: Template, trials: int) -> list[Variant]:
    """Empty if there is a fault."""
    table, variants, tried = template.table, [], 0
    undefined: tuple[FormulaError, int] | None = None
    for tried, index in enumerate(trial_draws(template), 1):  # noqa: B007
        try:
            if variant := template.variant(index):
                scope = variant.variables.having(answer=variant.answers[0], wrong="0")
                for _, text in _texts(template):
                    scope.fill(text)
                if not _is_answerable(template, variant):
                    return []
                variants.append(variant)
        except Undefined as error:
            undefined = undefined or (error, index)
        except FormulaError as error:
            _report(template, error, index)
            return []
        if len(variants) == trials:
            break
    if undefined:
        _report(template, *undefined, warning=bool(variants))
    elif not variants:
        cause = f"the condition of {table.label} is never met, in {count_of(tried, 'draw')}"
        table.fault(f"{cause}; widen the ranges, or work a value out with 'let'", "where")
    if variants and len(variants) < SELDOM_MET * tried and template.where and trials == THOROUGH:
        cause = f"the condition of {table.label} is seldom met: by {len(variants)} of {tried:,} draws"
        table.fault(f"{cause}; work a value out with 'let' instead", "where", warning=True)
    return variants


def _report(template: Template, error: FormulaError, index: int, warning: bool = False) -> None:
    def has_it(keys: Keys, text: str, is_bare: bool) -> bool:
        return error.formula in (keys[0], text, *(each.text for each in _formulas(text, is_bare)))

    keys = next((each[0] for each in _sources(template, _texts(template)) if has_it(*each)), (error.formula,))
    what = f"the formula {quoted(error.formula)}" if error.formula else "a formula"
    what = template.table.label if error.formula in template.pictures else what
    advice = "; rule such draws out with 'where'" if warning else _why_text(template, error, index)
    cause = f"{what} {error}{as_when(template.variables(index))}{advice}"
    template.table.fault(cause, *keys, warning=warning)


def _why_text(template: Template, error: FormulaError, index: int) -> str:
    """Advice, where a formula met text that its author may take for a number."""
    for name in re.findall(r"\w+", error.formula) if "text" in str(error) else ():
        if "{" in template.lets.get(name, ""):
            return f"; {quoted(name)} is text because its 'let' has braces, so leave them out"
        value = template.variables(index).get(name)
        if isinstance(value, str) and _LIKE_NUMBERS.fullmatch(value):
            return f'; draw {quoted(name)} from a range such as "2..5", or a list with no quotes: [2, 3, 5]'
    return ""


def check_braces(template: Template, answers: Iterable[tuple[Keys, str]]) -> None:
    """Warn of an answer that was surely meant to be worked out, and is taken as it stands."""
    for keys, text in answers:
        bare = re.sub("[{}]", "", text)
        with suppress(FormulaError):
            names = formula(bare).names if bare == text or _SUM_OF_SLOTS.fullmatch(text) else set()
            if names and all(name in template for name in names):
                cause = f"{quoted(text)} is not worked out; for its value, write {quoted(f'{{{bare}}}')}"
                template.table.fault(f"the answer {cause}", *keys, warning=True)


def as_when(variables: Variables) -> str:
    drawn = {name: variables[name] for name in variables.template.draws}
    plain = [
        f"{name} = {written(value)[:30]}" for name, value in drawn.items() if not isinstance(value, dict)
    ]
    return f" (as when {listed(plain)})" if plain else ""


def _is_answerable(template: Template, variant: Variant) -> bool:
    answer, marking = variant.answers[0], variant.marking
    if not marking.can_mark(answer):
        cause = f"the answer {quoted(answer)} cannot be marked as {marking.wording}"
    elif variant.choices and not any(map(variant.is_right, variant.choices)):
        cause = f"the answer {not_a_choice(answer, variant.choices)}"
    elif variant.choices and all(map(variant.is_right, variant.choices)):
        cause = "none of the choices is wrong"
    else:
        return True
    template.table.fault(cause + as_when(variant.variables), "answer")
    return False


def _check_variety(template: Template, variants: Sequence[Variant]) -> None:
    table, answers = template.table, defaultdict(set)
    for each in variants:
        answers[each.question, frozenset(each.choices), each.picture, each.figures].add(each.answers[0])
    if len(answers) < FEWEST_VARIANTS:
        cause = f"{table.label} has too few variants: only {len(answers)}, where {FEWEST_VARIANTS} are needed"
        table.fault(f"{cause} to keep a child from learning them by heart", "draw", warning=True)
    for (question, *_), found in answers.items():
        if len(found) > 1:
            both = listed([quoted(each) for each in sorted(found)[:2]])
            cause = (
                f"{quoted(question)} has both the answers {both}, so it leaves out something that they need"
            )
            table.fault(cause, "question", warning=True)
            break
    fixed = [each for each in variants if each.choices and not each.shuffle]
    places = {tuple(map(each.is_right, each.choices)).index(True) for each in fixed}
    if len(fixed) > 1 and len(places) == 1:
        cause = f"in {table.label} the right choice is always in the same place; add shuffle = true"
        table.fault(cause, "choices", warning=True)


def _check_wrong_answers(template: Template, variants: Sequence[Variant]) -> None:
    for rule, texts in template.wrong.items():
        applies = [each for each in variants if each.variables.lines(texts)]
        right = [each for each in applies if rule not in each.wrong]
        offered = (
            not each.choices or any(each.marking.same(x, y) for x in each.wrong[rule] for y in each.choices)
            for each in applies
            if rule in each.wrong
        )
        if len(right) > OFTEN_RIGHT * len(applies):
            cause = f"often gives the right answer: in {len(right)} of {count_of(len(applies), 'variant')}"
            cause += f"{as_when(right[0].variables)}; rule those out with 'where'"
        elif not any(offered):
            cause = f"never gives {'one of the choices' if applies else 'an answer'}, so it cannot be noticed"
        else:
            continue
        template.table.fault(f"the wrong formula of {quoted(rule)} {cause}", "wrong", rule, warning=True)


def _check_hints(template: Template, variants: Sequence[Variant]) -> None:
    hints = template.shared.hints
    told = Counter(
        at for each in variants for at, hint in enumerate(hints) if each.is_told_by(each.filled(hint))
    )
    for at, count in told.items():
        if count > OFTEN_TOLD * len(variants):
            cause = f"this hint gives the answer away, in {count} of {count_of(len(variants), 'variant')}"
            template.table.fault(f"{cause}, and is not shown in those", "hints", at, warning=True)
