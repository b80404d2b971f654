"""The user's settings: from a flag, else the environment, else config.toml in their config folder."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_config_path

from learnloop.curriculum.documents import parse_document
from learnloop.curriculum.faults import FaultyFile
from learnloop.errors import FileError, InvalidInput
from learnloop.explaining.phrasing import TIMEOUT_SECONDS
from learnloop.formats.files import open_text
from learnloop.text import listed, printable, quoted

if TYPE_CHECKING:
    from learnloop.explaining.chat_client import ChatPhraser

FORMAT = 1
# The file needs five lines; the rest is room for comments.
MAX_CHARS = 100_000
_LLM_KEYS = ("url", "model", "key", "timeout")


def config_file() -> Path:
    return user_config_path("learnloop", appauthor=False) / "config.toml"


def configured_phraser(url: str | None = None, model: str | None = None) -> "ChatPhraser | None":
    """The LLM that these arguments, $LEARNLOOP_LLM_URL, _MODEL and _KEY, or the config file name, if any."""
    saved = read_llm_settings(config_file())
    url = url or os.environ.get("LEARNLOOP_LLM_URL") or saved.get("url")
    if not url:
        if model:
            raise InvalidInput("The LLM has a model but no URL; give --llm-url or set LEARNLOOP_LLM_URL.")
        return None
    model = model or os.environ.get("LEARNLOOP_LLM_MODEL") or saved.get("model")
    if not model:
        raise InvalidInput("The LLM has a URL but no model; give --llm-model or set LEARNLOOP_LLM_MODEL.")
    # A key that was saved for one server is not sent to another.
    key = os.environ.get("LEARNLOOP_LLM_KEY") or (saved.get("key") if saved.get("url", url) == url else None)
    from learnloop.explaining.chat_client import ChatPhraser

    return ChatPhraser(url, model, key=key, timeout=saved.get("timeout", TIMEOUT_SECONDS))


def read_llm_settings(path: Path) -> dict[str, Any]:
    """The file's [llm] table. No message quotes a value, since one of them is a key."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises where the folder cannot be searched)
        return {}
    with open_text(path) as file:
        text = file.read(MAX_CHARS + 1)
    try:
        if len(text) > MAX_CHARS:
            raise FaultyFile(str(path), None, f"settings can be at most {MAX_CHARS:,} characters long")
        document = parse_document(str(path), text.rstrip("\x1a"))
    except FaultyFile as error:
        raise FileError(f"{error.fault}.") from None
    if document.data.get("format", FORMAT) != FORMAT:
        raise _fault(path, f"this release reads settings of format {FORMAT} only; upgrade learnloop")
    llm = _known(path, document.data, ("llm", "format")).get("llm", {})
    if not isinstance(llm, dict):
        raise _fault(path, "put the LLM's url and model under the heading [llm]")
    settings = _known(path, llm, _LLM_KEYS)
    for name, value in settings.items():
        if name == "timeout" and type(value) not in (int, float):
            raise _fault(path, "'timeout' must be a number of seconds, with no quotes around it")
        if name != "timeout" and not isinstance(value, str):
            raise _fault(path, f"'{name}' must be text, with double quotes around it")
    return settings


def _known(path: Path, table: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """The table with its keys in lower case. A misspelt key would otherwise be silently ignored."""
    for name in table:
        if name.casefold() in names:
            continue
        if name.casefold() in _LLM_KEYS:
            raise _fault(path, f"{quoted(name)} belongs under the heading [llm]")
        meant = get_close_matches(name.casefold()[:100], names, n=1) or names
        raise _fault(path, f"there is no setting {quoted(name, 20)}; use {listed(meant, 'or')}")
    return {name.casefold(): value for name, value in table.items()}


def _fault(path: Path, cause: str) -> FileError:
    return FileError(f"{printable(str(path))}: {cause}.")
