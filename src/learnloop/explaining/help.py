"""Where a grown-up is needed: on what, since when, what was tried, and what to do tonight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from random import Random

from learnloop.content import Text, Written
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.outline import HIGHEST_GRADE
from learnloop.curriculum.values import USUAL_CURRENCY, Problem
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.explaining.script import written_talk
from learnloop.explaining.wording import LESSON_NAMES, date_name, some_of
from learnloop.explaining.working import as_asked
from learnloop.state.beliefs import Beliefs
from learnloop.state.hard_steps import hardest_step
from learnloop.state.trouble import calls_for_parent, seen_in, shows_on, unsettled
from learnloop.text import count_of, listed, mid_sentence, printable

# As many as a parent can take on. It applies where progress has stopped with no one thing to blame.
NAMED_IN_A_STALL = 3
MAX_PROMPT_CHARS = 160
# Half a term.
DAYS_TO_TELL_A_TEACHER = 42


@dataclass(frozen=True, slots=True)
class Help:
    """A skill or a misconception on which the parent is asked to step in."""

    id: str
    name: str
    since: date
    """When the trouble began."""
    tried: str
    """What learnloop has done about it, in a sentence or two."""
    tonight: str
    """What the parent can do in ten minutes."""


def needs_help(beliefs: Beliefs, barred: set[str]) -> list[str]:
    """The most pressing first: the lowest, with a habit before the skills that it spoils."""
    ladders = beliefs.record.ladders

    def is_open(id: str) -> bool:
        return unsettled(beliefs, id) and _within_reach(beliefs, id, barred)

    # The cheaper test comes first, since a class's page asks this of every pupil.
    named = [id for id in ladders if calls_for_parent(beliefs, id) and is_open(id)]
    if not named and stalled_since(beliefs, barred):
        named = sorted(filter(is_open, ladders), key=lambda id: -ladders[id].misses)[:NAMED_IN_A_STALL]
    return sorted(named, key=lambda id: (level_of(beliefs, id), id in beliefs.curriculum.skills))


def stalled_since(beliefs: Beliefs, barred: set[str]) -> date | None:
    """The day from which much has been missed and nothing learned, if that is so."""
    stall, (days, misses) = beliefs.record.since_gain, beliefs.settings.to_stall
    if stall is None or stall.days < days:
        return None
    # A child who has had almost nothing right is stopped early each day, so their misses mount slowly.
    is_lost = stall.misses >= max(misses / 2, 2 * beliefs.record.correct)
    if stall.misses < misses and not is_lost:
        return None
    troubled = (id for id in beliefs.record.ladders if unsettled(beliefs, id))
    return (
        date.fromordinal(stall.since) if any(_within_reach(beliefs, id, barred) for id in troubled) else None
    )


def level_of(beliefs: Beliefs, matter: str) -> float:
    """A habit stands at the lowest skill that it spoils, and an app's own skill at the child's grade."""
    level = beliefs.curriculum.graph.level
    skills = shows_on(beliefs, matter) or [matter]
    return min(level.get(id, beliefs.record.grade or 0) for id in skills)


def _within_reach(beliefs: Beliefs, matter: str, barred: set[str]) -> bool:
    """The parent is not asked about what they have set aside, or about what an app has stopped asking."""
    if matter in beliefs.curriculum.skills or matter in beliefs.curriculum.misconceptions:
        return not barred.issuperset(shows_on(beliefs, matter) or [matter])
    return beliefs.day - beliefs.record.ladders[matter].missed_on <= beliefs.settings.days_untaught


def _in_quotes(text: str) -> str:
    return f'"{printable(text)}"'


def calls_for_help(
    beliefs: Beliefs, barred: set[str], quote: Callable[[str], str] = _in_quotes
) -> Iterator[Help]:
    """As `needs_help`, in words. A habit stands for the skills that it spoils."""
    named = needs_help(beliefs, barred)
    spoiled = {skill for id in named for skill in shows_on(beliefs, id)}
    curriculum = beliefs.curriculum
    for id in (id for id in named if id not in spoiled):
        found = curriculum.skills.get(id) or curriculum.misconceptions.get(id)
        since, tonight = beliefs.record.ladders[id].since, _tonight(beliefs, id)
        if beliefs.day - since >= DAYS_TO_TELL_A_TEACHER:
            tonight += " It has gone on for long enough to show this to a teacher."
        name = found.name if found else id
        tried = f"{_tried(beliefs, id)} {step_in_the_way(beliefs, id, quote)}".rstrip()
        yield Help(id, printable(name), date.fromordinal(since), tried, printable(tonight))


def step_in_the_way(beliefs: Beliefs, matter: str, quote: Callable[[str], str] = _in_quotes) -> str:
    """The guided step that keeps going wrong, in a sentence. Empty if none does, or all is well since."""
    step = hardest_step(beliefs.record.hard_steps, matter) if unsettled(beliefs, matter) else None
    if step is None:
        return ""
    asked = quote(step.prompt[:MAX_PROMPT_CHARS])
    return f"A step at a time, the trouble is at {asked} (missed {step.misses} of {step.tries} times)."


def help_heading(needed: Help, today: date) -> str:
    return f"{needed.name}, since {date_name(needed.since, today)}."


def stall_in_words(since: date, today: date) -> str:
    return f"Progress has stopped: nothing new has been learned since {date_name(since, today)}."


def for_summary(beliefs: Beliefs, barred: set[str]) -> Iterator[str]:
    """What a session's summary leads with, if anything."""
    today = date.fromordinal(beliefs.day)
    if stalled := stalled_since(beliefs, barred):
        yield stall_in_words(stalled, today)
    if calls := list(calls_for_help(beliefs, barred)):
        yield f"{help_heading(calls[0], today)} {calls[0].tried}"
        yield f"Tonight: {calls[0].tonight}"
    if calls[1:]:
        yield f"After that: {some_of([each.name for each in calls[1:]], 2)}."


def _tried(beliefs: Beliefs, matter: str) -> str:
    ladder, skills = beliefs.record.ladders[matter], beliefs.curriculum.skills
    text = f"Missed {count_of(ladder.misses, 'time')} on {count_of(ladder.days, 'day')}"
    if not ladder.lessons and not ladder.at_home:
        return f"{text}, with no lesson here yet."
    ways = list(ladder.models) or [name for kind, name in LESSON_NAMES.items() if kind in ladder.lessons]
    lessons = count_of(sum(ladder.lessons.values()), "lesson") + f" ({'; '.join(ways)})" * bool(ways)
    at_home = count_of(ladder.at_home, "lesson") + " at home"
    text += f", despite {listed([lessons] * bool(ladder.lessons) + [at_home] * bool(ladder.at_home))}"
    own = [matter] if matter in skills else seen_in(beliefs, matter) if shows_on(beliefs, matter) else []
    needs = list(dict.fromkeys(need for id in own for need in skills[id].requires))
    if gaps := [
        skills[id].name for id in needs if not beliefs.finished(id) and id not in shows_on(beliefs, matter)
    ]:
        return f"{text}. It builds on {some_of(gaps, 2)}, which is not secure."
    checked = [
        id
        for id in needs
        if beliefs.skill_record(id).belief.practised >= ladder.since and beliefs.finished(id)
    ]
    return f"{text}." + " The work that it builds on was checked, and is sound." * bool(checked)


def _tonight(beliefs: Beliefs, matter: str) -> str:
    curriculum = beliefs.curriculum
    if beliefs.record.ladders[matter].at_home_on == beliefs.day:
        return "You have taught this today, which is enough for one day. Practice will show if it has helped."
    if rule := curriculum.misconceptions.get(matter):
        skill = seen_in(beliefs, matter)[-1]
        sample = (*curriculum.sample(skill), *curriculum.other_forms(skill))
        shown = [each for each in sample if curriculum.subject.follow(each, (matter,))]
        return " ".join(filter(None, [rule.at_home or rule.remedy, _together(curriculum, shown)]))
    if matter not in curriculum.skills:
        return "Ask your child to do one aloud, and listen for the step at which they are unsure."
    missed = [item.problem for item in beliefs.skill_record(matter).items.values() if item.misses]
    if curriculum.skills[matter].listed:
        return (
            f"Take {count_of(min(3, len(missed)), 'missed word')} a day: look, say, cover, write and check."
        )
    examples = sorted(
        curriculum.sample(matter),
        key=lambda each: (each.form != curriculum.forms(matter)[0], -each.difficulty),
    )
    idea = " ".join((curriculum.subject.lesson_before(examples[0]) or "").split())
    talk = written_talk(curriculum, matter, matter, (), USUAL_CURRENCY, Random(0))
    advice = talk.why if talk else idea and f'Say this in your own words: "{idea}"'
    advice = _likely_mistake(beliefs, matter) or advice
    return " ".join(filter(None, [advice, _together(curriculum, examples)]))


def _likely_mistake(beliefs: Beliefs, skill: str) -> str:
    """A mistake that has been seen here more than once may be what is in the way."""
    for id, belief in beliefs.record.mistakes.rules.items():
        rule, here = (
            beliefs.curriculum.misconceptions[id],
            [each for each in belief.examples if each.skill == skill],
        )
        in_use = belief.probability > 1 / 2 and belief.status is not MisconceptionStatus.RESOLVED
        if len(here) > 1 and in_use and rule.at_home:
            return f"It may be that your child {mid_sentence(rule.name)}. {rule.at_home}"
    return ""


def _is_only_words(curriculum: Curriculum, problem: Problem) -> bool:
    """Asked as of the oldest child, who is given no picture that the question can do without."""
    blocks = curriculum.subject.question_blocks(problem, HIGHEST_GRADE)
    is_dictated = problem.skill in curriculum.graph.listed
    return not is_dictated and all(isinstance(block, Text | Written) for block in blocks)


def _together(curriculum: Curriculum, problems: list[Problem]) -> str:
    """Only problems that can be put in one line of words."""
    problems = [each for each in problems if each.answer and _is_only_words(curriculum, each)]
    different = {each.answer: each for each in reversed(problems)}
    asked = [f'"{as_asked(each)}" (answer: {each.answer})' for each in problems if each in different.values()]
    if len(asked) < 2:
        return "Work one through together, with things to hold or draw. Then let your child try one, aloud."
    return (
        f"Do this one together, with things to move or a drawing: {asked[0]}. "
        f"Then let your child try this one, thinking aloud: {asked[1]}."
    )
