"""The spelling subject. A problem is a word that takes an ending, or a whole word from a list."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Self

from learnloop.content import Blocks, Input, InputKind, verbatim
from learnloop.curriculum.outline import Outline
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tables import Table, suggestion
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill, WorkStep
from learnloop.errors import UnreadableProblem
from learnloop.subjects.items.reading import read_misconceptions
from learnloop.subjects.spelling.endings import Endings
from learnloop.subjects.spelling.kinds import KINDS
from learnloop.subjects.spelling.lexicon import Lexicon
from learnloop.subjects.spelling.rules import RULES
from learnloop.subjects.spelling.whole_words import PROMPT, WholeWords, word_in
from learnloop.text import quoted

# "spell + ing" and "spell (past)" ask for a form of the word "spell".
_WHOLE_WORD = re.compile(r"spell(?: the word)?(?::| ) ?(?![+(]|past tense)(.+)", re.IGNORECASE)


class Spelling(Subject):
    """Marks and diagnoses words that its files do not list.

    The `spelling` course covers kindergarten to grade 5: plurals, -ed and -ing, doubling, dropping e, y to i,
    other endings and irregular forms. A problem is typed as `hop + ing`, `plural of baby` or `past of go`.
    British and American forms are both right. Its misconceptions are rules, so it also diagnoses words
    outside its lists, such as "bloging". It refuses an unlisted word whose letters do not settle the answer,
    such as `limit + ing`, where stress decides. A rare irregular word outside its lists, such as "alumna", is
    taken to be regular. Its words and misconceptions are model-written, and their prevalences are estimates.

    To write your own, copy `curricula/spelling`, whose `[[misconception]]` tables switch the rules on. With
    `subject = "spelling"`, a skill has these in place of items:

    - `patterns`: the patterns that its words follow. `check` reports a word that does not.
    - `words`: under each form, as in `words.past = ["flap", "go = went", "dream = dreamed / dreamt"]`. A word
      that is its own answer needs a clue: `"sheep (it gives us wool)"`.
    - `exceptions`: written in the same way. They are marked, but not asked.
    - `listed`, `examples`: `listed = true` makes it the skill of a parent's word lists, with some words as
      examples.
    """

    version = "3"

    def __init__(
        self,
        skills: Mapping[str, Skill],
        lexicon: Lexicon,
        misconceptions: Mapping[str, Misconception],
        lessons: Mapping[str, str],
        examples: Mapping[str, tuple[str, ...]],
    ) -> None:
        super().__init__(skills)
        self.lexicon = lexicon
        self.misconceptions = misconceptions
        self._lessons = lessons
        self._endings = Endings(skills, lexicon, misconceptions)
        self._whole_words = WholeWords(skills, misconceptions, self._endings, examples)

    @classmethod
    def read(cls, outline: Outline) -> Callable[[], Self]:
        examples = {skill.id: _examples(table) for skill, table in outline.tables if table.flag("listed")}
        for skill, table in outline.tables:
            alone = len(examples) == 1 < len(outline.tables) and not skill.requires
            if (skill.id in examples and not alone) or examples.keys() & set(skill.requires):
                table.fault(
                    "only one skill can be 'listed', beside others and with no 'requires' to or from it"
                )
        lexicon = Lexicon(each for each in outline.tables if each[0].id not in examples)
        lessons = {skill.id: table.text("lesson") for skill, table in outline.tables}
        described, known = read_misconceptions(outline), [*RULES, *KINDS]
        for id, (_, table) in described.items():
            if id not in known and id not in outline.in_templates:
                table.fault(f"spelling has no rule called {quoted(id)}{suggestion(id, known)}", "id")
        skills = {id: replace(skill, listed=id in examples) for id, skill in outline.skills.items()}
        rules = {id: rule for id, (rule, _) in described.items() if id in known}
        return lambda: cls(skills, lexicon, rules, lessons, examples)

    def _of(self, skill: str) -> Subject:
        return self._whole_words if self.skills[skill].listed else self._endings

    def generate(self, skill: Skill, rng: Random) -> Problem:
        return self._of(skill.id).generate(skill, rng)

    def parse(self, text: str) -> Problem:
        whole = _WHOLE_WORD.fullmatch(" ".join(text.split()))
        return self._whole_words.parse(whole[1]) if whole else self._endings.parse(text)

    def mark(self, problem: Problem, answer: str) -> Mark:
        return self._of(problem.skill).mark(problem, answer)

    def rules_for(self, problem: Problem) -> Iterable[str]:
        return self._of(problem.skill).rules_for(problem)

    def pairs_for(self, problem: Problem) -> Iterable[tuple[str, str]]:
        return self._of(problem.skill).pairs_for(problem)

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        return self._of(problem.skill).follow(problem, rules)

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        return self._of(problem.skill).match(problem, answer, predicted)

    def rule_chance(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> float:
        return self._of(problem.skill).rule_chance(problem, answer, rules)

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        return self._of(problem.skill).slip_chance(problem, answer, rules)

    def guess_chance(self, problem: Problem, answer: str) -> float:
        return self._of(problem.skill).guess_chance(problem, answer)

    def pattern(self, problem: Problem, answer: str) -> str | None:
        return self._of(problem.skill).pattern(problem, answer)

    def hints(self, problem: Problem) -> tuple[str, ...]:
        return self._of(problem.skill).hints(problem)

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        return self._of(problem.skill).solution(problem)

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        return self._of(problem.skill).show_mistake(problem, answer, rules)

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        return self._of(problem.skill).point_to_mistake(problem, answer, rules)

    def question_blocks(self, problem: Problem, grade: int | None = None) -> Blocks:
        is_dictated = self.skills[problem.skill].listed
        return (verbatim(PROMPT if is_dictated else problem.wording, "question"),)

    def answered_blocks(self, problem: Problem, answer: str) -> Blocks:
        return self._of(problem.skill).answered_blocks(problem, answer)

    def answer_input(self, problem: Problem) -> Input:
        return Input(InputKind.WORD)

    def lesson(self, skill: Skill) -> str | None:
        return self._lessons[skill.id] or None


def _examples(table: Table) -> tuple[str, ...]:
    words = table.texts("examples")
    if not words:
        table.fault(f"{table.label} needs some 'examples' of words")
    for at, word in enumerate(words):
        try:
            word_in(word)
        except UnreadableProblem:
            table.fault(f"{quoted(word)} is not a word to spell", "examples", at)
    return words
