"""What a lesson or an answer does to one skill's record, and to the skills around it."""

from math import prod

from learnloop.diagnosis.second_try import MENDED_HABIT, MENDED_SLIP
from learnloop.log.events import Attempt, Observation
from learnloop.state.assessment import Assessment, p_guess
from learnloop.state.beliefs import Beliefs
from learnloop.state.forms import FormStanding, InForm, transfer
from learnloop.state.items import Item
from learnloop.state.ladder import Ladder
from learnloop.state.lessons import ON_SKILL, lesson_rate
from learnloop.state.record import SkillRecord
from learnloop.state.trouble import ladder_for

# A skill's usual time is an average over about this many right answers.
PACE_MEMORY = 4


def taught(beliefs: Beliefs, skill: str) -> None:
    skill_record = beliefs.record.skills.setdefault(skill, SkillRecord())
    rate = lesson_rate(beliefs.record.lessons.tallies, ON_SKILL) * beliefs.teachability(skill)
    skill_record.belief = skill_record.belief.on(beliefs.day, beliefs.rates).worked(rate, beliefs.rates)


def answered(beliefs: Beliefs, skill: str, event: Attempt | Observation, found: Assessment) -> None:
    skill_record = beliefs.record.skills.get(skill) or beliefs.record.skills.setdefault(skill, SkillRecord())
    skill_record.attempts += 1
    skill_record.correct += found.correct
    skill_record.hinted += event.assisted
    if getattr(event, "timed", True):
        skill_record.last_at = beliefs.time
    if found.correct and found.proves and event.seconds:
        usual = skill_record.usual_seconds or event.seconds
        skill_record.usual_seconds = usual + (event.seconds - usual) / PACE_MEMORY
    tells_of_skill = found.proves
    if found.problem and found.item:
        item = skill_record.items.setdefault(found.item, Item(found.problem.text))
        if item.misses and not found.correct:
            # Where the rest are known, missing the same item again says only that it is hard.
            rest_missed = skill_record.items_missed - 1 > (len(skill_record.items) - 1) / 2
            tells_of_skill &= rest_missed or beliefs.known(skill) < beliefs.settings.lost
        fact = beliefs.curriculum.skills[skill].fluency
        seconds = event.seconds if fact else None
        item.take(found.correct and found.proves, beliefs.day, seconds, beliefs.model.curves["items"])
        item.days_right *= found.correct
    elif found.problem:
        others = [pair for pair in skill_record.latest_problems.items() if pair[0] != found.problem.text]
        skill_record.latest_problems = dict(others[1 - beliefs.settings.remembered_problems :])
        skill_record.latest_problems[found.problem.text] = beliefs.day
    if tells_of_skill:
        _believe(beliefs, skill, skill_record, found, event)
    skill_record.went_well = found.correct and not event.assisted
    if not skill_record.went_well:
        missed(beliefs, skill)


def missed(beliefs: Beliefs, skill: str) -> None:
    """The child was wrong, skipped, or needed help. On a skill that is still secure, that is a slip."""
    if beliefs.shaky(skill):
        record, day = beliefs.record, beliefs.day
        record.since_gain = record.since_gain or Ladder(day)
        for ladder in (ladder_for(beliefs, skill), record.since_gain):
            ladder.missed(day)


def tried_again(beliefs: Beliefs, found: Assessment) -> None:
    """After a slip most children fix the answer. Without the skill, the pointer or luck must do it."""
    if skill_record := beliefs.record.skills.get(found.skills[0]):
        able, unable = MENDED_SLIP, min(MENDED_SLIP, MENDED_HABIT + p_guess(beliefs, found.problem))
        skill_record.belief = skill_record.belief.seen(
            *((able, unable) if found.correct else (1 - able, 1 - unable))
        )


def _believe(
    beliefs: Beliefs, skill: str, skill_record: SkillRecord, found: Assessment, event: Attempt | Observation
) -> None:
    record, curriculum, day, rates = beliefs.record, beliefs.curriculum, beliefs.day, beliefs.rates
    luck, first_today = p_guess(beliefs, found.problem), skill_record.belief.practised < day
    skill_record.p_guess, prior = luck, beliefs.prior(skill)
    if skill_record.correct + (not found.correct) < skill_record.attempts or skill in record.lessons.given:
        luck = max(luck, rates.guess + beliefs.settings.half_learned)
    # The evidence comes first, since a try teaches only once it has been made.
    credit = found.correct if found.credit is None else found.credit
    # A miss is blamed on the skill that is more in doubt. A right answer has shown that none is missing.
    others = [id for id in found.skills if id != skill] if found.problem and not found.correct else []
    others_known = prod(map(beliefs.known, others)) * _in_form(beliefs, skill, skill_record, found)
    belief = skill_record.belief.on(day, rates).answered(credit, luck, rates, others_known)
    teaching = record.lessons.given.get(skill)
    # The answer straight after a lesson tells of the lesson, and not of how tries teach.
    if skill_record.failed_tries and not first_today and (teaching is None or teaching.answers_since):
        surprise = belief.known(prior) - skill_record.belief.known(prior)
        slowest, fastest = (pace * rates.learned_by_try for pace in beliefs.settings.paces)
        record.try_rate = max(
            slowest, min(fastest, record.try_rate * (1 + beliefs.settings.pace_step * surprise))
        )
    skill_record.belief = belief = belief.worked(record.try_rate * beliefs.teachability(skill), rates)
    started = beliefs.stint.started
    record.lessons.answered(skill, found.correct, skill_record.p_guess, rates.slip, started, record.try_rate)
    # How hard a school's list is says nothing of the child's level.
    if skill in curriculum.skills and skill not in curriculum.graph.listed:
        beliefs.revise_level(skill)
    knows = belief.known(beliefs.prior(skill))
    skill_record.failed_tries = 0 if knows >= beliefs.settings.secure else skill_record.failed_tries + 1
    skill_record.misses_running = 0 if found.correct else skill_record.misses_running + 1
    if knows < beliefs.settings.lost or skill_record.misses_running > 1:
        skill_record.mastered_at, skill_record.first_proof_day = None, 0
    if not found.correct:
        return
    skill_record.proofs += 1
    skill_record.first_proof_day = skill_record.first_proof_day or day
    # On the child's own answers alone, so that nothing is mastered by inference.
    proven = min(knows, belief.known()) >= beliefs.settings.mastered
    if skill_record.mastered_at is None and proven and day > skill_record.first_proof_day:
        skill_record.mastered_at = (
            beliefs.time
            if _varied(beliefs, skill, skill_record) and not beliefs.lacks_a_form(skill)
            else None
        )
    _mark_milestones(beliefs, skill, skill_record, knows)
    if (ladder := record.ladders.get(skill)) and knows >= beliefs.settings.secure:
        if not skill_record.learned_on and (ladder.lessons or ladder.misses > 1):
            skill_record.learned_on, record.since_gain = day, None
        # A few lucky answers must not wipe out what has been tried.
        if knows >= beliefs.settings.mastered and day > ladder.missed_on:
            del record.ladders[skill]
    for need in curriculum.skills[skill].requires if first_today and skill in curriculum.skills else ():
        # Use inside harder work is half a review, once between real ones.
        if (inner := record.skills.get(need)) and 0 < inner.belief.practised == inner.belief.day < day:
            halfway = (inner.belief.day + day + 1) // 2
            inner.belief = inner.belief.on(halfway, rates).seen(1.0, beliefs.settings.used_inside)


def _in_form(beliefs: Beliefs, skill: str, skill_record: SkillRecord, found: Assessment) -> float:
    """Notes the answer under its form. For a miss, gives the chance that the form was not the trouble."""
    form, settings = found.problem.form if found.problem else "", beliefs.settings
    elsewhere = any(
        each.evidence > 0 for other, each in skill_record.forms.items() if other and other != form
    )
    so_far, standings = skill_record.forms.setdefault(form, InForm()), beliefs.record.forms
    in_question = form and elsewhere and so_far.evidence <= 0
    blameless = transfer(standings.get(form), settings) if in_question and not found.correct else 1.0
    # It tells of the form once a day, and only where no habit is in the way.
    if in_question and so_far.day < beliefs.day and skill not in beliefs.blocked_by_misconception:
        standing = standings.setdefault(form, FormStanding())
        standing.take(
            skill, found.correct, beliefs.known(skill), skill_record.p_guess, beliefs.rates, settings
        )
    so_far.take(found.correct, skill_record.p_guess, beliefs.day, beliefs.rates, settings)
    return blameless


def _mark_milestones(beliefs: Beliefs, skill: str, skill_record: SkillRecord, knows: float) -> None:
    reached = 3 if skill_record.mastered_at is not None else 2 if knows >= beliefs.settings.secure else 1
    if reached > len(skill_record.milestones):
        reached = 2 if reached > 2 and beliefs.awaits_check(skill) else reached
        reached = 1 if reached > 1 and beliefs.held_back(skill) else reached
        skill_record.milestones += (beliefs.time,) * (reached - len(skill_record.milestones))


def _varied(beliefs: Beliefs, skill: str, skill_record: SkillRecord) -> bool:
    """Whether enough different problems have gone right. One never is, and a miss asks for more."""
    curriculum = beliefs.curriculum
    methods, facts, items = beliefs.settings.proofs_to_master
    if not skill_record.items or any(each.item is None for each in curriculum.sample(skill)):
        return skill_record.proofs >= methods + (skill_record.correct < skill_record.attempts)
    right = len(skill_record.items) - skill_record.items_missed
    size = len({problem.item for problem in curriculum.sample(skill)})
    # Facts that the child came with follow from one another. Facts that are being learned come one by one.
    together = curriculum.skills[skill].fluency and skill_record.correct == skill_record.attempts
    return right >= max(methods, min(size, facts if together else items))
