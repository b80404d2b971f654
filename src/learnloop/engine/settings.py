"""The user's settings: from a flag, else the environment, else config.toml in their config folder."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError, model_validator

from learnloop.curriculum.documents import parse_document, tidied
from learnloop.curriculum.faults import FaultyFile
from learnloop.errors import FileError, InvalidInput
from learnloop.explaining.phrasing import TIMEOUT_SECONDS
from learnloop.formats.files import open_text
from learnloop.text import listed, printable, quoted

if TYPE_CHECKING:
    from learnloop.explaining.chat_client import ChatPhraser

# The file needs five lines; the rest is room for comments.
MAX_CHARS = 100_000


class _Table(BaseModel, extra="forbid", strict=True, hide_input_in_errors=True):
    """Keys may be in any letter case. A misspelt one is refused, since it would silently do nothing."""

    @model_validator(mode="before")
    @classmethod
    def _in_lower_case(cls, data: Any) -> Any:
        return {name.casefold(): value for name, value in data.items()} if isinstance(data, dict) else data


class _Llm(_Table):
    url: str | None = None
    model: str | None = None
    key: str | None = None
    timeout: float | None = None


class _Settings(_Table):
    format: Literal[1] = 1
    llm: _Llm = _Llm()


def config_file() -> Path:
    return user_config_path("learnloop", appauthor=False) / "config.toml"


def configured_phraser(url: str | None = None, model: str | None = None) -> "ChatPhraser | None":
    """The LLM that these arguments, $LEARNLOOP_LLM_URL, _MODEL and _KEY, or the config file name, if any.

    They take precedence in that order. The file is `config.toml` in `~/.config/learnloop` on Linux,
    `~/Library/Application Support/learnloop` on macOS and `%LOCALAPPDATA%\\learnloop` on Windows. Its table
    `[llm]` has `url`, `model`, `key` and `timeout`. A key in the file is sent only to the file's own URL.
    """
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
        document = parse_document(str(path), tidied(text))
    except FaultyFile as error:
        raise FileError(f"{error.fault}.") from None
    try:
        return _Settings.model_validate(document.data).llm.model_dump(exclude_none=True)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        cause = _cause([str(name) for name in first["loc"]], unknown=first["type"] == "extra_forbidden")
        raise FileError(f"{printable(str(path))}: {cause}.") from None


def _cause(keys: list[str], *, unknown: bool) -> str:
    name = keys[-1]
    if not unknown:
        return {
            "format": "this release reads settings of format 1 only; upgrade learnloop",
            "llm": "put the LLM's url and model under the heading [llm]",
            "timeout": "'timeout' must be a number of seconds, with no quotes around it",
        }.get(name, f"'{name}' must be text, with double quotes around it")
    if name in _Llm.model_fields:
        return f"{quoted(name)} belongs under the heading [llm]"
    names = list((_Llm if len(keys) > 1 else _Settings).model_fields)
    meant = get_close_matches(name[:100], names, n=1) or names
    return f"there is no setting {quoted(name, 20)}; use {listed(meant, 'or')}"
