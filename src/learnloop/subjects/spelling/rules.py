"""Misconceptions in spelling. Each replaces one step of the right method, so it runs on any word."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from learnloop.subjects.spelling.patterns import PAST, PLURAL, Parts, Word
from learnloop.subjects.spelling.patterns import Pattern as P

Step = Literal["stem", "ending", "both"]
_DOUBLING = (P.DOUBLE, P.DOUBLE_STRESSED)


class Rule(NamedTuple):
    step: Step
    """A rule for the stem can act together with one for the ending."""
    applies: Callable[[Word], object]
    spell: Callable[[Word, Parts], Iterable[tuple[str, str]]]
    """The stems and endings that it gives, in place of these."""
    says: str
    """For the child. The blanks are those of `teaching.blanks`."""


def _regular_past(word: Word, parts: Parts) -> list[tuple[str, str]]:
    base = word.base
    stems = [base.removesuffix("e") if len(base) > 2 else base]
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", base) or base in ("begin", "forget", "quit"):
        stems.append(base + base[-1])
    if re.search("[^aeiou]y$", base):
        stems.append(base[:-1] + "i")
    return [(stem, "ed") for stem in stems]


def _with_ed(past: str) -> list[tuple[str, str]]:
    short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", past)
    return [(past.removesuffix("e"), "ed"), *([(past + past[-1], "ed")] if short else [])]


def _ed_as_heard(word: Word, parts: Parts) -> list[tuple[str, str]]:
    if re.search("[td]e?$", word.base):
        return [(parts.stem, "id")]
    sound = "t" if re.search("(?:[pkfx]e?|ss|[cs]h|ce|gh|[aeiou]ph)$", word.base) else "d"
    return [(word.base if word.pattern is not P.Y_TO_I else parts.stem, sound)]


_AS_HEARD = {"ing": ("in",), "est": ("ist",), "ly": ("ley", "lee"), "less": ("les", "liss"), "ness": ("nes",)}
_PLAIN_S = (P.ADD, P.O_S, P.VOWEL_Y, P.KEEP_F)
_ODD = (P.IRREGULAR, P.UNCHANGED)

RULES = {
    "no-doubling": Rule(
        "stem",
        lambda word: word.pattern in _DOUBLING,
        lambda word, parts: [(word.base, parts.ending)],
        '"{Base}" needs a double {last}. {why}',
    ),
    "doubles-too-often": Rule(
        "stem",
        lambda word: word.pattern in (P.NO_DOUBLE, P.UNSTRESSED),
        lambda word, parts: [(word.base + word.base[-1], parts.ending)],
        'The {last} of "{base}" stays single. {why}',
    ),
    "doubles-after-long-vowel": Rule(
        "stem",
        lambda word: word.pattern is P.DROP_E and re.search("[^aeiou][aeiou][bdfgklmnpt]e$", word.base),
        lambda word, parts: [(parts.stem + parts.stem[-1], parts.ending)],
        'A double letter would make the {vowel} in "{base}" short. Drop the e, and double nothing.',
    ),
    "keeps-silent-e": Rule(
        "stem",
        lambda word: word.pattern in (P.DROP_E, P.IE_TO_Y),
        lambda word, parts: [(word.base, parts.ending)],
        'The e at the end of "{base}" has to go before you add -{ending}.',
    ),
    "always-drops-e": Rule(
        "stem",
        lambda word: word.pattern in (P.KEEP_E, P.NEEDED_E),
        lambda word, parts: [(word.base[:-1], parts.ending)],
        'This time "{base}" keeps its e. {why}',
    ),
    "keeps-y": Rule(
        "both",
        lambda word: word.pattern is P.Y_TO_I,
        lambda word, parts: [(word.base, ending) for ending in dict.fromkeys([word.ending, parts.ending])],
        'In "{base}" there is a consonant before the y, so the y changes to i.',
    ),
    "always-changes-y": Rule(
        "both",
        lambda word: word.pattern in (P.VOWEL_Y, P.Y_ING),
        lambda word, parts: [
            (stem + "i", "es" if word.ending == "s" else parts.ending)
            for stem in dict.fromkeys([word.base[:-1], re.sub("e?y$", "", word.base)])
        ],
        'This time "{base}" keeps its y. {why}',
    ),
    "s-for-es": Rule(
        "ending",
        lambda word: word.parts().ending == "es",
        lambda word, parts: [(parts.stem, "s")],
        'An s alone is not enough for "{base}". It needs -es.',
    ),
    "es-for-s": Rule(
        "ending",
        lambda word: word.ending == "s" and word.pattern in _PLAIN_S and word.base[-1] != "e",
        lambda word, parts: [(parts.stem, "es")],
        '"{Base}" does not end in a hissing sound, and it takes only -s.',
    ),
    "apostrophe-plural": Rule(
        "both",
        lambda word: word.ending == "s" and word.pattern not in _ODD,
        lambda word, parts: [(word.base, "'s")],
        "An apostrophe shows that something belongs to someone. It is not needed here.",
    ),
    "keeps-f": Rule(
        "both",
        lambda word: word.pattern is P.F_TO_V,
        lambda word, parts: [(word.base, "s")] + [(word.base, "es")] * word.base.endswith("f"),
        "Say the word for more than one {base}. You can hear the f turn into a v.",
    ),
    "always-ves": Rule(
        "both",
        lambda word: word.pattern is P.KEEP_F,
        lambda word, parts: [(re.sub("f+e?$", "v", word.base), "es")],
        "Say the word for more than one {base}. You can still hear the f, so it stays.",
    ),
    "regular-plural": Rule(
        "both",
        lambda word: word.form == PLURAL and word.pattern in _ODD,
        lambda word, parts: [(word.base, "es" if re.search("(?:[sxz]|[cs]h)$", word.base) else "s")],
        '"{Base}" is a special word. It does not take -s for more than one.',
    ),
    "plural-twice": Rule(
        "both",
        lambda word: word.form == PLURAL and word.pattern is P.IRREGULAR and word.given[0][-1] != "s",
        lambda word, parts: [(parts.stem, "s")],
        '"{Answer}" already means more than one, so it needs no s.',
    ),
    "regular-past": Rule(
        "both",
        lambda word: word.form == PAST and word.pattern in _ODD,
        _regular_past,
        '"{Base}" is a special verb. It does not take -ed for the past.',
    ),
    "past-twice": Rule(
        "both",
        lambda word: word.form == PAST and word.pattern is P.IRREGULAR,
        lambda word, parts: _with_ed(parts.stem),
        '"{Answer}" is already in the past, so it needs no -ed.',
    ),
    "regular-comparison": Rule(
        "both",
        lambda word: word.form in ("er", "est") and word.pattern is P.IRREGULAR,
        lambda word, parts: [(stem, word.ending) for stem, _ in _regular_past(word, parts)],
        '"{Base}" is a special word. It turns into a new word instead of taking -{ending}.',
    ),
    "ed-by-sound": Rule(
        "ending",
        lambda word: word.form == PAST and word.pattern not in _ODD,
        _ed_as_heard,
        'However it sounds, the ending that puts "{base}" in the past is spelled -ed.',
    ),
    "ending-by-sound": Rule(
        "ending",
        lambda word: word.form in _AS_HEARD and word.pattern not in _ODD,
        lambda word, parts: [(parts.stem, ending) for ending in _AS_HEARD[word.form]],
        "However it sounds when you say it quickly, this ending is always spelled -{ending}.",
    ),
    "full-for-ful": Rule(
        "ending",
        lambda word: word.form == "ful",
        lambda word, parts: [(parts.stem, "full")],
        'The word "full" has two l\'s, but the ending -ful has only one.',
    ),
    "shares-a-letter": Rule(
        "stem",
        lambda word: word.pattern is P.BOTH_LETTERS,
        lambda word, parts: [(word.base[:-1], parts.ending)],
        '"{Base}" ends with {last} and -{ending} starts with {last}. Keep both.',
    ),
    "just-adds-ly": Rule(
        "stem",
        lambda word: word.pattern in (P.LE_TO_LY, P.IC_ALLY),
        lambda word, parts: [(word.base, parts.ending)],
        '"{Base}" has to change before it takes -ly. {why}',
    ),
}


def spellings(word: Word, rules: tuple[str, ...]) -> tuple[str, ...]:
    """What a child who follows these rules writes. Empty unless each of them makes a difference."""
    if not all(rule in RULES and RULES[rule].applies(word) for rule in rules):
        return ()
    ways = [word.parts()]
    for rule in sorted(rules, key=lambda rule: RULES[rule].step != "stem"):
        ways = [Parts(*way) for parts in ways for way in RULES[rule].spell(word, parts)]
    known = [*word.answers, *(text for rule in rules if len(rules) > 1 for text in spellings(word, (rule,)))]
    return tuple(text for text in dict.fromkeys(map("".join, ways)) if text not in known)
