"""What a lesson or an answer does to one skill's record, and to the skills around it."""

from math import prod

from learnloop.diagnosis.second_try import MENDED_HABIT, MENDED_SLIP
from learnloop.log.events import Attempt, Observation
from learnloop.state.assessment import Assessment, lucky
from learnloop.state.forms import FormStanding, InForm, transfer
from learnloop.state.items import Item
from learnloop.state.ladder import Ladder
from learnloop.state.lessons import ON_SKILL, lesson_rate
from learnloop.state.memory import SkillRecord
from learnloop.state.outlook import Outlook
from learnloop.state.trouble import ladder_for

# A skill's usual time is an average over about this many right answers.
PACE_MEMORY = 4


def taught(outlook: Outlook, skill: str) -> None:
    record = outlook.memory.skills.setdefault(skill, SkillRecord())
    rate = lesson_rate(outlook.memory.lessons.tallies, ON_SKILL) * outlook.teachability(skill)
    record.belief = record.belief.on(outlook.day, outlook.rates).worked(rate, outlook.rates)


def answered(outlook: Outlook, skill: str, event: Attempt | Observation, found: Assessment) -> None:
    record = outlook.memory.skills.get(skill) or outlook.memory.skills.setdefault(skill, SkillRecord())
    record.attempts += 1
    record.correct += found.correct
    record.hinted += event.assisted
    if getattr(event, "timed", True):
        record.last_at = outlook.time
    if found.correct and found.proves and event.seconds:
        usual = record.usual_seconds or event.seconds
        record.usual_seconds = usual + (event.seconds - usual) / PACE_MEMORY
    tells_of_skill = found.proves
    if found.problem and found.item:
        item = record.items.setdefault(found.item, Item(found.problem.text))
        if item.misses and not found.correct:
            # Where the rest are known, missing the same item again says only that it is hard.
            rest_missed = record.items_missed - 1 > (len(record.items) - 1) / 2
            tells_of_skill &= rest_missed or outlook.known(skill) < outlook.settings.lost
        fact = outlook.curriculum.skills[skill].fluency
        seconds = event.seconds if fact else None
        item.take(found.correct and found.proves, outlook.day, seconds, outlook.model.curves["items"])
        item.days_right *= found.correct
    elif found.problem:
        others = [pair for pair in record.latest_problems.items() if pair[0] != found.problem.text]
        record.latest_problems = dict(others[1 - outlook.settings.remembered_problems :])
        record.latest_problems[found.problem.text] = outlook.day
    if tells_of_skill:
        _believe(outlook, skill, record, found, event)
    record.went_well = found.correct and not event.assisted
    if not record.went_well:
        missed(outlook, skill)


def missed(outlook: Outlook, skill: str) -> None:
    """The child was wrong, skipped, or needed help. On a skill that is still secure, that is a slip."""
    if outlook.shaky(skill):
        memory, day = outlook.memory, outlook.day
        memory.since_gain = memory.since_gain or Ladder(day)
        for ladder in (ladder_for(outlook, skill), memory.since_gain):
            ladder.missed(day)


def tried_again(outlook: Outlook, found: Assessment) -> None:
    """After a slip most children mend the answer. Without the skill, the pointer or luck must do it."""
    if record := outlook.memory.skills.get(found.skills[0]):
        able, unable = MENDED_SLIP, min(MENDED_SLIP, MENDED_HABIT + lucky(outlook, found.problem))
        record.belief = record.belief.seen(*((able, unable) if found.correct else (1 - able, 1 - unable)))


def _believe(
    outlook: Outlook, skill: str, record: SkillRecord, found: Assessment, event: Attempt | Observation
) -> None:
    memory, curriculum, day, rates = outlook.memory, outlook.curriculum, outlook.day, outlook.rates
    luck, first_today = lucky(outlook, found.problem), record.belief.practised < day
    record.lucky, prior = luck, outlook.prior(skill)
    if record.correct + (not found.correct) < record.attempts or skill in memory.lessons.given:
        luck = max(luck, rates.guess + outlook.settings.half_learned)
    # The evidence comes first, since a try teaches only once it has been made.
    credit = found.correct if found.credit is None else found.credit
    # A miss is blamed on the skill that is more in doubt. A right answer has shown that none is missing.
    others = [id for id in found.skills if id != skill] if found.problem and not found.correct else []
    others_known = prod(map(outlook.known, others)) * _in_form(outlook, skill, record, found)
    belief = record.belief.on(day, rates).answered(credit, luck, rates, others_known)
    teaching = memory.lessons.given.get(skill)
    # The answer straight after a lesson tells of the lesson, and not of how tries teach.
    if record.failed_tries and not first_today and (teaching is None or teaching.answers_since):
        surprise = belief.known(prior) - record.belief.known(prior)
        slowest, fastest = (pace * rates.learned_by_try for pace in outlook.settings.paces)
        memory.try_rate = max(
            slowest, min(fastest, memory.try_rate * (1 + outlook.settings.pace_step * surprise))
        )
    record.belief = belief = belief.worked(memory.try_rate * outlook.teachability(skill), rates)
    started = outlook.stint.started
    memory.lessons.answered(skill, found.correct, record.lucky, rates.slip, started, memory.try_rate)
    # How hard a school's list is says nothing of the child's level.
    if skill in curriculum.skills and skill not in curriculum.graph.listed:
        outlook.revise_level(skill)
    knows = belief.known(outlook.prior(skill))
    record.failed_tries = 0 if knows >= outlook.settings.secure else record.failed_tries + 1
    record.misses_running = 0 if found.correct else record.misses_running + 1
    if knows < outlook.settings.lost or record.misses_running > 1:
        record.mastered_at, record.first_proof_day = None, 0
    if not found.correct:
        return
    record.proofs += 1
    record.first_proof_day = record.first_proof_day or day
    # On the child's own answers alone, so that nothing is mastered by inference.
    proven = min(knows, belief.known()) >= outlook.settings.mastered
    if record.mastered_at is None and proven and day > record.first_proof_day:
        record.mastered_at = (
            outlook.time if _varied(outlook, skill, record) and not outlook.lacks_a_form(skill) else None
        )
    _mark_milestones(outlook, skill, record, knows)
    if (ladder := memory.ladders.get(skill)) and knows >= outlook.settings.secure:
        if not record.learned_on and (ladder.lessons or ladder.misses > 1):
            record.learned_on, memory.since_gain = day, None
        # A few lucky answers must not wipe out what has been tried.
        if knows >= outlook.settings.mastered and day > ladder.missed_on:
            del memory.ladders[skill]
    for need in curriculum.skills[skill].requires if first_today and skill in curriculum.skills else ():
        # Use inside harder work is half a review, once between real ones.
        if (inner := memory.skills.get(need)) and 0 < inner.belief.practised == inner.belief.day < day:
            halfway = (inner.belief.day + day + 1) // 2
            inner.belief = inner.belief.on(halfway, rates).seen(1.0, outlook.settings.used_inside)


def _in_form(outlook: Outlook, skill: str, record: SkillRecord, found: Assessment) -> float:
    """Notes the answer under its form. For a miss, gives the chance that the form was not the trouble."""
    form, settings = found.problem.form if found.problem else "", outlook.settings
    elsewhere = any(each.evidence > 0 for other, each in record.forms.items() if other and other != form)
    so_far, standings = record.forms.setdefault(form, InForm()), outlook.memory.forms
    in_question = form and elsewhere and so_far.evidence <= 0
    blameless = transfer(standings.get(form), settings) if in_question and not found.correct else 1.0
    # It tells of the form once a day, and only where no habit is in the way.
    if in_question and so_far.day < outlook.day and skill not in outlook.spoiled:
        standing = standings.setdefault(form, FormStanding())
        standing.take(skill, found.correct, outlook.known(skill), record.lucky, outlook.rates, settings)
    so_far.take(found.correct, record.lucky, outlook.day, outlook.rates, settings)
    return blameless


def _mark_milestones(outlook: Outlook, skill: str, record: SkillRecord, knows: float) -> None:
    reached = 3 if record.mastered_at is not None else 2 if knows >= outlook.settings.secure else 1
    if reached > len(record.milestones):
        reached = 2 if reached > 2 and outlook.awaits_check(skill) else reached
        reached = 1 if reached > 1 and outlook.held_back(skill) else reached
        record.milestones += (outlook.time,) * (reached - len(record.milestones))


def _varied(outlook: Outlook, skill: str, record: SkillRecord) -> bool:
    """Whether enough different problems have gone right. One never is, and a miss asks for more."""
    curriculum = outlook.curriculum
    methods, facts, items = outlook.settings.proofs_to_master
    if not record.items or any(each.item is None for each in curriculum.sample(skill)):
        return record.proofs >= methods + (record.correct < record.attempts)
    right = len(record.items) - record.items_missed
    size = len({problem.item for problem in curriculum.sample(skill)})
    # Facts that the child came with follow from one another. Facts that are being learned come one by one.
    together = curriculum.skills[skill].fluency and record.correct == record.attempts
    return right >= max(methods, min(size, facts if together else items))
