"""A `Year` as sentences for a parent. The terminal, the report and the parent's pages all show these."""

from collections import Counter
from itertools import groupby

from learnloop.engine.reports.standards import StandardState, StandardStatus, Year
from learnloop.explaining.wording import grade_name
from learnloop.reports.words import short_date
from learnloop.text import count_of, listed

_LABELS = {
    StandardStatus.SECURE: "secure",
    StandardStatus.IN_HAND: "in hand",
    StandardStatus.TO_COME: "still to come",
    StandardStatus.NOT_COVERED: "not in this course",
}


def summary(year: Year) -> str:
    counts = Counter(each.status for each in year.standards)
    parts = [f"{counts[status]} {label}" for status, label in _LABELS.items() if counts[status]]
    if apart := counts[StandardStatus.ACTIVITY]:
        parts.append(f"{apart} by activity")
    size = count_of(len(year.standards), "standard")
    text = f"{grade_name(year.grade).capitalize()} has {size}: {listed(parts)}."
    if year.activities:
        done = sum(each.done_on is not None for each in year.activities)
        text += f" Activities to do together: {done} of {len(year.activities)} done."
    return text


def label(year: Year, standard: StandardState) -> str:
    if standard.status is not StandardStatus.ACTIVITY:
        return _LABELS[standard.status]
    days = [each.done_on for each in year.activities if each.activity.id in standard.activities]
    return f"done {short_date(max(filter(None, days)))}" if all(days) else "activity to do"


def mark(year: Year, standard: StandardState) -> str:
    """The name of its mark on a page, as in the skill map."""
    if standard.status is StandardStatus.SECURE or label(year, standard).startswith("done"):
        return "secure"
    return "learning" if standard.status is StandardStatus.IN_HAND else "new"


def by_domain(year: Year) -> list[tuple[str, list[StandardState]]]:
    return [(domain, list(each)) for domain, each in groupby(year.standards, lambda each: each.domain)]
