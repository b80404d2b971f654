"""A teacher's pages: the classes, adding one from a list, and what to teach one next."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from learnloop import Engine, Learner, clock
from learnloop.engine.classes.enrolling import NoGroup, WhichChild, enrol
from learnloop.engine.classes.together import class_script, class_script_done, direct_all
from learnloop.engine.store.directory import groups_after
from learnloop.errors import FileError, InvalidInput
from learnloop.formats.roster import Listed, read_roster
from learnloop.reports import classes as words
from learnloop.reports.directions import FOCUS_ENDED, GOAL_ENDED
from learnloop.reports.script import script_values
from learnloop.reports.words import long_date
from learnloop.state.directions import FOCUS_DAYS
from learnloop.text import count_of, quoted, well_formed
from learnloop.web.parent.family import GRADES, chosen_currency, chosen_grade
from learnloop.web.parent.page import page
from learnloop.web.parent.request import ROOT, ParentRequest, read_day

# A large school's.
CLASSES_SHOWN = 200
# What is said of a new class travels in a cookie, which is too small for every name.
NAMES_IN_NEWS = 3

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Room:
    """The class that a page is about, in the subject that its address names."""

    group: str
    engine: Engine
    pupils: list[Learner]

    def link(self, path: str = "", **more: object) -> str:
        return class_link(self.group, path, **{"subject": self.engine.curriculum.name} | more)

    def pupil(self, id: str, path: str = "/child", **more: object) -> str:
        query = {"child": id, "subject": self.engine.curriculum.name} | more
        return f"{ROOT}{path}?{urlencode(query, errors='replace')}"

    @property
    def topics(self) -> list[str]:
        return list(
            dict.fromkeys(each.topic for each in self.engine.curriculum.skills.values() if each.topic)
        )


def class_link(group: str, path: str = "", **more: object) -> str:
    return f"{ROOT}/class{path}?{urlencode({'group': group} | more, errors='replace')}"


def room_of(visit: ParentRequest) -> Room:
    engine, group = visit.site.courses.engine(visit.asked("subject") or None), visit.asked("group")
    if not group or not (pupils := engine.learners(group)):
        raise HTTPException(404, f"Nobody is in the class {quoted(group)}.")
    # A class's days are counted in the zone of its first pupil.
    visit.learner = pupils[0]
    return Room(group, engine, pupils)


@page(router, "/classes")
def classes(visit: ParentRequest) -> Response:
    found = groups_after(visit.site.courses.main, None, CLASSES_SHOWN)
    return visit.show("classes", classes=found, class_link=class_link, grades=GRADES)


@classes.action
def add(visit: ParentRequest) -> Response:
    namesake = visit.typed("namesake")
    try:
        done = enrol(
            visit.site.courses.main,
            _pasted(visit.required("names", "Type or paste the pupils' names.")),
            group=visit.typed("group").strip() or None,
            grade=chosen_grade(visit, "grade"),
            timezone=clock.machine_zone(),
            currency=chosen_currency(visit),
            metric=visit.typed("units") == "metric" or None,
            namesake="same" if namesake == "same" else "different" if namesake == "different" else None,
        )
    except NoGroup:
        raise InvalidInput("Type the name of the class.") from None
    except WhichChild as error:
        raise InvalidInput(f"{error} Say below whether it is the same child.") from None
    then = class_link(done.groups[0]) if len(done.groups) == 1 else None
    return visit.done(" ".join(words.enrolled_in_words(done, NAMES_IN_NEWS)), then)


def _pasted(text: str) -> list[Listed]:
    """Cells that are copied from a spreadsheet arrive as a file of them would."""
    with TemporaryDirectory(prefix="learnloop-") as folder:
        (file := Path(folder, "the list")).write_bytes(well_formed(text).encode())
        try:
            return read_roster(file)
        except FileError as error:
            said = str(error).replace(quoted(file.name), file.name)
            raise FileError(said[:1].upper() + said[1:]) from None


@page(router, "/class")
def overview(visit: ParentRequest) -> Response:
    room = room_of(visit)
    view = words.ClassView(room.engine.overview(room.group), room.engine.curriculum)
    return visit.show("class", room=room, view=view, likely_means=words.LIKELY_MEANS)


@page(router, "/class/goals")
def goals(visit: ParentRequest) -> Response:
    room = room_of(visit)
    return visit.show("class_goals", room=room, aims=words.aims_in_force(room.pupils), focus_days=FOCUS_DAYS)


@goals.action
def set_focus(visit: ParentRequest) -> Response:
    pupils, days = room_of(visit).pupils, visit.number("days")
    direct_all(pupils, "focus", _topic(visit), days=days)
    return visit.done(
        f"{count_of(len(pupils), 'pupil')} will focus on it for {count_of(days or FOCUS_DAYS, 'day')}."
    )


@goals.action
def end_focus(visit: ParentRequest) -> Response:
    direct_all(room_of(visit).pupils, "focus", [])
    return visit.done(FOCUS_ENDED)


@goals.action
def set_goal(visit: ParentRequest) -> Response:
    pupils, topic, by = room_of(visit).pupils, _topic(visit), read_day(visit.typed("by"))
    if by is None:
        raise InvalidInput("Choose the day of the test, or the day by which it should be known.")
    direct_all(pupils, "goal", topic, by=by)
    return visit.done(f"{count_of(len(pupils), 'pupil')} will prepare for {long_date(by)}.")


@goals.action
def end_goal(visit: ParentRequest) -> Response:
    direct_all(room_of(visit).pupils, "goal", [])
    return visit.done(GOAL_ENDED)


def _topic(visit: ParentRequest) -> str:
    return visit.required("topic", "Type a topic or a skill, or choose one from the list.")


@page(router, "/class/script")
def script(visit: ParentRequest) -> Response:
    room = room_of(visit)
    taught = class_script(room.pupils, visit.asked("about") or None)
    who, names = words.script_heading(taught, room.group)
    return visit.show("class_script", room=room, **script_values(who, taught.script, names))


@script.action
def done(visit: ParentRequest) -> Response:
    room = room_of(visit)
    class_script_done(taught := class_script(room.pupils, visit.asked("about") or None))
    return visit.done(
        f"Thank you. The next work of {count_of(len(taught.pupils), 'pupil')} will check it.", room.link()
    )


@page(router, "/class/report")
def report(visit: ParentRequest) -> Response:
    room = room_of(visit)
    return visit.show(
        "class_report", room=room, **words.class_report_values(room.engine, room.group, None, None)
    )
