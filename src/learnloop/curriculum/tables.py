"""Reading typed values out of a curriculum's tables, noting every fault instead of stopping at the first."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from learnloop.curriculum.documents import Document
from learnloop.curriculum.faults import Fault, place_of
from learnloop.curriculum.lines import Keys
from learnloop.text import quoted

# More than anyone fixes in one session. It also bounds the time spent on suggestions.
MAX_FAULTS = 100
# A page of text: several times the longest bundled lesson.
MAX_TEXT_CHARS = 4000
# The longest lists are of words to spell, a few dozen to a skill.
MAX_LIST_LENGTH = 1000
# About as many questions as fit in the largest curriculum.
MAX_TABLES = 40_000

# What other tools, and plain English, call some keys.
_OTHER_WORDS = {
    "options": "choices", "correct": "answer", "solution": "steps", "prerequisites": "requires",
    "year": "grade", "mistake": "misconception", "variables": "draw", "condition": "where", "question": "ask",
    "name": "model", "title": "name", "text": "say",
}  # fmt: skip
# The heading that was meant, where only its last word was written.
_HEADINGS = {"item": "skill.item", "question": "skill.item", "template": "skill.template"}
_HEADINGS |= {"lesson": "idea.lesson"}
# What TOML makes of \frac, \times and the like in double quotes.
_SWALLOWED = re.compile("[\b\f][a-z]|\t(?:imes|ext|heta)")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")

T = TypeVar("T")


class StopReading(Exception):
    """The list of faults is full, or a limit is passed, so there is no use in reading on."""


def suggestion(wanted: str, known: Iterable[str]) -> str:
    """The end of a message about a name that may be mistyped."""
    by_spelling = {name.casefold(): name for name in known}
    close = get_close_matches(wanted[:100].casefold(), by_spelling, n=1, cutoff=0.7)
    return f"; did you mean {quoted(by_spelling[close[0]])}?" if close else ""


def _meant(key: str, known: Collection[str]) -> str:
    """As `suggestion`, for a key that may also be another word for a known one."""
    return suggestion(_OTHER_WORDS[key] if _OTHER_WORDS.get(key) in known else key, known)


class Table:
    """One TOML table. Each key that nobody asks for is reported as unknown."""

    def __init__(
        self, document: Document, faults: list[Fault], data: Mapping[str, Any], keys: Keys = ()
    ) -> None:
        self.document = document
        self.data = data
        self.label = f"this {keys[-2]}" if len(keys) > 1 else "this file"
        """What messages call the table."""
        self._faults = faults
        self._keys = keys
        self._asked: set[str] = set()
        self._pictures: Collection[str] = ()
        self._missing: list[str] = []
        self._children: list[Table] = []

    def reporting_to(self, faults: list[Fault]) -> "Table":
        """The same table, to be read afresh."""
        return Table(self.document, faults, self.data, self._keys)

    def line(self, *keys: str | int) -> int | None:
        """The line of a value, or of the nearest thing around it."""
        way = self._keys + keys
        lines = self.document.lines() if way else {}
        return next((lines[way[:end]] for end in range(len(way), 0, -1) if way[:end] in lines), None)

    def place(self) -> str:
        return place_of(self.document.file, self.line())

    def fault(self, cause: str, *keys: str | int, warning: bool = False) -> None:
        """Note a fault in the value that `keys` lead to."""
        fault = Fault(self.document.file, self.line(*keys), cause, warning)
        # A subject and the reader of templates both read some keys.
        if fault.line and fault in self._faults:
            return
        if len(self._faults) < MAX_FAULTS:
            self._faults.append(fault)
        elif not warning:
            self._faults.append(fault)
            raise StopReading

    def require(self, *keys: str) -> None:
        """Report, once all keys are known, each of these that is absent or blank."""
        self._missing += [key for key in keys if str(self.data.get(key, "")).strip() in ("", "[]")]

    def value(self, key: str, kind: type[T], default: T, wanted: str) -> T:
        """A value of exactly this type. `wanted` describes it to the author."""
        self._asked.add(key)
        found = _unquoted(self.data.get(key, default))
        if type(found) is kind:
            return found
        self.fault(f"{quoted(key)} must be {wanted}, not {_described(found)}", key)
        return default

    def unchecked(self, key: str) -> Any:
        """A value of any type, for the caller to check. None if it is absent."""
        self._asked.add(key)
        return self.data.get(key)

    def pictures(self, keys: Collection[str]) -> dict[str, Any]:
        """Those of these keys that are given, for the caller to check. Advice does not list them all."""
        self._pictures = keys
        self._asked.update(keys)
        return {key: self.data[key] for key in keys if key in self.data}

    def flag(self, key: str, default: bool = False) -> bool:
        return self.value(key, bool, default, "true or false")

    def number(self, key: str, default: float, low: float, high: float) -> float:
        self._asked.add(key)
        found = _unquoted(self.data.get(key, default))
        if type(found) in (int, float) and low <= found <= high:
            return float(found)
        self.fault(f"{quoted(key)} must be a number from {low:g} to {high:g}, not {_described(found)}", key)
        return default

    def text(self, key: str, default: str = "", *, keep_indent: bool = False) -> str:
        self._asked.add(key)
        text = self._as_text(self.data.get(key, default), key)
        return text.rstrip().lstrip("\n") if keep_indent else text.strip()

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts. One alone needs no brackets."""
        self._asked.add(key)
        found = self.data.get(key, [])
        if isinstance(found, list) and len(found) > MAX_LIST_LENGTH:
            self.fault(f"{quoted(key)} can have at most {MAX_LIST_LENGTH:,} entries", key)
            return ()
        entries = enumerate(found if isinstance(found, list) else [found])
        return tuple(text for at, entry in entries if (text := self._as_text(entry, key, at).strip()))

    def _as_text(self, found: object, key: str, *within: str | int) -> str:
        """A whole number is taken as text too. A decimal is not, since 3.50 would come back as 3.5."""
        if type(found) is not str and not (type(found) is int and abs(found) < 10**18):
            advice = "; put other right answers in 'accept'" * (key == "answer" and isinstance(found, list))
            self.fault(f"{quoted(key)} must be text in quotes, not {_described(found)}{advice}", key, *within)
        elif len(str(found)) > MAX_TEXT_CHARS:
            self.fault(f"{quoted(key)} can be at most {MAX_TEXT_CHARS:,} characters long", key, *within)
        else:
            if not str(found).isprintable() and (cause := _unseen_in(str(found))):
                self.fault(f"{quoted(key)} {cause}", key, *within, warning=True)
            return str(found)
        return ""

    def tables(self, key: str, example: str = "") -> list["Table"]:
        """With an `example`, they are usually written in a list, and not under headings."""
        heading = ".".join(str(name) for name in (*self._keys, key) if isinstance(name, str))
        wanted = f"tables, each under the heading [[{heading}]]"
        wanted = f"a list of tables, such as [{example}]" if example else wanted
        tables, entries = [], self.value(key, list, [], wanted)
        if len(entries) > MAX_TABLES:
            self.fault(f"there can be at most {MAX_TABLES:,} of [[{heading}]]", key)
            raise StopReading
        for at, entry in enumerate(entries):
            if isinstance(entry, dict):
                tables.append(Table(self.document, self._faults, entry, (*self._keys, key, at)))
            else:
                self.fault(f"{quoted(key)} must be {wanted}, not {_described(entry)}", key, at)
        self._children += tables
        return tables

    def entries(self, key: str) -> list["str | Table"]:
        """A list whose entries are texts or tables."""
        if not isinstance(found := self.unchecked(key), list) or len(found) > MAX_LIST_LENGTH:
            return list(self.texts(key))
        entries = [
            Table(self.document, self._faults, each, (*self._keys, key, at))
            if isinstance(each, dict)
            else self._as_text(each, key, at).strip()
            for at, each in enumerate(found)
        ]
        self._children += [each for each in entries if isinstance(each, Table)]
        return list(filter(None, entries))

    def table(self, key: str, example: str) -> "Table":
        """A table whose keys the author chooses, such as `example`."""
        data = self.value(key, dict, {}, f"a table, such as {example}")
        return type(self)(self.document, self._faults, data, (*self._keys, key))

    def inner(self, key: str) -> "Table":
        """A table under its own heading, whose unknown keys are reported with this one's."""
        self._children.append(found := self.table(key, '{ key = "value" }'))
        found.label = f"{quoted(key)} of {self.label}"
        return found

    def has(self, key: str) -> bool:
        """Whether the key is there, even mistyped, so that one typing mistake is one fault."""
        return key in self.data or any(_meant(each, [key]) for each in self.data.keys() - self._asked)

    def could_take(self, key: str) -> bool:
        return key in self._asked and key not in self.data

    def has_unread_keys(self) -> bool:
        """Whether any key is left for another reader, and is not just a mistyping of one that was read."""
        return any(not _meant(key, self._asked) for key in self.data.keys() - self._asked)

    def finish(self, outer: "Table | None" = None) -> None:
        """Report missing and unknown keys, here and in every table inside."""
        for key in self._missing:
            if key in self.data or not self.has(key):
                self.fault(f"{self.label} has no {quoted(key)}", key)
        for key in self.data:
            if key not in self._asked:
                self.fault(f"{self.label} has an unknown key {quoted(key)}{self._advice(key, outer)}", key)
        for child in self._children:
            child.finish(self)

    def _advice(self, key: str, outer: "Table | None") -> str:
        if not self._keys and key in _HEADINGS and isinstance(self.data[key], list):
            return f"; write the heading as [[{_HEADINGS[key]}]]"
        if self._keys[-2:-1] == ("item",) and key in ("draw", "let", "where"):
            return "; a question with variables goes under the heading [[skill.template]]"
        if advice := _meant(key, self._asked):
            return advice
        if outer and outer.could_take(key):
            return f"; it belongs to {outer.label}, so move it up, above this heading"
        known = sorted(self._asked.difference(self._pictures)) + ["or a picture"] * bool(self._pictures)
        return f" (it takes {', '.join(known)})"


def _unseen_in(text: str) -> str | None:
    if _SWALLOWED.search(text):
        return "seems to have LaTeX in it, which is not drawn; write 1/2, × and x^2 as plain text"
    found = _CONTROL.search(text)
    return found and f"has the unseen character {quoted(found[0])} in it; type the text again"


def _unquoted(value: Any) -> Any:
    """Since most values take quotes, authors put them around numbers and true or false too."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,9})?", value):
        return float(value) if "." in value else int(value)
    return {"true": True, "false": False}.get(value.lower(), value) if isinstance(value, str) else value


def _described(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, int) and abs(value) >= 10**18:
        return "a number this long"
    if isinstance(value, list):
        return "a [[heading]] or a list of tables" if value and isinstance(value[0], dict) else "a list"
    if isinstance(value, dict):
        return "a table"
    return str(value).lower()
