"""`hop + ing`: asking, reading and marking a word with an ending."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random

from learnloop.content import Blocks, Text
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill, WorkStep
from learnloop.errors import UnreadableProblem
from learnloop.subjects.items.marking import plain
from learnloop.subjects.spelling import answers, teaching
from learnloop.subjects.spelling.dictionary import bases, pronunciations
from learnloop.subjects.spelling.lexicon import Lexicon
from learnloop.subjects.spelling.patterns import ENDINGS, PAST, PLURAL, Pattern, Word
from learnloop.subjects.spelling.rules import RULES, spellings
from learnloop.subjects.typing_slips import typo_chance
from learnloop.text import quoted

_BASE = r"""["']?(?P<base>[a-z_]{2,30})["']?"""
_NAMED = r"(?P<form>plural|past)(?: tense)?"
_FORMS = [
    re.compile(rf"{_BASE} ?\+ ?-?(?P<form>[a-z]+)"),
    re.compile(rf"(?:the )?{_NAMED}(?: of |: ?| ){_BASE}"),
    re.compile(rf"{_BASE},? \(?{_NAMED}\)?"),
    re.compile(rf"add -?(?P<form>[a-z]+) to {_BASE}"),
]
# Other endings mislead too often: "letter" is not "let" with -er.
_SURE_ENDINGS = {"ing": "ing", "ed": PAST, "es": PLURAL}
_OTHER_NAMES = {"ed": PAST, "es": "s"}
# An estimate: each letter beyond the usual five is one more chance to go wrong.
USUAL_LETTERS = 5
DIFFICULTY_PER_LETTER = 0.12
# There are a few hundred likely ways to misspell a word.
GUESS_CHANCE = 0.005


class Endings(Subject):
    """Spells by pattern, so that it can mark and diagnose words that its files do not list."""

    def __init__(
        self, skills: Mapping[str, Skill], lexicon: Lexicon, misconceptions: Mapping[str, Misconception]
    ) -> None:
        super().__init__(skills)
        self.lexicon = lexicon
        self.misconceptions = {id: rule for id, rule in misconceptions.items() if id in RULES}
        self._read = lru_cache(maxsize=4096)(self._find)
        self.building = lru_cache(maxsize=4096)(self._building)

    def _building(self, spelling: str) -> Problem | None:
        """The problem whose answer this is: "plural of baby" for "babies"."""
        spelling = spelling.lower()
        if found := self._by_answer.get(spelling):
            return self._problem(*found)
        for ending, form in _SURE_ENDINGS.items():
            for base in bases(spelling, ending):
                with suppress(UnreadableProblem):
                    word, skill = self.lexicon.find(base, form)
                    if word.answers[0] == spelling and (form == PLURAL or self._is_a_verb(base)):
                        return self._problem(word, skill)
        return None

    def _is_a_verb(self, base: str) -> bool:
        """So that "morning" is not taken for "morn" with an ending."""
        return all(pronunciations(self.lexicon.find(base, form)[0].answers[0]) for form in (PAST, "ing"))

    @cached_property
    def _by_answer(self) -> dict[str, tuple[Word, str]]:
        # Heard alone, "saw" or "sheep" is a word like any other, and no form of another.
        odd = (Pattern.IRREGULAR, Pattern.UNCHANGED)
        asked = ((word, skill) for skill, words in self.lexicon.asked.items() for word in words)
        return {word.answers[0]: (word, skill) for word, skill in asked if word.pattern not in odd}

    def generate(self, skill: Skill, rng: Random) -> Problem:
        return self._problem(rng.choice(self.lexicon.asked[skill.id]), skill.id)

    def parse(self, text: str) -> Problem:
        return self._problem(*self._read(text))

    def _find(self, text: str) -> tuple[Word, str]:
        stated = re.sub(r" ?= ?[_?]*$", "", plain(text))
        found = next(filter(None, (form.fullmatch(stated) for form in _FORMS)), None)
        form = found and _OTHER_NAMES.get(found["form"], found["form"])
        if not found or form not in ENDINGS:
            examples = "'hop + ing', 'plural of baby', 'past of go' or 'spell because'"
            raise UnreadableProblem(f"Cannot read the problem {quoted(text)}; write it like {examples}.")
        return self.lexicon.find(found["base"], form)

    def _problem(self, word: Word, skill: str) -> Problem:
        return _problem(word, skill).carrying((word, skill), self._read)

    def _word(self, problem: Problem) -> Word:
        return problem.question(self._read)[0]

    def mark(self, problem: Problem, answer: str) -> Mark:
        return answers.mark(self._word(problem), answers.word_typed(problem, answer))

    def rules_for(self, problem: Problem) -> Iterable[str]:
        word = self._word(problem)
        return [rule for rule in self.misconceptions if RULES[rule].applies(word)]

    def pairs_for(self, problem: Problem) -> Iterable[tuple[str, str]]:
        steps = {rule: RULES[rule].step for rule in self.rules_for(problem)}
        return [(a, b) for a in steps for b in steps if (steps[a], steps[b]) == ("stem", "ending")]

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        return spellings(self._word(problem), rules)

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        return float(answers.word_typed(problem, answer) == predicted)

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        word, typed = self._word(problem), answers.word_typed(problem, answer)
        meant = spellings(word, rules) if rules else word.answers
        # On top of a rule, a typo counts only before the join, where the rule has no say.
        join = len(word.base) - 1
        meant = tuple(text for text in meant if not rules or typed.endswith(text[join:]))
        return max((typo_chance(typed, text) for text in meant), default=0.0)

    def guess_chance(self, problem: Problem, answer: str) -> float:
        return GUESS_CHANCE

    def pattern(self, problem: Problem, answer: str) -> str | None:
        word, typed = self._word(problem), answers.word_typed(problem, answer)
        if typed == word.base:
            return "leave the word unchanged"
        stem, ending = word.parts()
        if ending and typed.startswith(stem):
            return "have the word right and its ending wrong"
        return (
            "have the ending right and the word before it wrong"
            if ending and typed.endswith(ending)
            else None
        )

    def hints(self, problem: Problem) -> tuple[str, ...]:
        return teaching.hints(self._word(problem))

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        return teaching.steps(self._word(problem))

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        told = not rules and teaching.miscopied(self._word(problem), answers.word_typed(problem, answer))
        return (Text(told),) if told else ()

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        word = self._word(problem)
        return " ".join(
            RULES[rule].says.format_map(teaching.blanks(word))
            if RULES[rule].applies(word)
            else self.misconceptions[rule].remedy
            for rule in rules
        )


def _problem(word: Word, skill: str) -> Problem:
    base = teaching.shown(word)
    text = f"{word.form} of {base}" if word.form in (PLURAL, PAST) else f"{base} + {word.form}"
    return Problem(
        text=text,
        prompt=teaching.prompt(word),
        answer=word.answers[0],
        skill=skill,
        difficulty=round(min(1.0, DIFFICULTY_PER_LETTER * (len(word.base) - USUAL_LETTERS)), 2),
        features=(word.pattern.value, f"-{word.ending}"),
        item=text,
    )
