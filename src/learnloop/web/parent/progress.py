"""How a child is doing: in short, as the full report, and as the answers behind one belief."""

from fastapi import APIRouter, Response

from learnloop.errors import InvalidInput
from learnloop.explaining.trace import FITS
from learnloop.explaining.working import retold
from learnloop.reports import charts, why, year
from learnloop.reports.activity import Activity
from learnloop.reports.overview import Overview
from learnloop.reports.report import report_values
from learnloop.reports.script import script_values
from learnloop.web.parent.page import page
from learnloop.web.parent.request import ParentRequest, read_day

# A few sessions' worth. Earlier answers that changed the status are shown too.
LATEST_SHOWN = 30

router = APIRouter()


@page(router, "/child")
def child(visit: ParentRequest) -> Response:
    overview = Overview(visit.learner)
    topics: dict[str, list[str]] = {}
    for id in overview.state.skills:
        topics.setdefault(charts.topic_of(overview.curriculum, id), []).append(id)
    activity = Activity(overview, None)
    return visit.show(
        "child", overview=overview, activity=activity, topics=topics, standing=charts.mark_of, year_words=year
    )


@child.action
def tick(visit: ParentRequest) -> Response:
    visit.learner.mark_done(visit.typed("activity"))
    return visit.done("The activity is ticked off.")


@child.action
def untick(visit: ParentRequest) -> Response:
    learner, wanted = visit.learner, visit.typed("activity")
    # It may have been ticked on more than one device.
    while ticks := [
        each.entry for each in learner.standards().activities if each.activity.id == wanted and each.entry
    ]:
        learner.void(ticks[0])
    return visit.done("The activity is back on the list.")


@child.action
def record(visit: ParentRequest) -> Response:
    since = read_day(visit.typed("since"))
    if since is None or since > visit.today:
        raise InvalidInput("Choose the first day of the record: today, or an earlier one.")
    return visit.done("", visit.link("/report", since=since))


@page(router, "/report")
def report(visit: ParentRequest) -> Response:
    return visit.show("report", **report_values(visit.learner, None, read_day(visit.asked("since"))))


@page(router, "/script")
def script(visit: ParentRequest) -> Response:
    learner = visit.learner
    return visit.show("script", **script_values(learner.name, learner.script(visit.asked("about") or None)))


@script.action
def done(visit: ParentRequest) -> Response:
    visit.learner.script_done(visit.asked("about") or None)
    return visit.done("Thank you. The next session will check it.", visit.link("/child"))


@page(router, "/why")
def evidence(visit: ParentRequest) -> Response:
    learner, curriculum = visit.learner, visit.learner.curriculum
    trace = learner.why(visit.asked("about"))
    shown = why.telling_entries(trace, None if visit.asked("all") else LATEST_SHOWN)
    return visit.show(
        "why",
        why=why,
        trace=trace,
        fits=FITS,
        rule=curriculum.misconceptions.get(trace.id),
        skill=learner.state().skills.get(trace.id),
        rows=[(each, *retold(curriculum, each.problem or "", each.answer or "")) for each in reversed(shown)],
    )
