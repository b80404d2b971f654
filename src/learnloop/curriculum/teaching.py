"""From the plan of a lesson to what the child watches and does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from learnloop.content import Block, Blocks, Picture, Text, prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.ideas import Example, Explanation
from learnloop.curriculum.lessons import PICTURED, WORKED, GuidedStep, Lesson, LessonKind, LessonPlan
from learnloop.curriculum.solutions import (
    answer_sentence,
    guided,
    mistake_shown,
    solved,
    steps_after,
    with_answer,
    worked,
)
from learnloop.curriculum.spoilers import spoils, without_answer
from learnloop.curriculum.values import USUAL_CURRENCY, Problem
from learnloop.render import to_text
from learnloop.text import mid_sentence

# A lesson with no steps to do should be in sight all at once, on a terminal of the usual height.
SCREEN_LINES = 24
LAST_RESORT = "Read it slowly, and take one step at a time."
# Among this many there is nearly always an example that shows a mistake, if any does.
EXAMPLES_TRIED = 12
EXAMPLES_COMPARED = 5

_Part = tuple[Blocks, Problem | None]
"""Some of a lesson, with the problem that it solves, if any."""


def lesson_for(curriculum: Curriculum, plan: LessonPlan, following: Problem | None = None) -> Lesson:
    """It does not give away the `following` problem. Raises `KeyError` if the plan's model has gone."""
    blocks: list[Block] = []
    parts, steps, model = ([], (), "") if plan.kind is LessonKind.HINT else _body(curriculum, plan, following)
    for part, problem in parts:
        # A written explanation must be whole, and has had its example chosen to differ.
        if following and problem is None and not plan.model:
            blocks += without_answer(curriculum, part, following)
        elif not (following and problem and spoils(curriculum, part, problem, following)):
            blocks += part
    if not blocks:
        blocks = [Text(next(iter(curriculum.subject.hints(following or plan.example)), LAST_RESORT))]
    return Lesson(
        to_text(blocks),
        plan.kind.value,
        plan.about,
        plan.probability,
        tuple(blocks),
        _texts(plan),
        model,
        steps,
    )


def _texts(plan: LessonPlan) -> dict[str, str]:
    texts = {"example": plan.example.text}
    if plan.easier:
        texts["easier"] = plan.easier.text
    if plan.mistake:
        texts |= {"mistaken": plan.mistake[0].text, "given": plan.mistake[1]}
    if plan.model:
        texts["model"] = plan.model
    return texts | {"seed": str(plan.seed), "currency": plan.currency}


def outline_of(curriculum: Curriculum, lesson: Lesson) -> LessonPlan:
    """Raises `ValueError` or `KeyError` if today's curriculum cannot make the lesson."""
    texts = lesson.outline
    return LessonPlan(
        LessonKind(lesson.kind),
        lesson.about,
        lesson.probability,
        curriculum.parse(texts["example"]),
        curriculum.parse(texts["easier"]) if "easier" in texts else None,
        (curriculum.parse(texts["mistaken"]), texts["given"]) if "mistaken" in texts else None,
        texts.get("model", ""),
        int(texts.get("seed", 0)),
        texts.get("currency", USUAL_CURRENCY),
    )


def _body(
    curriculum: Curriculum, plan: LessonPlan, following: Problem | None
) -> tuple[list[_Part], tuple[GuidedStep, ...], str]:
    """What is watched, what is done, and the name of the model."""
    rng, opening = Random(f"{plan.about}:{plan.model}:{plan.seed}"), _own_mistake(curriculum, plan, following)
    parts = [*opening, *_remedy(curriculum, plan, opening)]
    if plan.model:
        known = curriculum.explanations(plan.about, plan.example.skill)
        explanation = {each.model: each for each in known}[plan.model]
        watched, done = _examples(curriculum, explanation, plan, following, rng)
        if watched:
            parts += [*_reminder(curriculum, plan), (watched.shown, None)]
            return parts, done.steps if done else (), plan.model
    if plan.about not in curriculum.misconceptions or not curriculum.misconceptions[plan.about].remedy:
        parts += [((Text(words),), None)] if (words := curriculum.subject.lesson_before(plan.example)) else []
    is_drawn = plan.kind is LessonKind.PICTURE and bool(curriculum.subject.picture_blocks(plan.example))
    if opening and plan.mistake and plan.kind is LessonKind.SPOT_THE_ERROR:
        # The child's own problem, put right, is the example.
        parts.insert(1, ((steps_after(curriculum, *plan.mistake, (plan.about,)),), plan.mistake[0]))
    else:
        parts += _example(curriculum, plan, is_drawn)
    return parts, _steps(curriculum, plan, following, rng), PICTURED if is_drawn else WORKED


def _own_mistake(curriculum: Curriculum, plan: LessonPlan, following: Problem | None) -> list[_Part]:
    """The child's own answer, why it cannot be right, and the step that led to it."""
    if not plan.mistake or plan.about not in curriculum.misconceptions:
        return []
    problem, answer = plan.mistake
    part = (
        Text("Let's look at this one. Can its answer be right?", "lead"),
        *with_answer(curriculum, problem, answer),
        *curriculum.subject.refute(problem, answer),
        Text(mistake_shown(curriculum, problem, answer, (plan.about,))),
    )
    return [] if following and spoils(curriculum, part, problem, following) else [(part, problem)]


def _remedy(curriculum: Curriculum, plan: LessonPlan, opening: list[_Part]) -> list[_Part]:
    rule = curriculum.misconceptions.get(plan.about)
    if not rule or not rule.remedy or any(rule.remedy in text for part, _ in opening for text in prose(part)):
        return []
    return [((Text(f"Remember: {rule.remedy}", "lead" if opening else "plain"),), None)]


def _reminder(curriculum: Curriculum, plan: LessonPlan) -> list[_Part]:
    """A prerequisite in brief."""
    if not (easier := plan.easier) or not easier.answer:
        return []
    brief = _reminder_lead(curriculum, easier), *solved(curriculum, easier), Text(answer_sentence(easier))
    return [(brief, easier)]


def _reminder_lead(curriculum: Curriculum, easier: Problem) -> Text:
    """It may be of another kind altogether, so this says what it is."""
    return Text(f"First, a reminder: {mid_sentence(curriculum.skills[easier.skill].name)}.", "lead")


def _example(curriculum: Curriculum, plan: LessonPlan, is_drawn: bool) -> Iterator[_Part]:
    subject, example = curriculum.subject, plan.example
    if is_drawn:
        # The lesson's own picture takes the place of the one that the question has.
        asked = [block for block in solved(curriculum, example) if not isinstance(block, Picture)]
        yield (Text("Let's see one in a picture.", "lead"), *asked, *subject.picture_blocks(example)), example
    elif not subject.solution(example):
        return
    elif plan.easier and (in_brief := _reminder(curriculum, plan)):
        lead = Text(f"Now for {mid_sentence(curriculum.skills[example.skill].name)}.", "lead")
        in_full = _reminder_lead(curriculum, plan.easier), *worked(curriculum, plan.easier)
        then = lead, *worked(curriculum, example)
        fits = to_text((*in_full, *then)).count("\n") < SCREEN_LINES - 1
        yield from [(in_full, plan.easier)] if fits else in_brief
        yield then, example
    else:
        yield (Text("Watch how this one is done.", "lead"), *worked(curriculum, example)), example


def _steps(
    curriculum: Curriculum, plan: LessonPlan, following: Problem | None, rng: Random
) -> tuple[GuidedStep, ...]:
    """Those of another problem that is like the example."""
    skill = curriculum.skills.get(plan.example.skill)
    if skill is None or skill.listed or not guided(curriculum, plan.example):
        return ()
    subject = curriculum.subject.in_currency(plan.currency)
    drawn = (subject.generate_in(skill, plan.example.form, rng) for _ in range(EXAMPLES_TRIED))
    fresh = [each for each in drawn if _is_fresh(curriculum, each, plan.example, following)]
    fresh.sort(
        key=lambda each: (
            each.template != plan.example.template,
            not _shows(curriculum, plan, each),
            abs(each.difficulty),
        )
    )
    return next(filter(None, (guided(curriculum, each) for each in fresh)), ())


def _examples(
    curriculum: Curriculum,
    explanation: Explanation,
    plan: LessonPlan,
    following: Problem | None,
    rng: Random,
) -> tuple[Example | None, Example | None]:
    """One to watch and another to do. Those on which the mistake would be made come first."""
    own = plan.mistake[0] if plan.mistake else None
    drawn = islice(explanation.examples(rng, plan.currency), EXAMPLES_TRIED)
    fresh = (each for each in drawn if _is_fresh(curriculum, each.problem, own, following))
    if plan.about in curriculum.misconceptions:
        fresh = (each for each in sorted(fresh, key=lambda each: not _shows(curriculum, plan, each.problem)))
    watched = next(fresh, None)
    if not watched:
        return None, None
    others = (each for each in fresh if _is_fresh(curriculum, each.problem, watched.problem))
    # A step whose answer has just been shown can be done by copying.
    shown = {step.answer for step in watched.steps if not step.choices}

    def copied(example: Example) -> int:
        return sum(step.answer in shown for step in example.steps)

    def weakness(example: Example) -> tuple[bool, int]:
        return not _shows(curriculum, plan, example.problem), copied(example)

    compared = []
    for each in islice(others, EXAMPLES_COMPARED):
        compared.append(each)
        # None of the rest could be better, so they need not be filled in.
        if not copied(each):
            break
    return watched, min(compared, key=weakness, default=None)


def _is_fresh(curriculum: Curriculum, problem: Problem | None, *others: Problem | None) -> bool:
    return problem is None or not any(spoils(curriculum, (), problem, other) for other in others if other)


def _shows(curriculum: Curriculum, plan: LessonPlan, problem: Problem | None) -> bool:
    is_mistake = plan.about in curriculum.misconceptions
    return bool(problem and is_mistake and curriculum.subject.follow(problem, (plan.about,)))


def lessons_on(curriculum: Curriculum, about: str, seed: int) -> tuple[Lesson, ...]:
    """The written explanations, and then those that the subject makes of any problem."""
    examples = _typical(curriculum, about, seed)
    if not examples:
        rule = curriculum.misconceptions.get(about)
        return (Lesson(rule.remedy, about=about, model=WORKED),) if rule and rule.remedy else ()
    example, mistake = examples[-1], None
    if about in curriculum.misconceptions:
        mistake = examples[0], curriculum.subject.follow(examples[0], (about,))[0]
    plan = LessonPlan(LessonKind.WORKED_EXAMPLE, about, 1.0, example, None, mistake, seed=seed)
    plans = [
        replace(plan, kind=each.kind, model=each.model)
        for each in curriculum.explanations(about, example.skill)
    ]
    if not plans and curriculum.subject.picture_blocks(example):
        plans.append(replace(plan, kind=LessonKind.PICTURE))
    if len(plans) < 2:
        plans.append(plan)
    return tuple(lesson_for(curriculum, each) for each in plans)


def _typical(curriculum: Curriculum, about: str, seed: int) -> list[Problem]:
    """A problem of the skill or, for a misconception, up to two of the first skill on which it shows."""

    def drawn(skill: str) -> list[Problem]:
        seeds = range(seed * EXAMPLES_TRIED, (seed + 1) * EXAMPLES_TRIED)
        found = {(each := curriculum.problem(skill, seed=n)).name: each for n in seeds}
        return sorted(found.values(), key=lambda each: (bool(each.template), abs(each.difficulty)))

    if about in curriculum.skills:
        return [] if about in curriculum.subject.untaught else drawn(about)[:1]
    showing = next(curriculum.showing(about, curriculum.ideas().fixing(about)), [])
    fresh = drawn(showing[0].skill) if showing else []
    return ([each for each in fresh if curriculum.subject.follow(each, (about,))] or showing)[:2]
