"""A phraser for any server with OpenAI's chat completions API: Ollama, llama.cpp, vLLM or a hosted one."""

import json
import time
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from learnloop.errors import InvalidInput, LearnloopError, MissingExtra
from learnloop.explaining.phrasing import TIMEOUT_SECONDS, Explanation
from learnloop.text import quoted

# Several times the longest wording that could pass the check, with its envelope.
MAX_TOKENS, MAX_REPLY_BYTES = 160, 32_768
MAX_TIMEOUT_SECONDS = 120
_PATH = "/chat/completions"
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_INSTRUCTIONS = (
    "Each message is a tutor's {kind}. Reword it for a child aged {age}, in short, kind, simple sentences. "
    "Keep the meaning and every number, and keep a question as a question. Add no numbers, and do not solve "
    "the problem. Reply with the new wording only."
)


class ChatPhraser:
    """Rewords through an OpenAI-compatible server, at a `url` such as "http://localhost:11434/v1".

    The `key` goes to that address alone, and is never stored or printed. `timeout` is in seconds.
    """

    def __init__(
        self, url: str, model: str, *, key: str | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        if find_spec("httpx") is None:
            raise MissingExtra("Wording by an LLM", "llm")
        self._url, self._host = _endpoint(url)
        if not isinstance(model, str) or not model.strip():
            raise InvalidInput("The LLM's model must be named, as the server knows it.")
        if key is not None and not (isinstance(key, str) and key.isascii() and key.strip().isprintable()):
            raise InvalidInput("The LLM's key has a character in it that no key can have.")
        if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT_SECONDS:
            raise InvalidInput(
                f"The LLM's timeout must be above 0 and at most {MAX_TIMEOUT_SECONDS} seconds, "
                f"not {quoted(timeout)}."
            )
        self.model = model.strip()
        self.timeout = timeout
        self._key = (key or "").strip()

    def __repr__(self) -> str:
        return f"<ChatPhraser {self.model!r} at {self._host}>"

    def reword(self, explanation: Explanation) -> str:
        """The server's wording, as yet unchecked."""
        instructions = _INSTRUCTIONS.format(kind=explanation.kind, age=explanation.grade + 5)
        messages = [
            {"role": "system", "content": f"{instructions}\nThe problem: {explanation.facts}"},
            {"role": "user", "content": explanation.text},
        ]
        body = self._post(
            {"model": self.model, "messages": messages, "max_tokens": MAX_TOKENS, "stream": False}
        )
        try:
            choice = json.loads(body)["choices"][0]
            reply, cut_short = choice["message"]["content"], choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError, RecursionError):
            reply = cut_short = None
        if not isinstance(reply, str) or (self._key and self._key in reply):
            raise LearnloopError(f"The server at {self._host} sent no usable chat completion.")
        if cut_short:
            raise LearnloopError(f"The model at {self._host} ran on past {MAX_TOKENS} tokens.")
        return reply

    def _post(self, request: dict[str, Any]) -> bytes:
        import httpx

        deadline = time.monotonic() + self.timeout
        # Unpacked replies only, so that the cap on size is a cap on memory.
        headers = {"Accept-Encoding": "identity"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        body = b""
        try:
            with httpx.stream(
                "POST",
                self._url,
                json=request,
                headers=headers,
                timeout=self.timeout,
                follow_redirects=False,
                # What is meant for this computer must not leave it through a proxy.
                trust_env=self._host not in _THIS_COMPUTER,
            ) as response:
                if response.status_code != httpx.codes.OK:
                    raise LearnloopError(f"The server at {self._host} sent status {response.status_code}.")
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise LearnloopError(f"The server at {self._host} sent too long a reply.")
                    if time.monotonic() > deadline:
                        raise TimeoutError
        except (httpx.TimeoutException, TimeoutError):
            raise LearnloopError(f"The server at {self._host} took too long.") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise LearnloopError(f"The server at {self._host} could not be reached.") from None
        return body


def _endpoint(url: str) -> tuple[str, str]:
    """The full address, and the host. The URL may hold a secret, so no message repeats it."""
    try:
        parts = urlsplit(url.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (ValueError, AttributeError):
        sound = False
    if not sound:
        raise InvalidInput("The LLM's URL cannot be read; write it like http://localhost:11434/v1.")
    path = parts.path.rstrip("/").removesuffix(_PATH) or "/v1"
    return parts._replace(path=path + _PATH, fragment="").geturl(), str(parts.hostname)
