"""Making the English around a value agree with it: "1 apple", "an 8", "there is 1"."""

import re

_IRREGULAR = dict(
    pair.split(":")
    for pair in (  # noqa: SIM905
        "child:children person:people man:men woman:women foot:feet tooth:teeth goose:geese mouse:mice "
        "half:halves leaf:leaves loaf:loaves shelf:shelves knife:knives wolf:wolves calf:calves elf:elves "
        "scarf:scarves life:lives vertex:vertices axis:axes bus:buses quiz:quizzes tomato:tomatoes "
        "potato:potatoes mango:mangoes domino:dominoes hero:heroes cookie:cookies movie:movies "
        "brownie:brownies smoothie:smoothies calorie:calories pie:pies tie:ties cactus:cacti "
        "octopus:octopuses rhombus:rhombuses sheep:sheep fish:fish deer:deer"
    ).split()
)
_SINGULARS = {many: one for one, many in _IRREGULAR.items()} | {"pence": "penny"}
_ADJECTIVES = (
    "more|fewer|other|extra|new|old|big|large|small|little|long|short|tall|full|empty|whole|equal|square|cubic"
    "|red|blue|green|yellow|orange|purple|pink|brown|black|white|gr[ae]y|gold|silver|toy"
)
# Words that end in s after a number, and are not what it counts.
_NO_PLURAL = re.compile(
    ".*(?:ss|us|is|wards)|as|has|was|does|goes|its|yes|always|sometimes|perhaps|times|equals|makes|gives|gets"
    "|means|becomes|comes|takes|stays|remains|shows|tells|says|needs|fits|divides|adds|belongs|stands|lies"
    "|sits|costs|weighs|holds|works|series|species|lens|gas"
)
_COUNTED = re.compile(rf"( (?:(?:{_ADJECTIVES}) )*)([a-z]+)(?![\w'(-])( -?[0-9]| the | (?:are|were|have)\b)?")
# In "Bus 1 leaves at noon", the number counts nothing.
_NUMBERED = re.compile(
    r"\b(?:number|digit|step|day|week|page|line|row|column|question|class|grade|year|team|group|player|room"
    r"|table|shape|figure|bag|box|jar|bus|train|car|platform|route|level|round|part) $",
    re.IGNORECASE,
)
_OPTIONAL_S = re.compile(r"((?: [a-z]+){1,3})\((e?s)\)")
_THERE_ARE = re.compile(r"\b([Tt]here) (are|were)( (?:only|still|now|just))? $")
_SENTENCE_START = re.compile(r"(?:^|[.!?] |\n)$")
_VERBS = {"are": "is", "were": "was", "have": "has"}
_ARTICLE = re.compile(r"(?<![\w'])([Aa])n? $")
_VOWEL_SOUND = re.compile(
    r"(?!uni|use|eu|ewe|one\b)[aeiou][a-z]|hour|honest|(?:8[0-9]*|1[18](?:[0-9]{3})*)(?![0-9])"
)
_ENGLISH = re.compile(r"\b(?:the|is|are|of|and|how|what|which|has|have|with|you|it|costs?)\b", re.IGNORECASE)


def is_english(text: str) -> bool:
    """In Spanish or French, "a" is no article."""
    return bool(_ENGLISH.search(text))


def plural_of(noun: str) -> str:
    if " of " in noun:
        head, of, rest = noun.partition(" of ")
        return plural_of(head) + of + rest
    start, space, last = noun.rpartition(" ")
    if last in _IRREGULAR:
        return start + space + _IRREGULAR[last]
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def singular_of(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 4 or _NO_PLURAL.fullmatch(word):
        return word
    return re.sub(r"(?:(?<=ss|ch|sh)|(?<=x))es$|s$", "", re.sub("ies$", "y", word))


def agreeing(before: str, is_one: bool, after: str) -> tuple[str, str]:
    """The words on each side of a number."""
    if "(" in after and (optional := _OPTIONAL_S.match(after)):
        after = optional[1] + optional[2] * (not is_one) + after[optional.end() :]
    if is_one and after.startswith((".", "!")):
        before = _THERE_ARE.sub(_there_is, before)
    if not is_one or _NUMBERED.search(before[-12:]) or not (counted := _COUNTED.match(after)):
        return before, after
    lead, word, then = counted.groups("")
    verb = then.strip()
    if then and verb not in _VERBS:
        # "1 leaves 4" and "1 moves the point" have verbs.
        return before, after
    # In "2 dimes and 1 penny are", the verb is not the penny's alone.
    if verb and _SENTENCE_START.search(before):
        then = f" {_VERBS[verb]}"
    rest = after[counted.end() :]
    if not re.match(",| and ", rest):
        before = _THERE_ARE.sub(_there_is, before)
    return before, lead + singular_of(word) + then + rest


def _there_is(found: re.Match[str]) -> str:
    return f"{found[1]} {_VERBS[found[2]]}{found[3] or ''} "


def with_article(before: str, word: str) -> str:
    """The text before a word, with any closing "a" or "an" made to suit it."""
    found = _ARTICLE.search(before[-4:])
    # A capital inside a sentence names something, as in "shape A".
    if not found or (found[1] == "A" and not _SENTENCE_START.search(before[: -len(found[0])])):
        return before
    return f"{before[: -len(found[0])]}{found[1]}{'n' * bool(_VOWEL_SOUND.match(word))} "
