"""A class as a whole: what to teach it next, and to whom."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Response

from learnloop import ClassOverview, Script
from learnloop.engine.classes.together import class_script
from learnloop.engine.store.directory import group_size
from learnloop.text import quoted
from learnloop.web.access import App, Caller
from learnloop.web.api.common import CurriculumName, Segment, Shape, engine_for, reply
from learnloop.web.site import Site, TheSite

router = APIRouter(prefix="/groups/{group}", tags=["groups"])

GroupName = Annotated[Segment, Path(description="The group's name.")]


class GroupScript(Shape):
    script: Script
    learners: list[str]
    """The ids of those who make its mistake, or else of the whole group."""


@router.get("/overview", response_model=ClassOverview)
def get_overview(group: GroupName, site: TheSite, caller: App, curriculum: CurriculumName = None) -> Response:
    """The mistakes that a group shares, with examples; who needs help; and who has not practised."""
    _check_reach(site, caller, group)
    return reply(engine_for(site, caller, curriculum).overview(group))


@router.get("/script", response_model=GroupScript)
def get_group_script(
    group: GroupName,
    site: TheSite,
    caller: App,
    topic: Annotated[
        str | None, Query(description="A mistake, skill or topic. Default: the commonest mistake.")
    ] = None,
    curriculum: CurriculumName = None,
) -> Response:
    """Ten minutes' teaching for those who share a mistake, with their own examples."""
    _check_reach(site, caller, group)
    taught = class_script(engine_for(site, caller, curriculum).learners(group), topic)
    return reply({"script": taught.script, "learners": [each.id for each in taught.pupils]})


def _check_reach(site: Site, caller: Caller, group: str) -> None:
    """Another token's group is exactly as one that does not exist."""
    if caller.group not in (None, group) or not group_size(site.courses.main, group):
        raise HTTPException(404, f"Nobody is in the group {quoted(group)}.")
