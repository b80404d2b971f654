"""The parent's summary of a session: what changed between the state before it and the state after."""

from collections.abc import Iterable, Iterator, Sequence

from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.mistakes import LIVE, MisconceptionStatus
from learnloop.explaining.wording import some_of
from learnloop.explaining.working import answered, retold
from learnloop.planning.steps import Purpose, Step
from learnloop.program import program
from learnloop.state.beliefs import SkillStatus
from learnloop.state.values import LearnerState, MisconceptionState
from learnloop.text import count_of, listed, mid_sentence

# Few enough to read while the child is still at the table.
MOST_LINES = 3
# An easy skill can be believed secure on one answer, which a parent would not call steady.
FEWEST_TO_BE_STEADY = 3
_LESSON = "A lesson on {}."
_AIMS: dict[str, str] = {
    Purpose.PLACE: "A few more problems to find the right level.",
    Purpose.LEARN: "Work on {}.",
    Purpose.REVIEW: "A review of {}.",
    Purpose.PROBE: "A problem or two to tell a slip from a habit, in {}.",
    Purpose.RETEACH: "A short lesson on the step that goes wrong in {}, and practice on it.",
    Purpose.CHECK: "A quick check on {}.",
    Purpose.FLUENCY: "Number facts that are right but still slow, in {}.",
}


def tally(tries: int, correct: int, mended: int, hinted: int, skipped: int) -> str:
    score = f"{correct} of {tries} right" if tries else "No problems answered"
    score += f", {mended} more at a second try" * bool(mended) + f", {skipped} skipped" * bool(skipped)
    return f"{score}." + f" {count_of(hinted, 'problem')} had a hint." * bool(hinted)


def went_well(before: LearnerState, after: LearnerState) -> list[str]:
    ranked = []
    for place, (id, skill) in enumerate(after.skills.items()):
        if (earlier := before.skills.get(id)) is None:
            continue
        right, tries = skill.correct - earlier.correct, skill.attempts - earlier.attempts
        alone = right - (skill.hinted - earlier.hinted)
        if skill.status is SkillStatus.MASTERED and earlier.status is not SkillStatus.MASTERED:
            ranked.append((3, place, f"{skill.name}: now mastered."))
        elif skill.secure and not earlier.secure and skill.attempts >= FEWEST_TO_BE_STEADY:
            ranked.append((2, place, f"{skill.name}: now going steadily."))
        elif 2 * alone > tries:
            ranked.append((1, place, f"{skill.name}: {right} of {tries} right."))
    lines = [*_mended(before, after), *(line for *_, line in sorted(ranked, reverse=True))]
    return lines[:MOST_LINES]


def noticed(curriculum: Curriculum, before: LearnerState, after: LearnerState) -> list[str]:
    seen = [
        rule
        for id, rule in after.misconceptions.items()
        if id not in before.misconceptions or rule.uses > before.misconceptions[id].uses
    ]
    seen.sort(key=lambda rule: rule.status not in LIVE)
    # Where several mistakes would give the same answer, only the likeliest is named.
    likeliest = {rule.evidence[-1]: rule for rule in reversed(seen)}
    named = [rule for rule in seen if likeliest[rule.evidence[-1]] is rule]
    # One that has stopped is under "What went well", and a list of maybes would only worry a parent.
    live = [rule for rule in named if rule.status in LIVE]
    suspected = [rule for rule in named if rule.status is MisconceptionStatus.SUSPECTED]
    lines = [_mistake(curriculum, rule) for rule in live + suspected[:1]]
    lines += [notice for notice in after.notices if notice not in before.notices]
    if rushed := after.rushed - before.rushed:
        lines.append(f"{count_of(rushed, 'answer')} came too fast to be a real try, and counted for little.")
    for id, skill in after.skills.items():
        if earlier := before.skills.get(id):
            right, tries = skill.correct - earlier.correct, skill.attempts - earlier.attempts
            if tries - right > max(1, right) and not rushed and all(rule.skill != id for rule in seen):
                lines.append(f"Hard today: {mid_sentence(skill.name)} ({right} of {tries} right).")
    return lines[:MOST_LINES]


def coming_next(state: LearnerState, steps: Sequence[Step]) -> list[str]:
    """What the next session's first steps are for, leaving out those that only set the mood."""
    lines: dict[str, str] = {}
    for step in steps:
        if step.purpose in _AIMS and (step.lesson or not step.dictation):
            skill = mid_sentence(state.skills[step.problem.skill].name)
            lines.setdefault(
                step.purpose,
                (_LESSON if step.lesson and step.purpose == Purpose.LEARN else _AIMS[step.purpose]).format(
                    skill
                ),
            )
    words = dict.fromkeys(step.dictation.word for step in steps if step.dictation)
    spelling = [f"Spelling words, starting with {listed(list(words)[:MOST_LINES])}."] if words else []
    return [*spelling, *lines.values()][:2] or ["Some easy practice, to keep things fresh."]


def _mended(before: LearnerState, after: LearnerState) -> Iterator[str]:
    for id, rule in after.misconceptions.items():
        if id in before.misconceptions and rule.status is before.misconceptions[id].status:
            continue
        if rule.status is MisconceptionStatus.RESOLVING:
            yield f"A mistake has stopped for now ({mid_sentence(rule.name)}). We will check in a few days."
        elif rule.status is MisconceptionStatus.RESOLVED:
            yield f"A mistake has stayed away after a gap ({mid_sentence(rule.name)})."


def _mistake(curriculum: Curriculum, rule: MisconceptionState) -> str:
    example = rule.examples[-1]
    shown = f"{mid_sentence(rule.name)} ({answered(*retold(curriculum, example.problem, example.answer))})"
    if rule.status is MisconceptionStatus.CONFIRMED:
        return f"The same mistake keeps coming up: {shown}."
    if rule.status is MisconceptionStatus.RELAPSED:
        return f"An old mistake has come back: {shown}."
    return f"Perhaps a habit, though it is too soon to say: {shown}."


def left_undrawn(curriculum: Curriculum, skills: Iterable[str]) -> list[str]:
    """For a session in text, which passes over the questions that need a drawing."""
    names = [
        curriculum.skills[id].name
        for id in dict.fromkeys(skills)
        if id in curriculum.subject.templated
        and not all(map(curriculum.is_fair_in_text, curriculum.sample(id)))
    ]
    advice = f"Use '{program()} serve' or '{program()} worksheet' for those"
    return [f"Some questions need a drawing, and are not asked here. {advice}: {some_of(names, 3)}."] * bool(
        names
    )
