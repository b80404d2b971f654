"""The parent's report: one page that needs nothing else, to read on a phone or to print."""

from datetime import date, datetime
from pathlib import Path

from learnloop.clock import FIRST_YEAR
from learnloop.engine.learner import Learner, check_learner
from learnloop.errors import InvalidInput
from learnloop.render import STYLE
from learnloop.reports import charts, on_track, year
from learnloop.reports.activity import Activity
from learnloop.reports.mistake_pictures import pictures_of
from learnloop.reports.overview import Overview
from learnloop.reports.publishing import StrPath, page_path, publish, render
from learnloop.text import quoted

FIRST_DAY = date(FIRST_YEAR, 1, 1)


def write_report(
    learner: Learner, path: StrPath, *, at: datetime | None = None, since: date | None = None
) -> Path:
    """Write a parent's report, as of now or of `at`, as one self-contained HTML page. Returns its path.

    With `since`, it is a record from that day: the time spent, the work done and the skills mastered.
    The file is private to the user, and appears whole or not at all.
    """
    check_learner(learner)
    target = page_path(path)
    publish(learner, {target: render("report.html", **report_values(learner, at, since))})
    return target


def report_values(learner: Learner, at: datetime | None, since: date | None) -> dict[str, object]:
    """What the template report.html is filled with."""
    overview = Overview(learner, at)
    since = since.date() if isinstance(since, datetime) else since
    if since is not None and not (isinstance(since, date) and FIRST_DAY <= since <= overview.today):
        raise InvalidInput(
            f"A record must start on a date no later than {overview.today}, not {quoted(since)}."
        )
    activity = Activity(overview, since)
    days = charts.period_days(activity, overview.today) if activity.days else 0
    return {
        "overview": overview,
        "activity": activity,
        "period_days": days,
        "periods": list(charts.periods(overview, activity, days)) if days else [],
        "topics": charts.topics(overview),
        "grades": sorted({skill.grade for skill in overview.curriculum.skills.values()}),
        "standing": charts.mark_of,
        "on_track": on_track,
        "year_words": year,
        "pictures_of": pictures_of,
        "block_style": STYLE,
    }
