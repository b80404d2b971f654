"""A school grade, as people in different countries write it."""

import re

# Kindergarten to the last year of school.
GRADES = range(13)
# Kindergarten is the earliest grade, so the years before it are kindergarten too.
_BEFORE_FIRST_GRADE = re.compile(
    r"(?:grade ?|year ?)?(?:k|kg|kinder(?:garten)?|r|reception|nursery"
    r"|pre[- ]?(?:k|kindergarten|school)|[ptjs]k)"
)
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_NUMBERED = re.compile(
    r"(?:(?:grade|gr\.?|g|(year|yr\.?|y)) ?)?"
    rf"(?:(\d\d?)(?:(?:[.,]0+)?(?:e\+0+)?|st|nd|rd|th)|({_ORDINALS}))(?: grade)?"
)


def grade_in(text: str) -> int | None:
    """The US grade, with kindergarten as 0; None if the text names none.

    A "Year" is England's, where children start a year sooner: Year 3 is grade 2.
    """
    words = " ".join(text[:40].casefold().split())
    if _BEFORE_FIRST_GRADE.fullmatch(words):
        return 0
    if not (found := _NUMBERED.fullmatch(words)):
        return None
    number = int(found[2]) if found[2] else _ORDINALS.split("|").index(found[3]) + 1
    return max(number - 1, 0) if found[1] else number
