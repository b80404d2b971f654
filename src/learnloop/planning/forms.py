"""Which form a question takes, and more work in a form that the child keeps missing."""

from collections.abc import Iterator, Mapping

from learnloop.curriculum.values import CLAIM, IN_FORM
from learnloop.planning import guards
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.forms import InForm


def by_doing(context: PlanningContext) -> bool:
    """A kindergartner can tap and build before they can read or type, but not on a sheet of paper."""
    return context.record.grade == 0 and not context.text_only and not context.at_once


def usual_form(context: PlanningContext, skill: str) -> str | None:
    """The first that is not weak. A claim can be guessed, so it says too little of a skill in doubt."""
    forms = context.curriculum.forms(skill)
    if by_doing(context):
        forms = tuple(sorted(forms, key=lambda form: form != "picture"))
    sound = (form for form in forms if form != CLAIM and form not in context.beliefs.weak_forms)
    return next(sound, forms[0]) if len(forms) > 1 else None


def form_for(context: PlanningContext, task: Task) -> str | None:
    """The usual form until it has gone well, then another until the skill has been shown in two, then any."""
    beliefs, forms = context.beliefs, context.curriculum.forms(task.skill)
    if task.form or len(forms) < 2 or context.offered(task.skill):
        return task.form
    skill_record = beliefs.skill_record(task.skill)
    usual = usual_form(context, task.skill) or forms[0]
    if task.purpose == Purpose.FLUENCY:
        return forms[0]
    if task.teach or not any(each.went_well for each in skill_record.forms.values()):
        return usual
    if task.easy:
        return context.rng.choice(
            [usual, *(form for form in forms if skill_record.forms.get(form, InForm()).went_well)]
        )
    if not (wanted := forms_wanted(context, task.skill)):
        sound = [form for form in forms if form not in beliefs.weak_forms]
        return forms[0] if beliefs.slow(task.skill) else context.rng.choice([usual, *sound])

    def promise(form: str) -> tuple[float, ...]:
        so_far = skill_record.forms.get(form, InForm())
        return so_far.day != context.day or so_far.went_well, so_far.went_well, context.rng.random()

    return max(wanted, key=promise)


def forms_wanted(context: PlanningContext, skill: str) -> list[str]:
    """Those in which a right answer would show the skill in a second form. A weak form has its own share."""
    beliefs = context.beliefs
    if not beliefs.lacks_a_form(skill):
        return []
    passed = {*beliefs.shown_forms(skill), *beliefs.weak_forms}
    return [form for form in context.curriculum.forms(skill) if form not in passed]


def weak_forms(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """A weak form is taught and practised on skills that the child can do in another."""
    beliefs = context.beliefs
    turns = [turn for turn in context.turns if turn.purpose == Purpose.RETEACH]
    if sum(turn.correct is False for turn in turns) >= context.settings.misses_a_session:
        return
    tried = {turn.skill for turn in turns}
    for form in beliefs.weak_forms:
        known = [
            id
            for id in context.record.skills
            if id in scope and beliefs.finished(id) and form in context.curriculum.forms(id)
        ]
        answers = {id: beliefs.skill_record(id).forms.get(form, InForm()) for id in known}
        waiting = [id for id in known if form not in beliefs.shown_forms(id) and id not in tried]
        # One that was missed comes back with a lesson, but no sooner than a stuck skill would.
        rested = context.day - beliefs.settings.rest_days
        for id in sorted(waiting, key=lambda id: (not answers[id].day, answers[id].day)):
            if answers[id].went_well or not answers[id].day:
                reason = f"Questions {IN_FORM[form]} have been hard, so here is one on known work: {{skill}}."
                yield Task(id, Purpose.RETEACH, reason, form=form)
            elif guards.lesson_allowed(context) and not rested < answers[id].day < context.day:
                reason = f"Your child can do {{skill}}, but not yet {IN_FORM[form]}, so here is a lesson."
                yield Task(id, Purpose.RETEACH, reason, teach=id, form=form)
