"""The family at a glance, adding a child, a child's profile, and the backup."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zoneinfo import available_timezones

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from learnloop import Learner, clock
from learnloop.engine.reports.queries import distinct_names
from learnloop.engine.store.directory import groups_after
from learnloop.errors import InvalidInput
from learnloop.explaining.wording import grade_name
from learnloop.reports.overview import Overview
from learnloop.reports.words import backup_name
from learnloop.text import quoted
from learnloop.web.parent.page import forget_replies, page
from learnloop.web.parent.request import ROOT, ParentRequest, link

# Any family, on one page. A school's database takes several.
CHILDREN_SHOWN = 12
# A smaller group may well be a family.
SMALLEST_CLASS = 7
GRADES = [(str(grade), grade_name(grade).capitalize()) for grade in range(13)]

router = APIRouter()


class Child(NamedTuple):
    name: str
    learner: Learner
    subjects: list[Overview]
    elsewhere: list[str]
    """Subjects in which the child has work, but which this server was not started with."""


@page(router, "")
def family(visit: ParentRequest) -> Response:
    everyone = visit.site.courses.main.learners()
    named = list(zip(distinct_names(everyone), everyone, strict=True))
    pages = {str(n + 1): start for n, start in enumerate(range(0, len(named), CHILDREN_SHOWN))}
    start = pages.get(visit.asked("page"), 0)
    children = [_child(visit, *each) for each in named[start : start + CHILDREN_SHOWN]]
    groups = groups_after(visit.site.courses.main, None, CHILDREN_SHOWN)
    classes = [(group, size) for group, size in groups if size >= SMALLEST_CLASS]
    return visit.show(
        "family", children=children, classes=classes, page=start // CHILDREN_SHOWN + 1, pages=len(pages)
    )


def _child(visit: ParentRequest, name: str, learner: Learner) -> Child:
    courses, worked = visit.site.courses, learner.curricula()
    offered = courses.offered_to(learner.group)
    subjects = [courses.engine(each).learner(id=learner.id) for each in offered if each in worked]
    elsewhere = [each for each in worked if each not in offered]
    return Child(name, learner, list(map(Overview, subjects or [learner])), elsewhere)


@page(router, "/add")
def new_child(visit: ParentRequest) -> Response:
    zone = clock.machine_zone() or "UTC"
    return visit.show("add", grades=GRADES, zone=zone, zones=_zones(zone))


@new_child.action
def add(visit: ParentRequest) -> Response:
    name, ceiling = visit.required("name", "Type your child's name."), chosen_grade(visit, "ceiling")
    currency = chosen_currency(visit)
    learner = visit.site.courses.main.add_learner(
        name, grade=chosen_grade(visit, "grade"), timezone=visit.typed("timezone") or clock.machine_zone()
    )
    learner.set_profile(ceiling=ceiling, currency=currency, metric=visit.typed("units") == "metric")
    return visit.done(f"{learner.name} has been added.", link("/child", learner))


@page(router, "/profile")
def profile(visit: ParentRequest) -> Response:
    zone = visit.learner.timezone or "UTC"
    return visit.show("profile", grades=GRADES, zone=zone, zones=_zones(zone))


@profile.action
def save(visit: ParentRequest) -> Response:
    ceiling = chosen_grade(visit, "ceiling")
    visit.learner.set_profile(
        name=visit.required("name", "Type your child's name."),
        grade=chosen_grade(visit, "grade"),
        timezone=visit.typed("timezone") or None,
        ceiling="none" if ceiling is None else ceiling,
        currency=chosen_currency(visit),
        metric=visit.typed("units") == "metric",
    )
    return visit.done("Saved.")


@profile.action
def erase(visit: ParentRequest) -> Response:
    name = visit.learner.name
    if visit.typed("sure").casefold().split() != name.casefold().split():
        raise InvalidInput(f"Nothing was erased. To be sure that you mean it, type {quoted(name, 200)}.")
    visit.site.courses.main.erase(id=visit.learner.id)
    forget_replies()
    return visit.done(f"{name} has been erased.", ROOT)


@page(router, "/backup")
def backup(visit: ParentRequest) -> Response:
    return visit.show("backup")


@page(router, "/backup/file")
def backup_file(visit: ParentRequest) -> Response:
    folder = TemporaryDirectory(prefix="learnloop-")
    copy = Path(folder.name, backup_name(clock.now()))
    visit.site.courses.main.backup(copy)
    return FileResponse(
        copy,
        headers={"Cache-Control": "no-store"},
        media_type="application/vnd.sqlite3",
        filename=copy.name,
        background=BackgroundTask(folder.cleanup),
    )


def chosen_grade(visit: ParentRequest, field: str) -> int | None:
    if visit.typed(field) not in ("", *dict(GRADES)):
        raise InvalidInput("Choose a grade from the list.")
    return visit.number(field)


def chosen_currency(visit: ParentRequest) -> str | None:
    if visit.typed("currency") not in ("", "dollars", "pounds", "euros"):
        raise InvalidInput("Choose the money from the list.")
    return visit.typed("currency") or None


def _zones(current: str) -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted({current, "UTC", *_places()})]


@cache
def _places() -> list[str]:
    return [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
