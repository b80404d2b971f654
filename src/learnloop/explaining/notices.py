"""Sentences for the parent about what needs their attention."""

from collections.abc import Iterator
from datetime import date

from learnloop.curriculum.tags import untagged
from learnloop.curriculum.values import FORMS, IN_FORM
from learnloop.errors import UnreadableProblem
from learnloop.explaining.wording import day_name, grade_name, some_of
from learnloop.state.beliefs import Beliefs
from learnloop.state.directions import Aim
from learnloop.state.trouble import calls_for_parent, parked_until
from learnloop.text import count_of, listed, mid_sentence, printable

# A week's spelling list, of which few are missed.
ITEMS_NAMED = 12
GAPS_NAMED = 3


def notices(beliefs: Beliefs, ceiling: int | None) -> Iterator[str]:
    skills, record, day = beliefs.curriculum.skills, beliefs.record, beliefs.day
    directions, shaky = record.directions, _shaky(beliefs)
    for id in beliefs.curriculum.graph.order:
        name = mid_sentence(skills[id].name)
        if id in shaky and beliefs.skill_record(id).attempts > directions.known.get(id, float("inf")):
            yield f"You said that your child knows {name}, but recent answers were wrong: back to practice."
        if directions.paused(id, day) and not beliefs.secure(id):
            held_up = [above for above in beliefs.curriculum.graph.dependents[id] if above in shaky]
            if held_up:
                above = mid_sentence(skills[held_up[0]].name)
                yield f"You paused {name}, which is needed for {above}, and that is going badly."
    parked = (id for id in record.ladders if id in skills and parked_until(beliefs, id) > day)
    if names := [skills[id].name for id in parked if not calls_for_parent(beliefs, id)]:
        resting = some_of(names, GAPS_NAMED)
        yield f"After many tries, set aside for a day or two, and then to be taught another way: {resting}."
    if weak := weak_forms(beliefs):
        yield f"Your child {weak} There will be more of those, with lessons."
    yield from aim_notices(beliefs, ceiling)
    yield from list_standing(beliefs)
    if hard := list(hard_items(beliefs)):
        more = f"; and {len(hard) - ITEMS_NAMED} more" * (len(hard) > ITEMS_NAMED)
        yield f"These keep being missed, so they come back more often: {'; '.join(hard[:ITEMS_NAMED])}{more}."


def weak_forms(beliefs: Beliefs) -> str:
    """What the child can and cannot do, as a sentence without its subject. Empty if no form is weak."""
    if not (weak := beliefs.weak_forms):
        return ""
    missed = dict.fromkeys(id for form in weak for id in reversed(beliefs.record.forms[form].missed_in))
    skills = beliefs.curriculum.skills
    names = some_of([skills[id].name for id in missed if id in skills][:GAPS_NAMED], None)
    able = "questions in other ways" if FORMS[0] in weak else "the sums"
    ways = listed([IN_FORM[form] for form in weak], "or")
    return f"can do {able}, but not when they are {ways} (seen in {names})."


def aim_notices(beliefs: Beliefs, ceiling: int | None) -> Iterator[str]:
    """What stands in the way of the focus or the goal."""
    skills, directions, shaky = beliefs.curriculum.skills, beliefs.record.directions, _shaky(beliefs)
    for aim in directions.aims(beliefs.day):
        what = aim.kind
        yield from _left_out(beliefs, what, aim, ceiling)
        needed = {need for id in aim.skills if id in skills for need in skills[id].requires}
        if gaps := [mid_sentence(skills[id].name) for id in sorted(needed & shaky - set(aim.skills))]:
            yield f"The {what} you chose builds on work that is still shaky: {listed(gaps[:GAPS_NAMED])}."


def list_standing(beliefs: Beliefs) -> Iterator[str]:
    """How the spelling list stands, until its test or for a week."""
    words, items = beliefs.record.directions.words, beliefs.list_items()
    if not items or beliefs.day > words.last_day:
        return
    test = f", for the test on {day_name(date.fromordinal(words.by))}" if words.by else ""
    known = sum(bool(item and item.known) for item in items.values())
    missed = [text.partition(" ")[2] for text, item in items.items() if item and not item.days_right]
    named = ", ".join(missed[:ITEMS_NAMED] + ["..."] * (len(missed) > ITEMS_NAMED))
    counts = {
        "known": known,
        "right once": sum(bool(item and item.days_right) for item in items.values()) - known,
        "not tried yet": sum(item is None for item in items.values()),
        f"missed last time ({named})": len(missed),
    }
    parts = [f"{count} {how}" for how, count in counts.items() if count]
    yield printable(f"Spelling list of {count_of(len(items), 'word')}{test}: {listed(parts)}.")


def _shaky(beliefs: Beliefs) -> set[str]:
    records = {
        id: skill_record
        for id, skill_record in beliefs.record.skills.items()
        if id in beliefs.curriculum.skills
    }
    return {
        id for id, skill_record in records.items() if skill_record.misses_running > 1 or beliefs.stuck(id)
    }


def _left_out(beliefs: Beliefs, what: str, aim: Aim, ceiling: int | None) -> Iterator[str]:
    """A ceiling and a pause come before an aim, and the parent who set both should know."""
    skills = [skill for id, skill in beliefs.curriculum.skills.items() if id in aim.skills]
    above = [skill for skill in skills if ceiling is not None and skill.grade > ceiling]
    paused = [skill for skill in skills if beliefs.record.directions.paused(skill.id, beliefs.day)]
    for left_out, why in ((above, f"above the ceiling of {grade_name(ceiling or 0)}"), (paused, "paused")):
        if len(left_out) == len(skills) > 0:
            yield f"The {what} you chose is {why}, so it will not be practised."
        elif left_out:
            names = some_of([skill.name for skill in left_out], GAPS_NAMED)
            yield f"Part of the {what} you chose is {why}, and will not be practised: {names}."


def hard_items(beliefs: Beliefs, but: str | None = None) -> Iterator[str]:
    """Each question with its answer, the most often missed first. `but` names an item to leave out."""
    # Where the whole skill is stuck, that is what the parent is told.
    records = [each for id, each in beliefs.record.skills.items() if not parked_until(beliefs, id)]
    hard = {
        name: item
        for skill_record in records
        for name, item in skill_record.items.items()
        if item.hard and name != but
    }
    for item in sorted(hard.values(), key=lambda item: -item.misses):
        try:
            problem = beliefs.curriculum.parse(item.problem)
        except UnreadableProblem:
            continue
        question = min(untagged(problem.text), problem.wording.partition("\n")[0], key=len)
        if problem.skill in beliefs.curriculum.graph.listed:
            yield problem.answer
            continue
        yield printable(f"{question} ({problem.answer})" if problem.answer else question)
