"""Counting on and back from a time of day: `45 minutes after 3:30`, `from 3:30 to 4:15`."""

import re

from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.amount import Amount
from learnloop.subjects.amounts.reading import read_amounts
from learnloop.subjects.amounts.sentences import is_bare
from learnloop.subjects.amounts.times import HALF_DAY, minutes_of_day, read_time
from learnloop.subjects.amounts.units import ratio
from learnloop.subjects.maths.numbers import whole_number
from learnloop.subjects.maths.questions import Question

DAY = 2 * HALF_DAY
# In minutes. A longer time takes steps that the skills do not teach.
LONGEST_TAUGHT = 90

_SHIFTS = [
    re.compile(
        r"(?:what time (?:is it|is|will it be|was it) |the time )?"
        r"(?P<long>.+) (?:after|later than|(?P<back>before|earlier than)) (?P<start>.+)"
    ),
    re.compile(r"(?P<start>.+?) ?(?:\+|plus|(?P<back>-|minus)) ?(?P<long>[0-9].*[a-z])"),
]
_BETWEEN = re.compile(
    r"(?:(?:how long|how many minutes|(?:the )?time|minutes)(?: is it| are there)? )?"
    r"(?:from (.+) (?:to|until|till) (.+)|between (.+) and (.+))"
)


def read_clock_time(text: str) -> Question | None:
    """The question that plain text states, if it is about times of day."""
    if found := _BETWEEN.fullmatch(text):
        start, end = (_time_of_day(part) for part in found.groups() if part)
        return _between(start, end) if start and end else None
    for shift in _SHIFTS:
        found = shift.fullmatch(text)
        if found and (start := _time_of_day(found["start"])) and (minutes := _minutes(found["long"])):
            return _shifted(start, -minutes if found["back"] else minutes)
    return None


def _time_of_day(text: str) -> Amount | None:
    time = None if re.fullmatch("[0-9 ]+", text) or not is_bare(text) else read_time(text)
    return time if time and minutes_of_day(time) else None


def _minutes(text: str) -> int:
    for amount in read_amounts(text) if is_bare(text) else ():
        scale = ratio(amount.unit, "min")
        if scale and amount.value and not amount.label:
            minutes = amount.value * scale
            if minutes.denominator != 1 or not 0 < minutes < DAY:
                raise UnreadableProblem("A length of time must be whole minutes, and less than a day.")
            return int(minutes)
    return 0


def _shifted(start: Amount, minutes: int) -> Question:
    begin, size, way = min(minutes_of_day(start)), abs(minutes), "on" if minutes > 0 else "back"
    sign = 1 if minutes > 0 else -1
    to_the_hour = -sign * begin % 60
    stops = [to_the_hour, size] if 0 < to_the_hour < size else [size]
    steps = [
        f"Count {way} {_length(stop - done)} from {_shown(begin + sign * done, start)}. "
        f"That is {_shown(begin + sign * stop, start)}."
        for done, stop in zip([0, *stops], stops, strict=False)
    ]
    text = f"{_length(size)} {'after' if minutes > 0 else 'before'} {_shown(begin, start)}"
    hints = ("There are 60 minutes in an hour.", f"Count {way} to the o'clock first, if you pass one.")
    question = _asked(
        text, f"What time is {text}?", _shown(begin + minutes, start), steps, hints, begin, size
    )
    return question._replace(about="time-later" * (0 < minutes <= LONGEST_TAUGHT))


def _between(start: Amount, end: Amount) -> Question:
    size = min((to - begin) % DAY for begin in minutes_of_day(start) for to in minutes_of_day(end))
    begin = min(minutes_of_day(start))
    first, last = _shown(begin, start), _shown(min(minutes_of_day(end)), end)
    to_the_hour = -begin % 60
    steps = [f"Count on from {first} to {last}."]
    if 0 < to_the_hour < size:
        hour = _shown(begin + to_the_hour, start)
        steps = [
            f"From {first} to {hour} is {_length(to_the_hour)}.",
            f"From {hour} to {last} is {_length(size - to_the_hour)}. Add the two.",
        ]
    hints = (
        "Count on from the first time to the next o'clock.",
        "Then count on to the second time, and add.",
    )
    text = f"from {first} to {last}"
    question = _asked(text, f"How long is it {text}?", str(size), steps, hints, begin, size)
    return question._replace(
        unit="minute" if size == 1 else "minutes", about="time-between" * (size <= LONGEST_TAUGHT)
    )


def _asked(
    text: str, wording: str, answer: str, steps: list[str], hints: tuple[str, ...], begin: int, size: int
) -> Question:
    numbers = whole_number(begin % 60), whole_number(size)
    return Question("time", numbers, text, wording, answer, steps=tuple(steps), hints=hints, has_skill=False)


def _length(minutes: int) -> str:
    counts = zip(divmod(minutes, 60) if minutes >= 60 else (0, minutes), ("hour", "minute"), strict=True)
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)


def _shown(minutes: int, like: Amount) -> str:
    """A time of day, on the same sort of clock as `like`."""
    hour, minute = divmod(minutes % DAY, 60)
    if not like.unit and len(minutes_of_day(like)) == 1:
        return f"{hour}:{minute:02}"
    half = (" am" if hour < 12 else " pm") if like.unit else ""
    return f"{hour % 12 or 12}:{minute:02}{half}"
