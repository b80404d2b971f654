"""A lesson on request: what a parent's words mean, and the lesson and the problem that go with it."""

from dataclasses import replace
from datetime import datetime

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import Lesson
from learnloop.curriculum.mistake_search import called, described_by
from learnloop.curriculum.teaching import lesson_for
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.mistakes import LIVE
from learnloop.engine.directions.steering import skills_named
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake.recording import label
from learnloop.errors import InvalidInput, UnknownSkill
from learnloop.explaining.help import level_of, needs_help
from learnloop.log.events import Taught
from learnloop.planning import guards, in_hand, problems
from learnloop.planning.context import PlanningContext
from learnloop.planning.forms import usual_form
from learnloop.planning.steps import Purpose, Step
from learnloop.planning.tasks import Task
from learnloop.planning.teaching import outline_lesson
from learnloop.state.beliefs import Beliefs
from learnloop.state.trouble import seen_in, unsettled
from learnloop.text import mid_sentence, quoted

# Nobody looks over the match before its lesson begins, so it must be a close one.
MOST_OF_THE_WORDS, CLOSE_MATCHES = 2 / 3, 5


def matter_to_teach(
    enrolment: Enrolment, topic: str | None, at: datetime | None, *, of_lists: bool = False
) -> tuple[str, str]:
    """The skill or misconception that is meant, or else the one most needed; and the skill to try it on.

    `of_lists` allows a spelling list, which a parent can teach though the engine has no lesson on it.
    """
    with enrolment.context(at, last=False) as context:
        curriculum, beliefs = context.curriculum, context.beliefs
        words = None if topic is None else label(topic, "A skill, topic or mistake")
        meant = _meant(beliefs, words) if words else _in_reach(context)
        others = {*curriculum.misconceptions, *(curriculum.graph.listed if of_lists else ())}
        able = [id for id in meant if id in others or has_lesson(curriculum, id)]
        if not able:
            raise InvalidInput(
                f"There is no lesson on {quoted(words) if words else 'what is left to learn'}."
            )
        pressing = needs_help(beliefs, context.barred)

        def need(id: str) -> tuple[float, ...]:
            rung = pressing.index(id) if id in pressing else len(pressing)
            is_skill, level = id in curriculum.skills, level_of(beliefs, id)
            if is_skill and beliefs.finished(id):
                # Of work that is known, the latest is likeliest to be meant.
                return rung, True, True, True, -level
            if not unsettled(beliefs, id):
                return rung, True, False, not is_skill, level
            return rung, False, is_skill, -beliefs.record.ladders[id].misses, level

        matter = min(able, key=need)
        return matter, _skill_for(beliefs, matter)


def has_lesson(curriculum: Curriculum, skill: str) -> bool:
    """A parent's list has no examples but the child's own words."""
    left_out = skill in curriculum.subject.untaught or skill in curriculum.graph.listed
    return skill in curriculum.skills and not left_out


def step_on(enrolment: Enrolment, matter: str, skill: str, at: datetime | None, text_only: bool) -> Step:
    """A problem on which to try out a lesson."""
    with enrolment.context(at, last=False, text_only=text_only) as context:
        curriculum = context.curriculum
        rule = curriculum.misconceptions.get(matter)
        form = usual_form(context, skill)
        anyhow = replace(context, text_only=False)
        drawn = [*problems.draw(anyhow, skill, form), *problems.generated(anyhow, skill, form)]
        showing = [each for each in drawn if rule and curriculum.subject.follow(each, (matter,))]
        if rule and not showing:
            showing = next(curriculum.showing(matter, [skill]), [])
        # With nothing that is fair in text, a lesson that was asked for still needs its problem.
        showing, drawn = ([*filter(context.is_fair, found)] or found for found in (showing, drawn))
        problem = min((showing or drawn)[: problems.DRAWS // 2], key=lambda each: each.difficulty)
    name = mid_sentence((rule or curriculum.skills[skill]).name)
    return Step(problem, Purpose.RETEACH if rule else Purpose.LEARN, f"Trying out the lesson on {name}.")


def lesson_before(
    enrolment: Enrolment, matter: str, problem: Problem, at: datetime | None, unlogged: Taught | None = None
) -> Lesson:
    """The next explanation on the ladder. `unlogged` was given, but counts only with its answer."""
    with enrolment.context(at, last=False) as context:
        if unlogged:
            fold = enrolment.log.fold
            record = fold.load(fold.dump(context.record))
            fold.apply(record, unlogged)
            context = replace(context, beliefs=fold.beliefs(record, unlogged.at))
        rules = {matter: 1.0} if matter in context.record.mistakes.rules else {}
        task = Task(problem.skill, Purpose.LEARN, "", matter, rules)
        outline = outline_lesson(context, task, problem, asked_for=True)
    assert outline is not None
    return lesson_for(enrolment.curriculum, outline, problem)


def _meant(beliefs: Beliefs, words: str) -> list[str]:
    """Words for a skill take in the child's own habits that spoil it."""
    curriculum, key = beliefs.curriculum, words.strip().casefold()
    held = beliefs.record.mistakes.rules
    if key in curriculum.skills or words.strip() in curriculum.skills:
        return [key if key in curriculum.skills else words.strip()]
    if exact := called(curriculum, words):
        return [rule.id for rule in exact]
    try:
        skills = skills_named(beliefs, words)
    except UnknownSkill:
        found = [rule.id for rule in described_by(curriculum, words, MOST_OF_THE_WORDS)]
        if not found:
            raise
        return [id for id in found[:CLOSE_MATCHES] if id in held] or found[:1]
    if len(skills) == 1 and key == curriculum.skills[skills[0]].name.casefold():
        return skills
    live = (id for id, belief in held.items() if belief.status in LIVE)
    return [*skills, *(id for id in live if not set(skills).isdisjoint(held[id].shows_on))]


def _in_reach(context: PlanningContext) -> list[str]:
    """What is giving trouble, or else what would be taught next."""
    beliefs, scope = context.beliefs, guards.allowed(context)
    troubled = [
        id
        for id in context.record.ladders
        if unsettled(beliefs, id) and id not in context.barred and (id in scope or seen_in(beliefs, id))
    ]
    aimed = [
        id for aim in context.record.directions.in_force(context.day) for id in aim.skills if id in scope
    ]
    ready = in_hand.ready(context, scope, guards.highest_grade(context))
    new = [id for id in ready if not in_hand.probably_known(context, id)]
    choices = (troubled, [id for id in aimed if not beliefs.finished(id)], new, ready, list(scope))
    curriculum = context.curriculum
    lessons = ([id for id in ids if id not in scope or has_lesson(curriculum, id)] for ids in choices)
    return next(filter(None, lessons), [])


def _skill_for(beliefs: Beliefs, matter: str) -> str:
    """For a misconception, where it was last seen, or else the first skill on which it would show."""
    curriculum = beliefs.curriculum
    if matter in curriculum.skills:
        return matter
    seen = [id for id in reversed(seen_in(beliefs, matter)) if id in curriculum.skills]
    for first, *_ in curriculum.showing(matter, seen):
        if has_lesson(curriculum, first.skill):
            return first.skill
    raise InvalidInput(f"There is no problem on which to teach {quoted(matter)}.")
