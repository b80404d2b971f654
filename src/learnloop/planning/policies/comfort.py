"""Keeping a session bearable: an easy start, easing off, a success to end on, and knowing when to stop."""

from learnloop.planning import problems
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose
from learnloop.state.session import BRIEF_VISIT

# Two misses running are ordinary when learning. Three are discouraging, and six mean that easing failed.
ERRORS_TO_EASE, ERRORS_TO_STOP = 3, 6
RUSHED_TO_STOP = 3
SKIPS_TO_EASE, SKIPS_TO_STOP = 2, 6
# Longer than a primary-school lesson.
LONGEST_SESSION_MINUTES = 45
# An easy problem is at least this likely to be answered rightly.
EASY = 0.8
# The estimate lags behind a skill that has just clicked, so a little less will do for a review.
EASY_REVIEW = 0.65
# How many skills to weigh when looking for an easy one.
SHORTLIST = 6
# Each time that a skill has come up today counts as this much less chance of success.
REPEAT_COST = 0.05
# And work that is a grade more advanced counts as this much more.
GRADE_WORTH = 0.1


def reason_to_rest(situation: Situation) -> str | None:
    session = situation.session
    if session.turns and session.turns[-1].rushed and session.rushed_lately >= RUSHED_TO_STOP:
        return "The last few answers came too fast to be real tries, so it is time for a break."
    if session.errors_running >= ERRORS_TO_STOP:
        return (
            "Several answers in a row were wrong, even on easier problems, so it is best to stop for today."
        )
    if session.skips_running >= SKIPS_TO_STOP:
        return "Many problems in a row were skipped, so it is best to stop for today."
    if session.tiring:
        return "Work that went well earlier is starting to slip, which looks like tiredness: time to stop."
    if session.last_at - session.started >= LONGEST_SESSION_MINUTES * 60:
        return "That is a long session already, and more now would add little, so it is time to stop."
    return None


def ease_off(situation: Situation) -> Proposal | None:
    session = situation.session
    if session.errors_running < ERRORS_TO_EASE and session.skips_running < SKIPS_TO_EASE:
        return None
    run = session.turns[-max(session.errors_running, session.skips_running) :]
    levels = [situation.graph.level[turn.skill] for turn in run if turn.skill in situation.graph.level]
    return easy_step(
        situation,
        Purpose.EASE,
        "The last few problems were hard going, so here is an easier one",
        below=min(levels, default=None),
    )


def warm_up(situation: Situation) -> Proposal | None:
    if situation.session.count:
        return None
    return easy_step(situation, Purpose.WARM_UP, "An easy one to start")


def finish_well(situation: Situation) -> Proposal | None:
    if not situation.last or situation.session.count - situation.session.carried < BRIEF_VISIT:
        return None
    return easy_step(situation, Purpose.FINISH, "One that should go well, to end on a success")


def easy_step(situation: Situation, purpose: Purpose, why: str, below: float | None = None) -> Proposal:
    skill = _easy_skill(situation, below)
    choose = problems.easiest if situation.session.errors_running else problems.fitting
    return Proposal(choose(situation, skill), purpose, f"{why}: {situation.name(skill)}.")


def _easy_skill(situation: Situation, below: float | None) -> str:
    """A skill that should go well, and if possible one that is worth asking anyway."""
    level, asked = situation.graph.level, situation.asked
    allowed = [skill for skill in situation.graph.order if situation.allowed(skill)]
    lower = [skill for skill in allowed if below is None or level[skill] < below] or allowed[:SHORTLIST]
    fair = [skill for skill in lower if not situation.progress(skill).missed_last] or lower
    # The most advanced come first, since babyish work is no comfort.
    known = [skill for skill in reversed(fair) if skill not in asked and situation.settled(skill)]
    due = [skill for skill in known if situation.progress(skill).secure and situation.overdue(skill) >= 1]
    unchecked = [skill for skill in known if skill in situation.untried]
    for skills, enough in ((due, EASY_REVIEW), (unchecked, EASY), (known, EASY)):
        for skill in skills[:SHORTLIST]:
            if situation.p_correct(skill) >= enough:
                return skill
    # For a child of whom little is known, somewhat below where they seem to be.
    placement = situation.memory.placement
    comfortable = placement.mean - (placement.spread + 1) / 2
    guessed = sorted(fair, key=lambda skill: abs(level[skill] - comfortable))
    shortlist = [*known[:SHORTLIST], *guessed[:SHORTLIST]]
    return max(
        shortlist,
        key=lambda id: situation.p_correct(id) + GRADE_WORTH * level[id] - REPEAT_COST * asked.get(id, 0),
    )
