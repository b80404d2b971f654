"""Finding the line of each key in valid TOML, which `tomllib` does not keep. Used only to report faults."""

import re
import tomllib

Keys = tuple[str | int, ...]
"""The way to a value: `("skill", 2, "name")` is the name of the third skill."""

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]++|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^'\n]*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[Keys, int]:
    """The line on which each table, key and array element starts."""
    return _Scanner(text).document()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = (found.group() for found in _TOKEN.finditer(text) if text[found.start()] != "#")
        self._lines: dict[Keys, int] = {}
        self._lengths: dict[Keys, int] = {}
        self._line = 1
        self._token = ""
        self._take()

    def document(self) -> dict[Keys, int]:
        table: Keys = ()
        while self._token:
            if self._token == "\n":
                self._take()
            elif self._token == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._lines

    def _take(self) -> str:
        taken, self._token = self._token, next(self._tokens, "")
        self._line += taken.count("\n")
        return taken

    def _key(self, within: Keys) -> Keys:
        while True:
            name = self._take()
            within += (tomllib.loads(f"key = {name}")["key"] if name[0] in "\"'" else name,)
            self._lines.setdefault(within, self._line)
            if self._token != ".":
                return within
            self._take()
            if within in self._lengths:
                within += (self._lengths[within] - 1,)

    def _header(self) -> Keys:
        self._take()
        is_array = self._token == "[" and bool(self._take())
        table = self._key(())
        if is_array:
            self._lengths[table] = self._lengths.get(table, 0) + 1
            table += (self._lengths[table] - 1,)
        self._lines[table] = self._line
        while self._token == "]":
            self._take()
        return table

    def _pair(self, table: Keys) -> None:
        keys = self._key(table)
        self._take()
        self._value(keys)

    def _value(self, keys: Keys) -> None:
        self._lines.setdefault(keys, self._line)
        if self._token not in ("[", "{"):
            while self._token not in ("", "\n", ",", "]", "}"):
                self._take()
            return
        is_array, count = self._take() == "[", 0
        while self._token not in ("]", "}"):
            if self._token in ("\n", ","):
                self._take()
            elif is_array:
                self._value((*keys, count))
                count += 1
            else:
                self._pair(keys)
        self._take()
