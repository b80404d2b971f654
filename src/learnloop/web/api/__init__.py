"""The HTTP API, under /v1."""

from fastapi import APIRouter, Depends

from learnloop.web.api import beliefs, content, groups, learners, publishing, recording, sessions, steering
from learnloop.web.api.common import refuse_unknown_query
from learnloop.web.errors import Failure


def _joined(*parts: APIRouter) -> APIRouter:
    whole = APIRouter(
        prefix="/v1",
        dependencies=[Depends(refuse_unknown_query)],
        responses={
            "4XX": {"model": Failure, "description": "Refused, and nothing was changed."},
            "503": {"model": Failure, "description": "The database cannot be used just now. Try again."},
        },
        generate_unique_id_function=lambda route: route.name,
    )
    for part in parts:
        whole.include_router(part)
    return whole


router = _joined(
    *(part.router for part in (sessions, learners, groups, recording, beliefs, steering, content))
)
# Checking a curriculum is slow, so it has a queue of its own, and no child's answer waits behind it.
slow_router = _joined(publishing.router)
