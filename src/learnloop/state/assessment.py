"""What is made of one answer. It is marked and diagnosed here, once, and everything else reads the result."""

from contextlib import suppress
from typing import NamedTuple

from learnloop.curriculum.course import MAX_ANSWER_CHARS, Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import RIGHT, WRONG_FORM, Diagnosis, Kind, examine
from learnloop.diagnosis.expectation import blind_guess, has_authored_choices
from learnloop.diagnosis.tracing import diagnose_wrong
from learnloop.errors import InvalidInput, UnreadableAnswer
from learnloop.key_mashing import is_mashed
from learnloop.log.events import Answered, Observation
from learnloop.log.sheet_ids import sheet_of
from learnloop.state.beliefs import Beliefs
from learnloop.state.stint import HASTY_SECONDS, RUSHED_TO_STOP

UNEXPLAINED = Diagnosis(False, Kind.UNEXPLAINED)


class Assessment(NamedTuple):
    skills: tuple[str, ...]
    correct: bool
    item: str | None
    diagnosis: Diagnosis
    difficulty: float = 0.0
    problem: Problem | None = None
    """None for a result marked elsewhere, or a problem that today's curriculum cannot read."""
    rushed: int = 0
    """As `Turn.rushed`. A rushed answer is no evidence."""
    proves: bool = True
    """False if rushed, or for a right answer that was helped or had just been shown."""
    credit: float | None = None
    """The app's own mark."""
    opaque: bool = False
    """The app calls it wrong for a reason that the curriculum cannot see, so it tells of no rule."""


def read(curriculum: Curriculum, event: Answered | Observation) -> Assessment:
    """An attempt that today's curriculum cannot read keeps the reading made at the time."""
    unknown = RIGHT if event.correct else UNEXPLAINED
    if isinstance(event, Observation):
        skills = tuple(sorted(set(map(curriculum.current_id, event.skills))))
        return Assessment(skills, event.correct, event.item, unknown)
    try:
        problem = curriculum.parse(event.problem)
        mark = mark_of(curriculum, problem, event)
    except InvalidInput:
        skill = curriculum.current_id(event.skill)
        return Assessment((skill,), event.correct, event.item, unknown, event.difficulty, credit=event.credit)
    diagnosis = {Mark.RIGHT: RIGHT, Mark.WRONG_FORM: WRONG_FORM}.get(mark or Mark.WRONG, UNEXPLAINED)
    reading = problem.skills, diagnosis.correct, problem.item, diagnosis, problem.difficulty, problem
    return Assessment(*reading, credit=event.credit, opaque=mark is None)


def mark_of(curriculum: Curriculum, problem: Problem, event: Answered) -> Mark | None:
    """The app's mark stands. None if it says wrong, and the curriculum cannot see why."""
    if event.correct and (event.credit is not None or event.read_with == curriculum.stamp):
        return Mark.RIGHT
    if event.credit is None:
        return curriculum.mark(problem, event.answer)
    if not problem.answer:
        return Mark.WRONG if 0 < len(event.answer.strip()) <= MAX_ANSWER_CHARS else None
    with suppress(UnreadableAnswer):
        if (ours := curriculum.mark(problem, event.answer)) is not Mark.RIGHT:
            return ours
    return None


def assess(beliefs: Beliefs, event: Answered | Observation) -> Assessment:
    """The reading, in the light of what is known of this child. Changes nothing."""
    found = read(beliefs.curriculum, event)
    if isinstance(event, Answered):
        if found.problem and found.diagnosis is UNEXPLAINED and not found.opaque:
            curriculum, mistakes = beliefs.curriculum, beliefs.record.mistakes
            child = beliefs.usage, mistakes.slip_rate
            causes = diagnose_wrong(curriculum.subject, found.problem, event.answer, event.working, *child)
            found = found._replace(diagnosis=causes)
        found = found._replace(rushed=int(_rushed(beliefs, event, found)))
    shown = event.assisted or (found.problem is not None and just_asked(beliefs, found.problem))
    return found._replace(proves=not found.rushed and not (found.correct and shown))


def just_asked(beliefs: Beliefs, problem: Problem) -> bool:
    """Recalling an item on a later day is the skill itself. Recalling a sum's answer is not."""
    skill_record = beliefs.skill_record(problem.skill)
    if problem.item is None:
        lately = (
            beliefs.day - skill_record.latest_problems.get(problem.text, 0) < beliefs.settings.remembered_days
        )
        return lately or problem.text == next(reversed(skill_record.latest_problems), None)
    return problem.item in skill_record.items and skill_record.items[problem.item].card.day == beliefs.day


def p_guess(beliefs: Beliefs, problem: Problem | None) -> float:
    """The chance of a right answer without the skill."""
    blind = blind_guess(beliefs.curriculum.subject, problem) if problem else 0.0
    return max(beliefs.rates.guess, blind + beliefs.settings.partial_knowledge)


def _rushed(beliefs: Beliefs, event: Answered, found: Assessment) -> int:
    """A quick answer that is right, nearly right or follows a rule is real work, unless amid guesses."""
    stint, wild = beliefs.stint, found.diagnosis.kind is Kind.UNEXPLAINED
    if event.seconds is not None:
        hasty = event.seconds <= HASTY_SECONDS
    else:
        # Paper work that was stamped as it was typed in shows the parent's pace, not the child's.
        childs_time = (event.purpose is not None or event.at != event.recorded_at) and not sheet_of(event.id)
        hasty = childs_time and stint.came_hard_on_the_last(beliefs.time)
    if (
        wild
        and found.problem
        and found.credit is None
        and is_mashed(event.answer)
        and not is_mashed(found.problem.answer)
    ):
        return RUSHED_TO_STOP if hasty else 1
    # Part credit shows real work.
    hasty = hasty and (found.correct or not found.credit)
    if not hasty or stint.rushed_lately > 1:
        return hasty
    if found.correct or found.problem is None or found.diagnosis.wrong_form:
        return 0
    subject = beliefs.curriculum.subject
    return (
        wild
        or has_authored_choices(subject, found.problem)
        or bool(stint.rushed_lately and not examine(subject, found.problem, event.answer).fits)
    )
