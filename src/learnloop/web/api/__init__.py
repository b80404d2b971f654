"""The HTTP API, under /v1."""

from fastapi import APIRouter

from learnloop.web.api import beliefs, content, groups, learners, recording, sessions, steering
from learnloop.web.errors import Failure

router = APIRouter(
    prefix="/v1",
    responses={
        "4XX": {"model": Failure, "description": "Refused, and nothing was changed."},
        "503": {"model": Failure, "description": "The database cannot be used just now. Try again."},
    },
    generate_unique_id_function=lambda route: route.name,
)
for part in (sessions, learners, groups, recording, beliefs, steering, content):
    router.include_router(part.router)
