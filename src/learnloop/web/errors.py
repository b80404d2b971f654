"""Every failure in one shape: JSON for a program, and a plain page for a person in a browser."""

import logging
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.templating import Jinja2Templates
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from learnloop import errors
from learnloop.text import printable

# The first that fits gives the status and the code.
KINDS: dict[type[Exception], tuple[int, str]] = {
    errors.UnreadableAnswer: (422, "unreadable_answer"),
    errors.UnreadableProblem: (422, "unreadable_problem"),
    errors.UnknownLearner: (404, "unknown_learner"),
    errors.UnknownSession: (404, "unknown_session"),
    errors.UnknownAttempt: (404, "unknown_attempt"),
    errors.UnknownSkill: (422, "unknown_skill"),
    errors.Conflict: (409, "conflict"),
    errors.DatabaseBusy: (503, "busy"),
    errors.StorageError: (503, "storage"),
    errors.LearnloopError: (422, "invalid_input"),
}
CODES = {
    400: "bad_request",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    422: "invalid_input",
    500: "server_error",
}
_TITLES = {401: "Pair this device", 403: "This page is not open here", 404: "There is nothing here"}
_SENTENCES = {
    HTTPStatus.NOT_FOUND.phrase: "Nothing has this address.",
    HTTPStatus.METHOD_NOT_ALLOWED.phrase: "This address does not take that method.",
}
_MAX_PLACE_CHARS = 80

_templates = Jinja2Templates(Path(__file__).with_name("templates"))


class Fault(BaseModel):
    code: str = Field(description="For a program, such as `unknown_learner` or `unreadable_answer`.")
    message: str = Field(description="One sentence that names the cause.")


class Failure(BaseModel):
    """The body of every reply with a status of 400 or more."""

    error: Fault


class Locked(HTTPException):
    def __init__(self) -> None:
        super().__init__(403, "This browser has been handed to a child. Unlock it with the parent's PIN.")


def door(request: Request, name: str, title: str, status: int = 200, **values: object) -> Response:
    """One of the plain pages that come before the child's screen and the parent's pages."""
    return _templates.TemplateResponse(request, f"{name}.html", {"title": title, **values}, status)


def door_page(request: Request, status: int, message: str | None) -> Response:
    """With the status 401, it asks for a pairing code."""
    title = _TITLES.get(status, "That did not work")
    return door(request, "door", title, status, message=message, pairing=status == 401)


def lock_page(request: Request, then: str, message: str | None = None) -> Response:
    return door(request, "locked", "This part is for grown-ups", 403, then=then, message=message)


def _wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/v1/")


def failure(request: Request, status: int, message: str, code: str | None = None) -> Response:
    if _wants_a_page(request):
        return door_page(request, status, None if status == 401 else message)
    fault = {"code": code or CODES.get(status, CODES[500]), "message": printable(message)}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status)
    return JSONResponse({"error": fault}, status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(errors.LearnloopError)
    async def refused(request: Request, error: Exception) -> Response:
        status, code = next(found for kind, found in KINDS.items() if isinstance(error, kind))
        if isinstance(error, errors.StorageError) and not request.url.path.startswith("/parent"):
            # The message names the database, which is only the owner's business.
            logging.getLogger(__name__).warning("%s", error)
            return failure(request, status, "The database cannot be used just now; try again.", code)
        return failure(request, status, str(error), code)

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        if isinstance(error, Locked) and _wants_a_page(request):
            return lock_page(request, f"{request.url.path}?{request.url.query}".rstrip("?"))
        response = failure(request, error.status_code, _SENTENCES.get(error.detail, error.detail))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid" or isinstance(fault.get("input"), bytes):
            return failure(request, 422, "The body must be JSON, sent with Content-Type: application/json.")
        place = ".".join(map(str, fault["loc"][1:] or fault["loc"]))[:_MAX_PLACE_CHARS]
        if fault["type"] == "extra_forbidden":
            return failure(request, 422, f"This request has no field called '{place}'; see /openapi.json.")
        return failure(request, 422, f"'{place}': {fault['msg'][0].lower()}{fault['msg'][1:]}.")

    @app.exception_handler(Exception)
    async def broken(request: Request, error: Exception) -> Response:
        return failure(request, 500, "Something went wrong in learnloop; the server's terminal says what.")
