"""The parent's report: one page that needs nothing else, to read on a phone or to print."""

from datetime import datetime
from pathlib import Path

from learnloop.engine.learner import Learner, check_learner
from learnloop.pages import charts
from learnloop.pages.activity import Activity
from learnloop.pages.overview import Overview
from learnloop.pages.publishing import StrPath, page_path, publish, render


def write_report(learner: Learner, path: StrPath, *, at: datetime | None = None) -> Path:
    """Write a parent's report, as of now or of `at`, as one self-contained HTML page. Returns its path.

    The file is private to the user, and appears whole or not at all.
    """
    check_learner(learner)
    target = page_path(path)
    overview = Overview(learner, at)
    activity = Activity(overview, at)
    days = charts.period_days(activity, overview.today) if activity.days else 0
    page = render(
        "report.html",
        overview=overview,
        activity=activity,
        period_days=days,
        periods=list(charts.periods(overview, activity, days)) if days else [],
        topics=charts.topics(overview),
        grades=sorted({skill.grade for skill in overview.curriculum.skills.values()}),
        standing=charts.standing,
    )
    publish(learner, {target: page})
    return target
