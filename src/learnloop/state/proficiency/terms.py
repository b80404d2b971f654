"""The model's inputs: each term is a number read off the traces, and has one weight.

A ratio of surprise to noise is a one-step estimate, in log-odds, of how far the learner stands above
other learners; the constant added to the noise shrinks it toward zero while there is little evidence.
Like `traces`, this runs on floats and on numpy columns, so the logarithm is an argument.
"""

from collections.abc import Callable

from learnloop.state.proficiency.traces import Number, OnItem, OnSet, OnSkill, Overall, Sitting

Log = Callable[[Number], Number]

MINUTE, DAY = 60.0, 86_400.0

# Each name says whether its weight may be negative. Every term that a result moves rises with a right
# answer and has a weight of at least zero; so has every term that falls as time passes.
EITHER_SIGN, AT_LEAST_ZERO = False, True
OVERALL_TERMS = {
    "constant": EITHER_SIGN,
    "level": AT_LEAST_ZERO,
    "level_if_skill_familiar": AT_LEAST_ZERO,
    "first_tries_if_skill_new": AT_LEAST_ZERO,
    "level_on_new_items": AT_LEAST_ZERO,
    "level_on_new_items_if_item_new": AT_LEAST_ZERO,
    "level_on_repeats": AT_LEAST_ZERO,
    "recent_form": AT_LEAST_ZERO,
    "last_result": AT_LEAST_ZERO,
    "form_this_sitting": AT_LEAST_ZERO,
    "time_away": AT_LEAST_ZERO,
    "sitting_just_begun": EITHER_SIGN,
    "newcomer": EITHER_SIGN,
    "recent_pace": EITHER_SIGN,
    "usual_pace": EITHER_SIGN,
    "skill_and_item_new": EITHER_SIGN,
}
SKILL_TERMS = {
    "skill_level": AT_LEAST_ZERO,
    "skill_level_if_fresh": AT_LEAST_ZERO,
    "skill_right": AT_LEAST_ZERO,
    "skill_wrong": AT_LEAST_ZERO,
    "skill_recent_right": AT_LEAST_ZERO,
    "skill_recent_wrong": AT_LEAST_ZERO,
    "skill_retrievability": AT_LEAST_ZERO,
    "skill_seen_minutes_ago": AT_LEAST_ZERO,
    "skill_seen_days_ago": AT_LEAST_ZERO,
    "skill_just_asked": EITHER_SIGN,
    "skill_lately_asked": EITHER_SIGN,
    "skill_new": EITHER_SIGN,
    "skill_little_practised": EITHER_SIGN,
    "skill_spaced_practice": EITHER_SIGN,
    "skill_pace": EITHER_SIGN,
    "skill_items_were_easy": EITHER_SIGN,
}
SET_TERMS = {
    "record": AT_LEAST_ZERO,
    "flashcard_recall": AT_LEAST_ZERO,
}
ITEM_TERMS = {
    "item_level": AT_LEAST_ZERO,
    "item_quick_right": AT_LEAST_ZERO,
    "item_seen_seconds_ago": AT_LEAST_ZERO,
    "item_seen_minutes_ago": AT_LEAST_ZERO,
    "item_lately_asked": EITHER_SIGN,
    "item_practised": EITHER_SIGN,
}
TERMS = OVERALL_TERMS | SKILL_TERMS | SET_TERMS | ITEM_TERMS
PLACES = {name: place for place, name in enumerate(TERMS)}

# Practice stages double in length, and the last begins at 63 attempts.
LAST_STAGE = 7
# One miss and no right answer on a skill holds its estimate at or below this, whatever else is known.
CEILING_WITHOUT_A_RIGHT_ANSWER = 0.75


def overall_terms(
    overall: Overall, sitting: Sitting, seconds_away: Number, novel: Number, seen: Number, log: Log
) -> tuple[Number, ...]:
    on_new = overall.new_surprise / (overall.new_noise + 1)
    on_repeats = overall.repeat_surprise / (overall.repeat_noise + 1)
    lately = (overall.new_surprise + overall.repeat_surprise) / (overall.new_noise + overall.repeat_noise + 1)
    return (
        1.0,
        overall.surprise / (overall.noise + 1),
        lately * (1 - novel),
        overall.early_surprise / (overall.early_noise + 1) * novel,
        on_new,
        on_new * (1 - seen),
        on_repeats,
        log((overall.recent_right + 0.3) / (overall.recent_expected + 0.3)),
        overall.last_surprise,
        sitting.surprise / (sitting.noise + 1),
        -seconds_away / (seconds_away + DAY),
        5 / (5 + sitting.attempts),
        100 / (100 + overall.attempts),
        overall.recent_pace / 5,
        overall.usual_pace / 50,
        novel * (1 - seen),
    )


def skill_terms(
    skill: OnSkill, attempts_ago: Number, seconds_ago: Number, retrievability: Number, log: Log
) -> tuple[Number, ...]:
    level = skill.surprise / (skill.noise + 0.6)
    fresh = 10 * MINUTE / (10 * MINUTE + seconds_ago)
    return (
        level,
        level * fresh,
        log(1 + skill.right),
        -log(1 + skill.attempts - skill.right),
        log(1 + skill.recent_right),
        -log(1 + skill.recent_wrong),
        retrievability - 1,
        fresh,
        7 * DAY / (7 * DAY + seconds_ago),
        1.0 * (attempts_ago == 1),
        10 / (9 + attempts_ago),
        1 / (1 + skill.attempts),
        10 / (10 + skill.attempts),
        log(1 + skill.spaced),
        skill.pace,
        skill.ease,
    )


def set_terms(skill_record: OnSet, flashcard: Number, retrievability: Number, log: Log) -> tuple[Number, ...]:
    """A `flashcard` is a skill that is only ever asked through one item: just what fsrs was trained on."""
    # Both are log-odds, measured from about those of the typical share.
    recall = log(retrievability / (1.01 - retrievability)) - 0.6
    return (
        log((skill_record.right + 2) / (skill_record.wrong + 1)) - 0.6,
        flashcard * (retrievability < 1) * recall,
    )


def item_terms(item: OnItem, attempts_ago: Number, seconds_ago: Number) -> tuple[Number, ...]:
    return (
        item.surprise / (item.noise + 0.4),
        item.quick_right,
        MINUTE / (MINUTE + seconds_ago),
        10 * MINUTE / (10 * MINUTE + seconds_ago),
        10 / (9 + attempts_ago),
        item.attempts / (1 + item.attempts),
    )
