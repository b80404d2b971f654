"""The HTTP API, under /v1."""

from fastapi import APIRouter, Depends

from learnloop.web.api import beliefs, content, groups, learners, publishing, recording, sessions, steering
from learnloop.web.api.common import LARGEST_PAGE, USUAL_PAGE, refuse_unknown_query
from learnloop.web.errors import Failure
from learnloop.web.guard import MAX_BODY_BYTES

# These open the OpenAPI document.
CONVENTIONS = f"""\
Send `Authorization: Bearer TOKEN`, with a token from `learnloop tokens add`, or `$LEARNLOOP_TOKEN` as it was
when the server started. Bodies are JSON of up to {MAX_BODY_BYTES:,} bytes. Percent-encode an id in a path.
An unknown field or parameter is refused.

`curriculum` is a name from `GET /v1/curricula`, and the default is the server's own. `at` is a time with its
zone, and the default is now. A list comes as `items` and `next`, with {USUAL_PAGE} items unless you give a
`limit` of up to {LARGEST_PAGE:,}. Send `next` back as `after` until it is null.

Whatever is logged is on disk before the reply is sent. If no reply comes, send the same request again. That
is safe if it has the `id`, `turn`, `step` or `shown` that its body can take. An `id` that comes again with
other content gets 409.

To a group's token, other groups' learners and sessions do not exist. Each learner whom it adds has an id that
starts with the group: `17` is stored and returned as `class-2b:17`, and it may use either in a path. It
cannot move a learner to another group, nor rename one who was added without an id.

A child's paired device may call only the session routes, for its own group or child.

`Host` must be a loopback name or that of `--url`. With `--lan` or `--url` it may also be an IP address, and
with `--lan` the computer's name. A request from another site's page is refused, by its `Origin` and
`Sec-Fetch-Site`, and one that changes data with a cookie must have this site's `Origin`.

Only `/healthz`, `/openapi.json`, the pairing page and its files are open to anyone. A browser comes in by
`POST /welcome` with a link's `key`, or by `POST /pair` with a `code`, as a form."""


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
