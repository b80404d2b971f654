"""The child's ending: what they got better at, in their own problems. It has no clock, score or streak."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.explaining.working import as_asked
from learnloop.state.beliefs import SkillStatus
from learnloop.state.values import LearnerState
from learnloop.text import count_of, mid_sentence

# A child takes in no more at the end of their work.
MOST_LINES = 3
# A sum or a word, and not a story.
EXAMPLE_CHARS = 24
# One right answer after a miss may be luck.
RIGHTS_AFTER_A_MISS = 2
_MENDED = {
    MisconceptionStatus.RESOLVING: "You used to slip up on {}. Today you put that right!",
    MisconceptionStatus.RESOLVED: "An old mistake has gone! You keep doing well at {}.",
}
_OPENINGS = {"rest": "That's enough for now. Time for a rest!", "stopped": "Bye for now!"}


class Done(NamedTuple):
    """One question that was answered."""

    skill: str
    problem: Problem | None
    correct: bool
    hinted: bool
    mended: bool
    taught: bool
    """A lesson came before it."""
    dictated: bool = False

    @property
    def alone(self) -> bool:
        return self.correct and not self.hinted


def for_child(
    curriculum: Curriculum,
    name: str,
    cause: str,
    done: Sequence[Done],
    before: LearnerState,
    after: LearnerState,
) -> list[str]:
    # Each sentence is said once, and each skill named once.
    said: dict[str, Sequence[Done]] = {}
    for sentence, work in _gains(curriculum, done, before, after):
        if work not in said.values():
            said.setdefault(sentence, work)
    lines = [sentence.format(_like(after, work)) for sentence, work in said.items()]
    lines = lines or _effort(done, before, after)
    if mended := sum(each.mended for each in done):
        fixed = "an answer" if mended == 1 else f"{mended} answers"
        lines.insert(MOST_LINES - 1, f"You tried again and fixed {fixed}.")
    thanks = [f"Thank you for your work, {name}."] * bool(done)
    return [_OPENINGS.get(cause, "All done!"), *lines[:MOST_LINES], *thanks]


def _gains(
    curriculum: Curriculum, done: Sequence[Done], before: LearnerState, after: LearnerState
) -> Iterator[tuple[str, Sequence[Done]]]:
    """Sentences that hold, each with the work in one skill that shows it: the greatest and hardest first."""
    by_skill: dict[str, list[Done]] = {id: [] for id in reversed(list(before.skills))}
    for each in done:
        by_skill.get(each.skill, []).append(each)
    ended_well = {id: work for id, work in by_skill.items() if work and work[-1].alone}
    for id, rule in after.misconceptions.items():
        was = before.misconceptions[id].status if id in before.misconceptions else None
        for work in ended_well.values() if rule.status in _MENDED and rule.status is not was else ():
            if work[-1].problem and curriculum.subject.follow(work[-1].problem, (id,)):
                yield _MENDED[rule.status], work
    for id, work in ended_well.items():
        if (
            after.skills[id].status is SkillStatus.MASTERED
            and before.skills[id].status is not SkillStatus.MASTERED
        ):
            yield "You are good at {} now!", work
    for id, work in ended_well.items():
        rights, earlier = len(list(takewhile(lambda each: each.alone, reversed(work)))), before.skills[id]
        struggled = rights < len(work) or (earlier.attempts > earlier.correct and not earlier.secure)
        if rights >= RIGHTS_AFTER_A_MISS and struggled:
            yield "You got better at {}.", work
        elif rights >= RIGHTS_AFTER_A_MISS and work[0].taught and not earlier.attempts:
            yield "You learned something new: {}.", work


def _like(state: LearnerState, work: Sequence[Done]) -> str:
    """The skill, by one of the child's own problems if that is short, and otherwise by its name."""
    name, problem = mid_sentence(state.skills[work[-1].skill].name), work[-1].problem
    if problem and work[-1].dictated:
        return f'words like "{problem.answer}"'
    asked = as_asked(problem) if problem else ""
    return f"problems like {asked}" if 0 < len(asked) <= EXAMPLE_CHARS and asked[-1].isalnum() else name


def _effort(done: Sequence[Done], before: LearnerState, after: LearnerState) -> list[str]:
    """Where nothing has changed yet, what is true all the same."""
    alone = [each for each in done if each.alone and each.skill in after.skills]
    if after.rushed > before.rushed + 1:
        return []
    if words := {each.problem.answer for each in alone if each.problem and each.dictated}:
        return [f"You spelled {count_of(len(words), 'word')} from your list right, by yourself."]
    if alone:
        places = {id: place for place, id in enumerate(after.skills)}
        hardest = max(alone, key=lambda each: places[each.skill])
        return [f"You worked on {_like(after, [hardest])}, and got it right by yourself."]
    return ["Those were hard, and you kept trying."] * (len(done) > 1)
