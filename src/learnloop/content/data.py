"""Blocks as JSON-ready data, and the schema of that data."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from learnloop.content.blocks import Block, Blocks
from learnloop.errors import InvalidInput

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def blocks_to_data(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    """A dict for each block, with its `kind`."""
    return [_as_data(block) for block in blocks]


def blocks_from_data(data: object) -> Blocks:
    """The blocks that `blocks_to_data` gave this data for."""
    from pydantic import ValidationError

    try:
        blocks: Blocks = _adapter(Blocks).validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the data"
        raise InvalidInput(f"These are not blocks: {place}: {fault['msg'].lower()}.") from None
    return blocks


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a list of blocks."""
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "learnloop blocks"}
    return heading | _adapter(Blocks).json_schema()


def _as_data(block: object) -> dict[str, Any]:
    """By its own class, so that no other picture is imported."""
    kind: type = type(block)
    data: dict[str, Any] = _adapter(kind).dump_python(block, mode="json")
    return data


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
