"""One module for each picture, which is imported when a question or a lesson first needs it.

What has to be known sooner is in index.json. After adding a picture, or changing its keys or its mistakes,
write that again with `python -m learnloop.content.pictures`.

A picture is a frozen dataclass with a `kind` field, whose base is in `content/figure.py`; `ruler.py` is a
short example. One that the child answers on is an `Answerable`, as in `placing.py`, and has a script in
`web/child/static/sheets/`. The script extends `Sheet` and calls `register(TheSheet, "its-kind")`. It is given
the block as `paper` and its SVG as `drawing`, and its `answer()` gives the text to send.

After changing a picture, run `docs/make_schema.py`, and look over `docs/make_contact_sheet.py sheet.html`.
"""

import json
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from learnloop.content.figure import Mistake, Picture

INDEX = Path(__file__).with_name("index.json")


class Entry(NamedTuple):
    """What is known of a picture without importing it."""

    module: str
    name: str
    keys: list[str]
    mistakes: list[Mistake]

    def load(self) -> type[Picture]:
        picture: type[Picture] = getattr(import_module(f"{__name__}.{self.module}"), self.name)
        return picture


@cache
def index() -> list[Entry]:
    """In the order in which a question shows them."""
    return [
        Entry(**each | {"mistakes": [Mistake(**mistake) for mistake in each["mistakes"]]})
        for each in json.loads(INDEX.read_bytes())
    ]


def every_picture() -> list[type[Picture]]:
    return [each.load() for each in index()]


@lru_cache(maxsize=256)
def pictures_named(*keys: str) -> tuple[type[Picture], ...]:
    """Those that an item or a template with these keys asks for."""
    return tuple(each.load() for each in index() if any(key in keys for key in each.keys))
