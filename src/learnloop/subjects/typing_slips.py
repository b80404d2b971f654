"""What happens at a keyboard, in any subject that is answered in words."""

import re

_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm poiuytrewq lkjhgfdsa mnbvcxz"
_NO_ANSWER = re.compile(r"(.)\1{3,}|[b-df-hj-np-tv-xz]{6,}|idk|dunno|(i )?(do ?n'?o?t know|have no idea)")
# A word has about ten likely slips a letter: a neighbouring key hit instead or as well, a swap, a miss.
SLIPS_PER_LETTER = 10
# In a shorter word, one changed letter is as likely to be another word.
SHORTEST_WORD_WITH_SLIPS = 4


def is_no_attempt(text: str) -> bool:
    """Whether lower-case text is a run of keys, or a way of saying "I don't know"."""
    along_a_row = text.isalpha() and len(text) >= 4 and text[:4] in _KEY_ROWS
    return along_a_row or (not text.isdigit() and bool(_NO_ANSWER.fullmatch(text)))


def typo_chance(typed: str, meant: str) -> float:
    """The chance that one slip of the fingers turns `meant` into `typed`."""
    if len(meant) < SHORTEST_WORD_WITH_SLIPS or typed == meant:
        return 0.0
    pairs = enumerate(zip(typed, meant, strict=False))
    at = next((at for at, (ours, theirs) in pairs if ours != theirs), min(len(typed), len(meant)))
    got, wanted = typed[at:], meant[at:]
    swapped = got[:2] == wanted[:2][::-1] and got[2:] == wanted[2:]
    one_slip = swapped or got[1:] == wanted[1:] or got[1:] == wanted or got == wanted[1:]
    return one_slip / (SLIPS_PER_LETTER * len(meant))
