"""Where the shipped curricula and data are, and which names stand for part of a curriculum."""

from pathlib import Path
from typing import Any, NamedTuple

try:
    # Ten times as fast, but with no wheel for some machines. Users' files get the better messages of tomllib.
    from rtoml import loads
except ImportError:
    from tomllib import loads  # type: ignore[assignment, unused-ignore]

_PACKAGE = Path(__file__).parent


class Part(NamedTuple):
    """Some topics of a bundled course, which can be practised alone. There is one record for the whole."""

    course: str
    topics: tuple[str, ...]


# Earlier releases kept a record under the part's own name.
PARTS = {"measures": Part("maths", ("time", "money", "measuring"))}


def course_of(name: str) -> str:
    """The name under which a curriculum's work is kept."""
    return PARTS[name].course if name in PARTS else name


def parts_of(course: str) -> list[str]:
    return [name for name, part in PARTS.items() if part.course == course]


def read_shipped(toml: str) -> dict[str, Any]:
    data: dict[str, Any] = loads(toml)
    return data


def bundled(folder: str) -> Path:
    """The `curricula` or `data` folder: inside the package in a wheel, at the top of a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parents[1] / folder
