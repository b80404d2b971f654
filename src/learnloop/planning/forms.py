"""Which form a question takes, and more work in a form that the child keeps missing."""

from collections.abc import Iterator, Mapping

from learnloop.curriculum.values import CLAIM, IN_FORM
from learnloop.planning import guards
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.forms import InForm, transfer


def usual_form(context: PlanningContext, skill: str) -> str | None:
    """The first that is not weak. A claim can be guessed, so it says too little of a skill in doubt."""
    forms = context.curriculum.forms(skill)
    sound = (form for form in forms if form != CLAIM and form not in context.outlook.weak_forms)
    return next(sound, forms[0]) if len(forms) > 1 else None


def form_for(context: PlanningContext, task: Task) -> str | None:
    """The usual form until it has gone well, then another until the skill has been shown in two, then any."""
    outlook, forms = context.outlook, context.curriculum.forms(task.skill)
    if task.form or len(forms) < 2 or context.offered(task.skill):
        return task.form
    record, standings = outlook.record(task.skill), context.memory.forms
    usual = usual_form(context, task.skill) or forms[0]
    if task.purpose == Purpose.FLUENCY:
        return forms[0]
    if task.teach or not any(each.went_well for each in record.forms.values()):
        return usual
    if task.easy:
        return context.rng.choice(
            [usual, *(form for form in forms if record.forms.get(form, InForm()).went_well)]
        )
    shown = outlook.shown_forms(task.skill)
    if len(shown) > 1:
        return forms[0] if outlook.slow(task.skill) else context.rng.choice([usual, *forms])

    def promise(form: str) -> tuple[float, ...]:
        so_far = record.forms.get(form, InForm())
        in_doubt = transfer(standings.get(form), outlook.settings) < 1 / 2
        return (
            so_far.day != context.day or so_far.went_well,
            not in_doubt,
            form != CLAIM,
            context.rng.random(),
        )

    return max((form for form in forms if form not in shown), key=promise)


def weak_forms(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """A weak form is taught and practised on skills that the child can do in another."""
    outlook = context.outlook
    for form in outlook.weak_forms:
        known = [
            id
            for id in context.memory.skills
            if id in scope and outlook.finished(id) and form in context.curriculum.forms(id)
        ]
        answers = {id: outlook.record(id).forms.get(form, InForm()) for id in known}
        waiting = [
            id
            for id in known
            if not answers[id].went_well and len(context.turns_on(id)) < context.settings.block
        ]
        # What was missed today is explained first.
        for id in sorted(waiting, key=lambda id: -answers[id].day):
            taught = any(turn.taught for turn in context.turns_on(id))
            if answers[id].day and not taught and guards.lesson_allowed(context):
                reason = (
                    f"Your child can do {{skill}}, but not yet {IN_FORM[form]}, so here is a lesson on that."
                )
                yield Task(id, Purpose.RETEACH, reason, teach=id, form=form)
            elif answers[id].day < context.day:
                reason = f"Questions {IN_FORM[form]} have been hard, so here is one on known work: {{skill}}."
                yield Task(id, Purpose.RETEACH, reason, form=form)
