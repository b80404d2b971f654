"""What the child is asked and told: prompts, hints and worked steps for each pattern."""

import re
from os.path import commonprefix
from typing import NamedTuple

from learnloop.curriculum.values import WorkStep
from learnloop.subjects.spelling.patterns import PAST, PLURAL, Word
from learnloop.subjects.spelling.patterns import Pattern as P

_PROMPTS = {
    PLURAL: "Spell the missing word: one {base}, two ___.",
    PAST: 'Use the word "{base}": Yesterday they ___.',
    "s": 'Use the word "{base}": Every day she ___.',
    "ing": 'Use the word "{base}": They are ___ right now.',
    "er": 'Use the word "{base}": This one is even ___ than that one.',
    "est": 'Use the word "{base}": This one is the ___ of all.',
    "ful": 'Spell "{base}" with the ending that means "full of".',
    "less": 'Spell "{base}" with the ending that means "without".',
}
_OTHER_PROMPT = 'Spell the word that "{base}" makes with the ending -{ending}.'


class Teaching(NamedTuple):
    look: str
    """The gentlest hint: where to look."""
    why: str
    do: str


_LAST = 'Look at the last letter of "{base}".'
_LAST_TWO = 'Look at the last two letters of "{base}".'
_BEFORE_Y = 'Look at the letter before the y in "{base}". Is it a vowel?'
_LISTEN = "Say the missing word aloud. Listen to how it ends."
_STRESS = 'Say "{base}" aloud. Which part do you say loudest?'
_JUST_ADD = "Keep the word as it is, and add -{ending}."
_DOUBLE = "Double the {last}, then add -{ending}."
_SPECIAL = "This word does not follow the usual rule."

_TEACHING = {
    P.ADD: Teaching(
        'Write all of "{base}" first. What goes on the end?',
        'Nothing in "{base}" needs to change.',
        _JUST_ADD,
    ),
    P.ADD_ES: Teaching(_LISTEN, "It ends in s, x, z, ch or sh, so the ending is an extra beat.", "Add -es."),
    P.O_ES: Teaching(_LAST, "It is one of the o words that take an extra letter.", "Add -es."),
    P.O_S: Teaching(_LAST, "Most words that end in o take no extra letter.", _JUST_ADD),
    P.F_TO_V: Teaching(_LISTEN, "With more than one, the f sounds like v.", "Change the end to -ves."),
    P.KEEP_F: Teaching(_LISTEN, "With more than one, you still hear the f.", _JUST_ADD),
    P.DOUBLE: Teaching(
        'Say "{base}". Is its vowel short or long?', "It ends in one short vowel and one consonant.", _DOUBLE
    ),
    P.DOUBLE_STRESSED: Teaching(
        _STRESS, "Its last part is the loudest, and has one vowel and one consonant.", _DOUBLE
    ),
    P.DOUBLE_OR_NOT: Teaching(
        _STRESS,
        "Its last part is quiet. American spelling keeps one {last}, and British spelling has two.",
        "Add -{ending}. One {last} or two are both right.",
    ),
    P.UNSTRESSED: Teaching(_STRESS, "Its last part is not the loudest.", _JUST_ADD),
    P.NO_DOUBLE: Teaching(
        'Look at the last three letters of "{base}".',
        "We do not double after two vowels, and we never double w or x.",
        _JUST_ADD,
    ),
    P.DROP_E: Teaching(
        _LAST, "It ends in e, and -{ending} starts with a vowel sound.", "Drop the e, then add -{ending}."
    ),
    P.KEEP_E: Teaching(
        "Does the ending start with a vowel or a consonant?",
        "The ending -{ending} starts with a consonant.",
        "Keep the e, and add -{ending}.",
    ),
    P.NEEDED_E: Teaching(
        'Would "{base}" sound the same without its last e?',
        "The word needs that e to keep its sound.",
        "Keep the e, and add -{ending}.",
    ),
    P.Y_TO_I: Teaching(
        _BEFORE_Y, "There is a consonant before the y.", "Change the y to i, then add -{added}."
    ),
    P.VOWEL_Y: Teaching(_BEFORE_Y, "There is a vowel before the y.", "Keep the y, and add -{ending}."),
    P.Y_ING: Teaching(
        "What letter does the ending start with?",
        "Changing the y would put two i's together.",
        "Keep the y, and add -ing.",
    ),
    P.IE_TO_Y: Teaching(
        _LAST_TWO, "Dropping the e would put two i's together.", "Change the ie to y, then add -ing."
    ),
    P.BOTH_LETTERS: Teaching(
        'Write all of "{base}" first.',
        "It ends with {last}, and -{ending} starts with {last}.",
        "Keep both: write the whole word, then the whole ending.",
    ),
    P.LE_TO_LY: Teaching(_LAST_TWO, "It ends in a consonant and le.", "Take off the le, then add -ly."),
    P.IC_ALLY: Teaching(_LAST_TWO, "It ends in ic, so it takes two extra letters.", "Add al, then -ly."),
    P.IRREGULAR: Teaching(
        "Say the sentence aloud. What sounds right?", _SPECIAL, 'It starts with "{start}".'
    ),
    P.UNCHANGED: Teaching(
        "Say the sentence aloud. What sounds right?", _SPECIAL, "It takes no ending at all."
    ),
}


def shown(word: Word) -> str:
    """The base word, without its vowels where it is itself the answer and a clue stands in for it."""
    return re.sub("[aeiou]", "_", word.base) if word.clue else word.base


def prompt(word: Word) -> str:
    text = _PROMPTS.get(word.form, _OTHER_PROMPT).format(base=shown(word), ending=word.ending)
    return f"{text} (Clue: {word.clue}.)" if word.clue else text


def blanks(word: Word) -> dict[str, str]:
    answer = word.answers[0]
    found = {
        "base": word.base,
        "Base": word.base.capitalize(),
        "Answer": answer.capitalize(),
        "start": answer[: min(2, len(answer) - 1)],
        "last": word.base[-1],
        "vowel": re.findall("[aeiouy]", word.base.removesuffix("e") + "y")[-2:][0],
        "ending": word.ending,
        "added": word.parts().ending,
    }
    return found | {"why": _TEACHING[word.pattern].why.format_map(found)}


def hints(word: Word) -> tuple[str, ...]:
    values = blanks(word) | {"base": shown(word)}
    return tuple(text.format_map(values) for text in _TEACHING[word.pattern])


def steps(word: Word) -> tuple[WorkStep, ...]:
    _, why, do = hints(word)
    answer = word.answers[0]
    others = f" ({' or '.join(word.answers[1:])} is right too)" if word.answers[1:] else ""
    look = WorkStep("Look", f'Start with "{word.base}". {why}')
    if word.pattern is P.IRREGULAR:
        spelled = "-".join(answer)
        return look, WorkStep("Remember", f"It becomes {answer}{others}. Spell it aloud: {spelled}.")
    stem, ending = word.parts()
    joined = f"{stem} + {ending} = {answer}" if ending and stem + ending == answer else f"It is {answer}"
    return look, WorkStep("Change", do), WorkStep("Join", f"{joined}{others}.")


def miscopied(word: Word, typed: str) -> str | None:
    """For a mistake before the join, where a hint about the ending would lead the child astray."""
    start = commonprefix((word.base, word.answers[0]))[:-1]  # noqa: RUF071 (no paths here)
    if word.clue or word.pattern in (P.IRREGULAR, P.UNCHANGED) or typed.startswith(start):
        return None
    return f'Check the start of your word against "{word.base}", a letter at a time.'
