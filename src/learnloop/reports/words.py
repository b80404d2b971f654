"""A parent's words for days, statuses and lists, the same in every view."""

import shlex
import sys
from datetime import date, datetime
from subprocess import list2cmdline

from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.text import count_of

# Past this, "12 days ago" is harder to place than a date.
NEAR_DAYS = 14

# The first word is the status itself, so that the pages, the JSON and the manual use the same names.
MEANING = {
    MisconceptionStatus.SUSPECTED: "it may only be a slip",
    MisconceptionStatus.CONFIRMED: "a habit, not a slip",
    MisconceptionStatus.RESOLVING: "right lately, to be checked after a gap",
    MisconceptionStatus.RESOLVED: "still right after a gap",
    MisconceptionStatus.RELAPSED: "it had gone, and is back",
}


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def when(day: date, today: date) -> str:
    """'yesterday', 'in 3 days', 'on 14 Mar'."""
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    if abs(ahead) <= NEAR_DAYS:
        return f"in {ahead} days" if ahead > 0 else f"{-ahead} days ago"
    return f"on {short_date(day)}" + f" {day.year}" * (day.year != today.year)


def duration(minutes: float) -> str:
    """'40 minutes', '3 hours 5 minutes'."""
    hours, rest = divmod(max(round(minutes), minutes > 0), 60)
    return " ".join(
        [count_of(hours, "hour")] * bool(hours) + [count_of(rest, "minute")] * bool(rest or not hours)
    )


def score(correct: int, attempts: int, skips: int = 0) -> str:
    """Skips are neither right nor wrong, so they stand apart."""
    answered = f"{correct:,} of {attempts:,} right ({correct / attempts:.0%})" if attempts else "no answers"
    return answered + f", and {count_of(skips, 'problem')} skipped" * bool(skips)


def shortened(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def followed(asked: str, remark: str) -> str:
    """'52 - 38: wrote 26', or after a whole sentence, 'How many? -- wrote 26'."""
    return f"{asked} -- {remark}" if asked.endswith(".") or "?" in asked else f"{asked}: {remark}"


def shell_word(text: object) -> str:
    """A name or path as it is typed in a command on this system."""
    return list2cmdline([str(text)]) if sys.platform == "win32" else shlex.quote(str(text))


def backup_name(at: datetime) -> str:
    return f"learnloop-{at.astimezone():%Y-%m-%d-%H%M%S}.db"
